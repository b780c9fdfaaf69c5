package dev.netcode.testkit;

import java.time.Duration;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Runs the updates of a server or a host, and the frames of all its clients, in order of time. Each
 * is O(log clients).
 */
final class UpdateQueue {
  private static final long RETRY_NANOS = 100_000;

  private final MatchNetwork network;
  private final LongSupplier nextUpdateReading;
  private final BooleanSupplier update;
  private final PriorityQueue<MatchClient<?>> clients = new PriorityQueue<>(UpdateQueue::compare);
  private final Runnable check;
  private long serverStalledUntilNanos;
  private long added;

  /**
   * Starts with no clients.
   *
   * @param nextUpdateReading gives the time of the server's next update, on the server's clock
   * @param update updates the server, and says whether that has moved its next update on
   * @param check runs after every update and frame, to throw the failures that were held back
   */
  UpdateQueue(
      MatchNetwork network,
      LongSupplier nextUpdateReading,
      BooleanSupplier update,
      Runnable check) {
    this.check = check;
    this.network = network;
    this.nextUpdateReading = nextUpdateReading;
    this.update = update;
  }

  void add(MatchClient<?> client) {
    client.serial = added++;
    clients.add(client);
  }

  /** Runs no more frames of a client. */
  void remove(MatchClient<?> client) {
    clients.remove(client);
  }

  /** Sets the time of a client's next frame. */
  void move(MatchClient<?> client, double frameNanos) {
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
    long endNanos = network.nowNanos() + length.toNanos();
    check.run();
    while (!done.getAsBoolean()) {
      if (!runNextBy(endNanos)) {
        return false;
      }
      check.run();
    }
    return true;
  }

  private boolean runNextBy(long endNanos) {
    long serverNanos =
        Math.max(
            serverStalledUntilNanos, network.nanosAtServerReading(nextUpdateReading.getAsLong()));
    MatchClient<?> client = clients.peek();
    long frameNanos = client == null ? Long.MAX_VALUE : (long) client.nextFrameNanos;
    long dueNanos = Math.min(serverNanos, frameNanos);
    network.advanceTo(Math.min(dueNanos, endNanos));
    if (dueNanos > endNanos) {
      return false;
    }
    if (client != null && frameNanos < serverNanos) {
      runFrame(client);
    } else if (!update.getAsBoolean()) {
      // It is closed, or its clock rounded the other way. Either way time must move on.
      serverStalledUntilNanos = network.nowNanos() + RETRY_NANOS;
    }
    return true;
  }

  private <I> void runFrame(MatchClient<I> client) {
    // In real time a frame can be late, and the frames that it overslept are not made up.
    double missed =
        Math.floor(((double) network.nowNanos() - client.nextFrameNanos) / client.frameNanos);
    move(client, client.nextFrameNanos + (1 + Math.max(0, missed)) * client.frameNanos);
    Match<I> match = client.match;
    try {
      I input = client.runFrame();
      for (int index = 0; match.isOpened() && index < match.observers.size(); index++) {
        match.observers.get(index).frameEnded(client, input);
      }
    } catch (AssertionError failure) {
      throw match.failures.adopt(failure);
    }
  }

  private static int compare(MatchClient<?> one, MatchClient<?> other) {
    int byTime = Long.compare((long) one.nextFrameNanos, (long) other.nextFrameNanos);
    return byTime != 0 ? byTime : Long.compare(one.serial, other.serial);
  }
}
