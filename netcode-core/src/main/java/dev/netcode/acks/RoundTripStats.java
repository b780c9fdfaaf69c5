package dev.netcode.acks;

/** Statistics of the measured round trips. All are zero before the first. */
final class RoundTripStats {
  private static final long MIN_PERIOD_NANOS = 5_000_000_000L;

  long count;
  long latestNanos;
  long smoothedNanos;
  long jitterNanos;
  private long periodStartNanos;
  private long periodMinNanos;
  private long previousPeriodMinNanos;
  private long untakenMinNanos = Long.MAX_VALUE;

  void add(long sampleNanos, long nowNanos) {
    if (count++ == 0) {
      smoothedNanos = sampleNanos;
      periodMinNanos = sampleNanos;
      previousPeriodMinNanos = sampleNanos;
      periodStartNanos = nowNanos;
    } else {
      jitterNanos += (Math.abs(sampleNanos - latestNanos) - jitterNanos) / 16;
      smoothedNanos += (sampleNanos - smoothedNanos) / 8;
    }
    if (nowNanos - periodStartNanos > MIN_PERIOD_NANOS) {
      previousPeriodMinNanos = periodMinNanos;
      periodMinNanos = sampleNanos;
      periodStartNanos = nowNanos;
    }
    latestNanos = sampleNanos;
    periodMinNanos = Math.min(periodMinNanos, sampleNanos);
    untakenMinNanos = Math.min(untakenMinNanos, sampleNanos);
  }

  long minNanos() {
    return Math.min(periodMinNanos, previousPeriodMinNanos);
  }

  /** Returns the least sample since the last call. */
  long takeMinNanos() {
    long least = untakenMinNanos;
    untakenMinNanos = Long.MAX_VALUE;
    return least;
  }
}
