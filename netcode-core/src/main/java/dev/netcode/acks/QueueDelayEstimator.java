package dev.netcode.acks;

/**
 * Separates queuing delay from the path's own delay. It takes the least round trip of each round,
 * which filters out jitter, and counts what that exceeds the base round trip by as queue.
 */
final class QueueDelayEstimator {
  private static final long MIN_THRESHOLD_NANOS = 15_000_000;
  private static final long MAX_THRESHOLD_NANOS = 70_000_000;
  private static final long CLEAR_NANOS = 20_000_000;
  private static final long FIRST_BASE_NANOS = 250_000_000;
  private static final int JITTER_MULTIPLE = 2;
  private static final int RISES_OF_GROWTH = 3;
  private static final double SETTLE_SECONDS_DRAINING = 1;
  private static final double SETTLE_SECONDS = 5;
  private static final double UNCLEAR_SECONDS = 1.5;

  private boolean measured;
  private long baseNanos = FIRST_BASE_NANOS;
  private long leastNanos;
  private long thresholdNanos;
  private boolean standing;
  private boolean falling;
  // The highest and lowest delay since the queue appeared. Each moves only by significant steps.
  private long peakNanos;
  private long troughNanos;
  private int rises;
  private double steadySeconds;
  // The time since a round was last clear, and the least round trip since then.
  private double unclearSeconds;
  private long unclearLeastNanos;

  /**
   * Ends a round.
   *
   * @param transmitNanos how long the link takes to carry one datagram, which is not a queue
   */
  void measure(Acks acks, long transmitNanos, double seconds) {
    long previousNanos = leastNanos;
    leastNanos = acks.takeLeastRoundTripNanos();
    falling = leastNanos < previousNanos;
    baseNanos = measured ? Math.min(baseNanos, leastNanos) : leastNanos;
    measured = true;
    unclearLeastNanos = unclearSeconds > 0 ? Math.min(unclearLeastNanos, leastNanos) : leastNanos;
    unclearSeconds = isClear(leastNanos) ? 0 : unclearSeconds + seconds;
    long jitterNanos = JITTER_MULTIPLE * acks.jitterNanos();
    long excusedNanos = MIN_THRESHOLD_NANOS + Math.max(transmitNanos, jitterNanos);
    // A delay that is clear cannot also be a queue. Each round would start a drain and cut the
    // rate, and the next snapshot would end it before the delay could become the base.
    long fairNanos = Math.max(CLEAR_NANOS, Math.min(MAX_THRESHOLD_NANOS, excusedNanos));
    // The threshold may not rise while a queue stands. A rate cut lengthens the transmit time,
    // which would otherwise end the queue with no fall in delay, so that a longer path would never
    // become the base.
    thresholdNanos = standing ? Math.min(thresholdNanos, fairNanos) : fairNanos;
    // Jitter alone lifts a whole round now and then, but seldom two in a row.
    boolean doubtful = jitterNanos > transmitNanos + MIN_THRESHOLD_NANOS;
    long judgedNanos = doubtful ? Math.min(leastNanos, previousNanos) : leastNanos;
    standing = judgedNanos - baseNanos > thresholdNanos;
    if (!standing) {
      resetTrend();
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

  /** Says whether a round trip met almost no queue. It is false until the first round has ended. */
  boolean isClear(long roundTripNanos) {
    return measured && roundTripNanos - baseNanos < CLEAR_NANOS;
  }

  /** Returns how far every round trip has been above the base, since one was last clear. */
  long lastingRiseNanos() {
    return unclearLeastNanos - baseNanos;
  }

  /** Takes the least recent round trip as the path's own, if none has been clear for a while. */
  void rebaseIfNeverClear() {
    if (unclearSeconds > UNCLEAR_SECONDS && !standing) {
      baseNanos = unclearLeastNanos;
      unclearSeconds = 0;
    }
  }

  boolean isStanding() {
    return standing;
  }

  boolean isFalling() {
    return falling;
  }

  /**
   * Says whether the delay keeps rising, as on an overloaded link. A change of route rises for only
   * a round or two.
   */
  boolean keepsGrowing() {
    return rises >= RISES_OF_GROWTH;
  }

  /**
   * Says whether the delay has been steady for longer than a queue caused by this sender could be.
   */
  boolean hasSettled(boolean draining) {
    double waitSeconds = draining ? SETTLE_SECONDS_DRAINING : SETTLE_SECONDS;
    return steadySeconds > waitSeconds + (double) leastNanos / 1e9;
  }

  /** Takes the current delay as the base round trip. */
  void rebase() {
    baseNanos = Math.min(leastNanos, troughNanos);
    standing = false;
    resetTrend();
  }

  private void resetTrend() {
    peakNanos = 0;
    rises = 0;
    steadySeconds = 0;
  }
}
