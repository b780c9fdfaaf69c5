package dev.netcode.testkit;

import java.time.Duration;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** Runs the server's updates and the clients' frames in order of time. Each is O(log clients). */
final class Scheduler<I> {
  private static final long RETRY_NANOS = 100_000;

  private final Match<I> match;
  private final PriorityQueue<MatchClient<I>> clients = new PriorityQueue<>(Scheduler::compare);
  private long serverStalledUntilNanos;

  Scheduler(Match<I> match) {
    this.match = match;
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

  private boolean runNextBy(long endNanos) {
    long serverNanos =
        Math.max(
            serverStalledUntilNanos,
            match.stage.nanosAtServerReading(match.server().nextTickNanos()));
    MatchClient<I> client = clients.peek();
    long frameNanos = client == null ? Long.MAX_VALUE : (long) client.nextFrameNanos;
    long dueNanos = Math.min(serverNanos, frameNanos);
    match.stage.advanceTo(Math.min(dueNanos, endNanos));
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
