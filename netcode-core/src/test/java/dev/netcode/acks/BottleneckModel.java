package dev.netcode.acks;

import static dev.netcode.acks.SimulatedPath.MILLI;
import static dev.netcode.acks.SimulatedPath.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

/** A server that spends a budget on snapshots, and a client that acknowledges them. */
final class BottleneckModel {
  /** What a stretch of time showed. The queue is the one that each snapshot met. */
  record Outcome(
      long bytesPerSecond,
      long meanQueueMillis,
      long maxQueueMillis,
      double overflowShare,
      int leastBudget) {}

  private static final int SMALL_DATAGRAM_BYTES = 80;

  SendBudget budget = new SendBudget(256_000);
  final SimulatedPath down;
  final SimulatedPath up;
  int wantedBytesPerSecond = 1_000_000;
  private final Peer server = new Peer();
  private final Peer client = new Peer();
  private final int snapshotHertz;
  private long now;
  private long nextTickNanos;

  BottleneckModel(long seed, int snapshotHertz, int roundTripMillis) {
    this.snapshotHertz = snapshotHertz;
    down = new SimulatedPath(seed, roundTripMillis * MILLI / 2);
    up = new SimulatedPath(~seed, roundTripMillis * MILLI / 2);
    server.originNanos = Long.MAX_VALUE - seed * SECOND;
  }

  long queueNanos() {
    return down.queueNanos(now);
  }

  Outcome run(double seconds) {
    long carriedBefore = down.carriedBytes;
    long overflowsBefore = down.overflowCount;
    int sentBefore = server.sentCount;
    long queueSumNanos = 0;
    long maxQueueNanos = 0;
    int leastBudget = Integer.MAX_VALUE;
    int snapshots = (int) Math.ceil(seconds * snapshotHertz);
    for (int count = 0; count < snapshots; count++, now += SECOND / snapshotHertz) {
      for (; nextTickNanos <= now; nextTickNanos += SECOND / 61) {
        down.poll(nextTickNanos, client::store);
        up.send(client.write(nextTickNanos), SMALL_DATAGRAM_BYTES, nextTickNanos);
      }
      queueSumNanos += down.queueNanos(now);
      maxQueueNanos = Math.max(maxQueueNanos, down.queueNanos(now));
      sendSnapshot();
      leastBudget = Math.min(leastBudget, budget.bytesPerSecond());
    }
    return new Outcome(
        (down.carriedBytes - carriedBefore) * snapshotHertz / snapshots,
        queueSumNanos / snapshots / MILLI,
        maxQueueNanos / MILLI,
        (double) (down.overflowCount - overflowsBefore) / (server.sentCount - sentBefore),
        leastBudget);
  }

  private void sendSnapshot() {
    long serverNanos = server.originNanos + now;
    up.poll(now, server::store);
    server.acks.expire(serverNanos);
    budget.adapt(server.acks, serverNanos);
    int left = Math.min(wantedBytesPerSecond / snapshotHertz, budget.available(serverNanos));
    for (int count = 0; count == 0 || (count < 128 && left > 2 * SMALL_DATAGRAM_BYTES); count++) {
      int size = Math.max(SMALL_DATAGRAM_BYTES, Math.min(1_228, left));
      down.send(server.write(now), size, now);
      int before = budget.available(serverNanos);
      budget.spend(size);
      // A sender that goes on until nothing is available must come to an end.
      assertThat(budget.available(serverNanos)).isLessThanOrEqualTo(Math.max(0, before - size + 1));
      left -= size;
    }
  }
}
