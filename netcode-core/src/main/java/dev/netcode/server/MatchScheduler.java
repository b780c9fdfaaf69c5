package dev.netcode.server;

import dev.netcode.transport.Disconnect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Hands each match to a worker when its tick is due, takes it back, and ends it. Only the host's
 * thread calls it.
 */
final class MatchScheduler {
  // A worker that one update has held for this long is taken to be lost to the other matches.
  private static final long HOGGING_NANOS = 4_000_000;

  // On a cold JVM, a match's first updates load classes and run interpreted. Together they may
  // overrun their ticks by this much before the match counts as slow.
  private static final long WARM_UP_NANOS = 1_000_000_000;
  private static final int WARM_UP_UPDATES = 10;

  private final MatchDirectory matches;
  private final ProblemReporter problems;
  private final PriorityQueue<Turn> idle;
  private final List<Turn> out = new ArrayList<>();
  private final AtomicInteger unfinished = new AtomicInteger();
  private Runnable onAllFinished = () -> {};
  private int hogging;
  private long serials;

  MatchScheduler(MatchDirectory matches, ProblemReporter problems, long epochNanos) {
    this.matches = matches;
    this.problems = problems;
    idle =
        new PriorityQueue<>(
            Comparator.<Turn>comparingLong(turn -> turn.match.dueNanos - epochNanos)
                .thenComparingLong(turn -> turn.serial));
  }

  /** Sets what a worker calls when it has finished the last update that is worth waiting for. */
  void onAllFinished(Runnable wakeHost) {
    onAllFinished = wakeHost;
  }

  /** Returns how many workers are held by slow matches. */
  int hogging() {
    return hogging;
  }

  boolean hasMatchesOut() {
    return !out.isEmpty();
  }

  /** Returns when the next match is due, or the limit if that is sooner. */
  long nextDueNanos(long limitNanos) {
    return idle.isEmpty() || limitNanos - idle.element().match.dueNanos < 0
        ? limitNanos
        : idle.element().match.dueNanos;
  }

  void schedule(MatchRunner match) {
    idle.add(new Turn(match, serials++));
  }

  /** Starts an update of each match that is due or, to close them, of all. */
  void dispatch(long nowNanos, boolean all, Executor workers) {
    int first = out.size();
    while (!idle.isEmpty() && (all || nowNanos - idle.element().match.dueNanos >= 0)) {
      Turn turn = idle.remove();
      turn.match.transport.handOver(nowNanos);
      turn.prepare();
      out.add(turn);
    }
    // They are all counted first, so that the first to finish does not look like the last.
    for (int index = first; index < out.size(); index++) {
      workers.execute(out.get(index));
    }
  }

  /** Sends what the finished updates have queued, and watches the others. */
  void collect(long nowNanos) {
    int kept = 0;
    hogging = 0;
    for (int index = 0; index < out.size(); index++) {
      Turn turn = out.get(index);
      if (turn.finished) {
        takeBack(turn, nowNanos);
      } else {
        watch(turn, nowNanos);
        out.set(kept++, turn);
      }
    }
    while (out.size() > kept) {
      out.remove(out.size() - 1);
    }
  }

  /** Gives up on the matches whose update has not returned. */
  void abandon(Disconnect why) {
    for (Turn turn : out) {
      problems.report(
          turn.match,
          MatchProblem.Kind.FAILED,
          "did not return from its update, and could not be closed.",
          null);
      turn.match.transport.abort(why);
      matches.remove(turn.match);
    }
    out.clear();
  }

  private void watch(Turn turn, long nowNanos) {
    long busyNanos = turn.started ? nowNanos - turn.startNanos : 0;
    hogging += turn.started && (turn.wasHogging || busyNanos > HOGGING_NANOS) ? 1 : 0;
    if (busyNanos > HOGGING_NANOS && turn.awaited.getAndSet(false)) {
      unfinished.decrementAndGet();
    }
    noteIfSlow(turn, busyNanos, "has been in one update for ");
  }

  private void takeBack(Turn turn, long nowNanos) {
    MatchRunner match = turn.match;
    match.transport.takeBack();
    turn.wasHogging = turn.busyNanos > HOGGING_NANOS;
    if (match.ending == null) {
      noteIfSlow(turn, turn.busyNanos, "ran one update in ");
    }
    turn.spendWarmUp();
    if (match.transport.overflows() > turn.overflows) {
      turn.overflows = match.transport.overflows();
      problems.report(
          match,
          MatchProblem.Kind.FLOODED,
          "has dropped " + turn.overflows + " datagrams that it had no room for.",
          null);
    }
    if (match.ending != null) {
      match.transport.abort(match.ending);
      matches.remove(match);
      return;
    }
    if (match.hasPlayers || match.transport.hasConnections()) {
      turn.emptySinceNanos = nowNanos;
    } else if (nowNanos - turn.emptySinceNanos >= match.emptyLimitNanos) {
      // A client that names it from now on gets a new match, and not the last moment of this one.
      matches.unlist(match);
      match.closing = true;
    }
    idle.add(turn);
  }

  private void noteIfSlow(Turn turn, long busyNanos, String what) {
    if (!turn.reportedSlow && busyNanos > turn.allowedNanos) {
      turn.reportedSlow = true;
      problems.report(
          turn.match,
          MatchProblem.Kind.SLOW,
          what + busyNanos / 1_000_000 + " ms, which is longer than its tick.",
          null);
    }
  }

  /** A match's place in the schedule, and the task that updates it. */
  private final class Turn implements Runnable {
    final MatchRunner match;
    final long serial;
    long emptySinceNanos;
    long overflows;
    long allowedNanos;
    boolean reportedSlow;
    private int warmUpUpdatesLeft = WARM_UP_UPDATES;
    private long warmUpNanosLeft = WARM_UP_NANOS;

    // A match that was slow last time is not waited for, and its worker is replaced at once.
    boolean wasHogging;

    // Whether it counts as unfinished. Whichever thread clears this takes it off that count.
    final AtomicBoolean awaited = new AtomicBoolean();

    // The worker writes each time before the flag that follows it.
    long startNanos;
    volatile boolean started;
    long busyNanos;
    volatile boolean finished;

    Turn(MatchRunner match, long serial) {
      this.match = match;
      this.serial = serial;
      emptySinceNanos = match.transport.nanoTime();
    }

    /** Counts the update that has just finished against the match's warm-up. */
    void spendWarmUp() {
      if (warmUpUpdatesLeft > 0) {
        warmUpUpdatesLeft--;
        long overrunNanos = Math.max(0, busyNanos - match.tickNanos);
        warmUpNanosLeft = warmUpUpdatesLeft == 0 ? 0 : Math.max(0, warmUpNanosLeft - overrunNanos);
      }
    }

    void prepare() {
      allowedNanos = match.tickNanos + warmUpNanosLeft;
      reportedSlow = false;
      started = false;
      finished = false;
      awaited.set(!wasHogging);
      if (!wasHogging) {
        unfinished.incrementAndGet();
      }
    }

    @Override
    public void run() {

      startNanos = match.transport.nanoTime();
      started = true;
      match.update();
      busyNanos = match.transport.nanoTime() - startNanos;
      boolean counted = awaited.getAndSet(false);
      finished = true;
      if (!counted || unfinished.decrementAndGet() == 0) {
        onAllFinished.run();
      }
    }
  }
}
