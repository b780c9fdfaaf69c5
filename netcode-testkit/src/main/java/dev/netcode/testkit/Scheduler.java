package dev.netcode.testkit;

import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.audit.MatchAudits;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Link;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** Runs the server's updates and the clients' frames in order of time. Each is O(log clients). */
final class Scheduler<I> implements MatchAudits.MatchAccess {
  // Longer than a connection takes to resume or to time out.
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(45);
  // What a client needs of its history beyond the round trip.
  private static final Duration LEAD = Duration.ofMillis(150);
  private static final double LONGEST_FRAME_NANOS = 100e6;
  private static final long RETRY_NANOS = 100_000;

  private final Match<I> match;
  private final PriorityQueue<MatchClient<I>> clients = new PriorityQueue<>(Scheduler::compare);
  private long serverStalledUntilNanos;

  Scheduler(Match<I> match) {
    this.match = match;
  }

  @Override
  public ServerWorld world() {
    return match.world();
  }

  @Override
  public long nowNanos() {
    return match.nowNanos();
  }

  @Override
  public void reportFailure(String message) {
    match.reportFailure(message);
  }

  void add(MatchClient<I> client) {
    clients.add(client);
  }

  /** Sets the time of a client's next frame. */
  void move(MatchClient<I> client, double frameNanos) {
    boolean queued = clients.remove(client);
    client.nextFrameNanos = frameNanos;
    if (queued) {
      clients.add(client);
    }
  }

  void stallServerUntil(long nanos) {
    serverStalledUntilNanos = nanos;
  }

  /** Says whether the condition came to hold in time. */
  boolean advance(Duration length, BooleanSupplier done) {
    long endNanos = match.nowNanos() + length.toNanos();
    try {
      match.failures.throwPending();
      while (!done.getAsBoolean()) {
        if (!runNextBy(endNanos)) {
          return false;
        }
        match.failures.throwPending();
      }
      return true;
    } catch (AssertionError failure) {
      throw match.failures.adopt(failure);
    }
  }

  /** Ends the faults, and runs until every client has converged or the time is up. */
  void drain() {
    stallServerUntil(0);
    match.clients().forEach(this::endFaults);
    long endNanos = match.nowNanos() + DRAIN_LIMIT.toNanos();
    match.audits.beginDrain();
    try {
      while (true) {
        long snapshot = snapshot();
        advance(Duration.ofSeconds(1), () -> snapshot() != snapshot);
        String problem = match.audits.unsettled();
        if (problem == null) {
          return;
        }
        if (match.nowNanos() >= endNanos) {
          throw match.failures.raise("The match did not converge after draining: " + problem);
        }
      }
    } finally {
      match.audits.history.setDraining(false);
    }
  }

  private long snapshot() {
    return match.world().tick() / match.game().ticksPerSnapshot();
  }

  private void endFaults(MatchClient<I> client) {
    client.hold(match.game().blankInput()).cut(Duration.ZERO).setRoute(calmRoute(client));
    client.line.endOwnFaults();
    client.frameNanos = Math.min(client.frameNanos, LONGEST_FRAME_NANOS);
    move(client, Math.min(client.nextFrameNanos, (double) match.nowNanos() + client.frameNanos));
  }

  /** Keeps the latency if it can, because a client's clock takes time to follow a sudden drop. */
  private Route calmRoute(MatchClient<I> client) {
    Duration up = client.route().link(Direction.UP).medianDelay();
    Duration down = client.route().link(Direction.DOWN).medianDelay();
    Duration history =
        Duration.ofSeconds(client.audited().inspection().historyTicks())
            .dividedBy(match.game().tickRate());
    return up.plus(down).plus(LEAD).compareTo(history) > 0
        ? Route.PERFECT
        : new Route(Link.PERFECT.withLatency(up), Link.PERFECT.withLatency(down));
  }

  private boolean runNextBy(long endNanos) {
    long serverNanos =
        Math.max(
            serverStalledUntilNanos,
            match.network.nanosAtServerReading(match.server().nextTickNanos()));
    MatchClient<I> client = clients.peek();
    long frameNanos = client == null ? Long.MAX_VALUE : (long) client.nextFrameNanos;
    long dueNanos = Math.min(serverNanos, frameNanos);
    match.network.advanceTo(Math.min(dueNanos, endNanos));
    if (dueNanos > endNanos) {
      return false;
    }
    if (client != null && frameNanos < serverNanos) {
      runFrame(client);
    } else {
      updateServer();
    }
    return true;
  }

  private void updateServer() {
    long tick = match.world().tick();
    match.server().update();
    if (match.world().tick() == tick) {
      // It is closed, or its clock rounded the other way. Either way time must move on.
      serverStalledUntilNanos = match.nowNanos() + RETRY_NANOS;
    }
  }

  private void runFrame(MatchClient<I> client) {
    // In real time a frame can be late, and the frames that it overslept are not made up.
    double missed =
        Math.floor(((double) match.nowNanos() - client.nextFrameNanos) / client.frameNanos);
    move(client, client.nextFrameNanos + (1 + Math.max(0, missed)) * client.frameNanos);
    I input = client.runFrame();
    for (int index = 0; index < match.observers.size(); index++) {
      match.observers.get(index).frameEnded(client, input);
    }
  }

  private static int compare(MatchClient<?> one, MatchClient<?> other) {
    int byTime = Long.compare((long) one.nextFrameNanos, (long) other.nextFrameNanos);
    return byTime != 0 ? byTime : Integer.compare(one.index(), other.index());
  }
}
