package dev.netcode.acks;

/**
 * The bytes that may go to one peer: a token bucket, filled at a rate that follows congestion. It
 * allocates nothing after construction, and is not thread-safe.
 */
public final class SendBudget {
  private static final double NANOS_PER_SECOND = 1e9;
  // The bucket can always save up for one full datagram.
  private static final int MIN_BURST_BYTES = 1_300;
  private static final long MIN_BURST_NANOS = 50_000_000;
  private static final long MAX_BURST_NANOS = 125_000_000;
  private static final long ROUND_NANOS = 125_000_000;
  private static final int ROUND_SAMPLES = 3;
  private static final double USED_UP_SHARE = 0.75;
  // How much longer than the base round trip an ack may take before sending slows.
  private static final long FLIGHT_MARGIN_NANOS = 250_000_000;

  private final CongestionControl control;
  // Running totals of bytes. Only their differences are used, so they may wrap.
  private int spent;
  private int attributed;
  private long nextUnattributed;
  private int acknowledged;

  private boolean started;
  private boolean heldBack;
  private double tokens;
  private double fillBytesPerSecond;
  private long filledNanos;
  private long adaptedNanos;
  private int adaptedSpent;
  private double adaptedBytesPerSecond;
  private double earlierBytesPerSecond;
  private long burstNanos = MIN_BURST_NANOS;

  private long roundStartNanos;
  private long roundStartSamples;
  private int roundStartSpent;
  private int roundStartAcknowledged;
  private int roundLargestBytes;

  /** Starts at 64,000 bytes a second, or the maximum if that is less. */
  public SendBudget(int maxBytesPerSecond) {
    if (maxBytesPerSecond <= 0) {
      throw new IllegalArgumentException(
          "the bytes per second must be positive, not " + maxBytesPerSecond);
    }
    control = new CongestionControl(maxBytesPerSecond);
    fillBytesPerSecond = control.bytesPerSecond();
    tokens = burstBytes();
  }

  /** Returns the bytes that may go now, which may be zero or less. */
  public int available(long nowNanos) {
    if (!started) {
      started = true;
      filledNanos = nowNanos;
      adaptedNanos = nowNanos;
      roundStartNanos = nowNanos;
    }
    long elapsedNanos = nowNanos - filledNanos;
    if (elapsedNanos > 0) {
      tokens = Math.min(burstBytes(), tokens + bytesIn(elapsedNanos, fillBytesPerSecond));
      filledNanos = nowNanos;
    }
    return (int) (tokens + control.loanBytes());
  }

  /** Counts a datagram that was sent. Debt is carried up to one burst beyond what is on loan. */
  public void spend(int bytes) {
    spent += bytes;
    roundLargestBytes = Math.max(roundLargestBytes, bytes);
    tokens = Math.max(-burstBytes() - control.loanBytes(), tokens - bytes);
  }

  /** Adapts the rate to what the acks show. Call it once a snapshot, before or after sending. */
  public void adapt(Acks acks, long nowNanos) {
    available(nowNanos);
    long elapsedNanos = nowNanos - adaptedNanos;
    burstNanos = Math.max(MIN_BURST_NANOS, Math.min(MAX_BURST_NANOS, 2 * elapsedNanos));
    adaptedNanos = nowNanos;

    attribute(acks);
    if (nowNanos - roundStartNanos >= ROUND_NANOS
        && acks.roundTripCount() - roundStartSamples >= ROUND_SAMPLES) {
      endRound(acks, nowNanos);
    }
    boolean wasLending = control.loanBytes() > 0;
    followSnapshot(acks, elapsedNanos);
    // Slow down at once if too many bytes are in flight. A link whose capacity has just fallen
    // would otherwise queue seconds of data before the round ends.
    double rate = control.bytesPerSecond();
    double allowed = bytesIn(control.baseRoundTripNanos() + FLIGHT_MARGIN_NANOS, rate);
    double excess = (spent - acknowledged) / allowed;
    heldBack = excess > 1;
    fillBytesPerSecond =
        heldBack
            ? Math.max(control.minBytesPerSecond(), rate / (excess * excess))
            : control.paceBytesPerSecond();
    if (wasLending != (control.loanBytes() > 0)) {
      // Start and end a loan with a snapshot's tokens at the new pace. With fewer, a busy sender
      // would spend the loan on making them up, and so seem to want no more. The probe arranges
      // repayment itself.
      tokens = Math.max(tokens, Math.min(burstBytes(), bytesIn(elapsedNanos, fillBytesPerSecond)));
    }
  }

  /** Returns the rate that the link is thought to bear. */
  public int bytesPerSecond() {
    return (int) control.bytesPerSecond();
  }

  private void followSnapshot(Acks acks, long elapsedNanos) {
    int bytes = spent - adaptedSpent;
    adaptedSpent = spent;
    // The last snapshot's tokens were added before it, so compare with the rate of that time.
    boolean usedUp = bytes > USED_UP_SHARE * bytesIn(elapsedNanos, earlierBytesPerSecond);
    earlierBytesPerSecond = adaptedBytesPerSecond;
    control.onSnapshot(acks, bytes, usedUp, heldBack, (double) elapsedNanos / NANOS_PER_SECOND);
    adaptedBytesPerSecond = control.bytesPerSecond();
  }

  /** Spreads the bytes spent since the last call evenly over the datagrams written since. */
  private void attribute(Acks acks) {
    for (; nextUnattributed < acks.nextSequence(); nextUnattributed++) {
      attributed += (spent - attributed) / (int) (acks.nextSequence() - nextUnattributed);
      acks.setSpentThrough(nextUnattributed, attributed);
    }
    acknowledged = acks.spentThroughNewestAcked(acknowledged);
  }

  private void endRound(Acks acks, long nowNanos) {
    double seconds = (double) (nowNanos - roundStartNanos) / NANOS_PER_SECOND;
    control.endRound(
        acks,
        (spent - roundStartSpent) / seconds,
        (acknowledged - roundStartAcknowledged) / seconds,
        Math.min(roundLargestBytes, MIN_BURST_BYTES),
        seconds);
    roundStartNanos = nowNanos;
    roundStartSamples = acks.roundTripCount();
    roundStartSpent = spent;
    roundStartAcknowledged = acknowledged;
    roundLargestBytes = 0;
  }

  private double burstBytes() {
    return Math.max(MIN_BURST_BYTES, bytesIn(burstNanos, control.bytesPerSecond()));
  }

  private static double bytesIn(long nanos, double bytesPerSecond) {
    return (double) nanos * bytesPerSecond * (1 / NANOS_PER_SECOND);
  }
}
