package dev.netcode.acks;

/**
 * Detects loss that is significantly above the 10% that a poor link may have anyway. On a link with
 * a small buffer, such loss is the only sign of congestion.
 */
final class ExcessLossDetector {
  private static final double TOLERATED_SHARE = 0.1;
  private static final double STANDARD_DEVIATIONS = 3;
  private static final int MAX_SAMPLE = 100;

  private long seenDelivered;
  private long seenMissing;
  private double roundShare;
  private long firstSequence;
  private long total;
  private long missing;
  private boolean previousWasExcessive;

  void measure(Acks acks) {
    long roundMissing = acks.missingCount() - seenMissing;
    long roundTotal = roundMissing + acks.deliveredCount() - seenDelivered;
    seenMissing = acks.missingCount();
    seenDelivered = acks.deliveredCount();
    roundShare = roundTotal == 0 ? 0 : (double) Math.max(0, roundMissing) / (double) roundTotal;
    if (total >= MAX_SAMPLE) {
      clear();
    }
    if (acks.newestAcked() - roundTotal >= firstSequence) {
      total += roundTotal;
      missing += roundMissing;
    }
  }

  /** Returns the share that went missing in the last round. */
  double roundShare() {
    return roundShare;
  }

  /** Returns the share that went missing in the sample, which must not be empty. */
  double share() {
    return (double) missing / (double) total;
  }

  boolean isExcessive() {
    double expected = TOLERATED_SHARE * (double) total;
    return (double) missing
        > expected + STANDARD_DEVIATIONS * Math.sqrt(expected * (1 - TOLERATED_SHARE));
  }

  /** Says whether the last round alone lost more than is tolerated, which may yet be chance. */
  boolean isSuspect() {
    return roundShare > TOLERATED_SHARE;
  }

  /** Says whether the previous sample was excessive. */
  boolean isRepeated() {
    return previousWasExcessive;
  }

  /**
   * Starts a new sample with the next datagram, since those in flight say nothing of a new rate.
   */
  void restart(Acks acks) {
    clear();
    firstSequence = acks.nextSequence();
  }

  private void clear() {
    previousWasExcessive = isExcessive();
    total = 0;
    missing = 0;
  }
}
