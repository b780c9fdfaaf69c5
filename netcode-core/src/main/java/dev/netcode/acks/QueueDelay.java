package dev.netcode.acks;

/**
 * Tells a queue from the path's own delay. The least round trip of a round sees through jitter;
 * what it exceeds the base by is queue.
 */
final class QueueDelay {
  private static final long THRESHOLD_NANOS = 25_000_000;
  private static final long MAX_JITTER_ALLOWANCE_NANOS = 45_000_000;
  private static final long FIRST_BASE_NANOS = 250_000_000;
  private static final int RISES_OF_GROWTH = 3;
  private static final double SETTLE_SECONDS_DRAINING = 1;
  private static final double SETTLE_SECONDS = 5;

  private boolean measured;
  private long baseNanos = FIRST_BASE_NANOS;
  private long leastNanos;
  private boolean standing;
  // The extremes since the queue began to stand, which move only in clear steps.
  private long peakNanos;
  private long troughNanos;
  private int rises;
  private double steadySeconds;

  void measure(RoundTrips roundTrips, double seconds) {
    leastNanos = roundTrips.takeMinNanos();
    baseNanos = measured ? Math.min(baseNanos, leastNanos) : leastNanos;
    measured = true;
    long thresholdNanos =
        THRESHOLD_NANOS + Math.min(MAX_JITTER_ALLOWANCE_NANOS, 3 * roundTrips.jitterNanos / 2);
    standing = leastNanos - baseNanos > thresholdNanos;
    if (!standing) {
      forget();
    } else if (leastNanos > peakNanos + thresholdNanos / 2) {
      peakNanos = leastNanos;
      troughNanos = leastNanos;
      rises++;
      steadySeconds = 0;
    } else if (leastNanos < troughNanos - thresholdNanos / 2) {
      troughNanos = leastNanos;
      rises = 0;
      steadySeconds = 0;
    } else {
      steadySeconds += seconds;
    }
  }

  long baseNanos() {
    return baseNanos;
  }

  double seconds() {
    return (double) (leastNanos - baseNanos) / 1e9;
  }

  boolean isStanding() {
    return standing;
  }

  /** A step in the path's delay shows in one round or two. An overloaded link goes on rising. */
  boolean keepsGrowing() {
    return rises >= RISES_OF_GROWTH;
  }

  /** Returns whether the delay has stood still for longer than a queue of our making could. */
  boolean hasSettled(boolean draining) {
    double waitSeconds = draining ? SETTLE_SECONDS_DRAINING : SETTLE_SECONDS;
    return steadySeconds > waitSeconds + (double) leastNanos / 1e9;
  }

  void rebase() {
    baseNanos = Math.min(leastNanos, troughNanos);
    standing = false;
    forget();
  }

  private void forget() {
    peakNanos = 0;
    rises = 0;
    steadySeconds = 0;
  }
}
