package dev.netcode.benchmarks.capacity;

import java.util.SplittableRandom;

/** The delay, jitter and loss between one client and the server, which are alike both ways. */
final class ClientPath {
  private static final long MIN_ROUND_TRIP_NANOS = 20_000_000;
  private static final long MAX_ROUND_TRIP_NANOS = 180_000_000;
  private static final long MAX_JITTER_NANOS = 7_000_000;
  private static final double[] LOSS_SHARES = {0, 0.002, 0.01, 0.03};

  // Multiples of an irrational number spread evenly between 0 and 1, however many are taken. With
  // two such numbers, a client's jitter does not depend on its round trip.
  private static final double ROUND_TRIP_STRIDE = (Math.sqrt(5) - 1) / 2;
  private static final double JITTER_STRIDE = Math.sqrt(2) - 1;

  private final long oneWayNanos;
  private final long jitterNanos;
  private final double lossShare;
  private final SplittableRandom random;

  private ClientPath(long oneWayNanos, long jitterNanos, double lossShare, long seed) {
    this.oneWayNanos = oneWayNanos;
    this.jitterNanos = jitterNanos;
    this.lossShare = lossShare;
    random = new SplittableRandom(seed);
  }

  /** Returns a path that adds nothing to loopback. */
  static ClientPath perfect() {
    return new ClientPath(0, 0, 0, 0);
  }

  /** Returns the path of the client with this number, which is the same for every server. */
  static ClientPath mixed(int client) {
    double range = (double) (MAX_ROUND_TRIP_NANOS - MIN_ROUND_TRIP_NANOS);
    long roundTripNanos = MIN_ROUND_TRIP_NANOS + (long) (client * ROUND_TRIP_STRIDE % 1 * range);
    return new ClientPath(
        roundTripNanos / 2,
        (long) (client * JITTER_STRIDE % 1 * MAX_JITTER_NANOS),
        LOSS_SHARES[client % LOSS_SHARES.length],
        client);
  }

  /** Draws whether the next datagram is lost. */
  boolean losesNext() {
    return random.nextDouble() < lossShare;
  }

  /** Draws how long the next datagram takes. */
  long nextDelayNanos() {
    return oneWayNanos + random.nextLong(jitterNanos + 1);
  }
}
