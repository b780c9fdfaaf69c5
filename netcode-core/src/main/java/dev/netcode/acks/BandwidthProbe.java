package dev.netcode.acks;

/**
 * Asks whether a link that was congested has widened. It lends the sender a few bytes beyond its
 * rate, sees how long they wait, and takes them back. Raising the rate would also tell, but the
 * queue would grow for a whole round trip, while a loan bounds it.
 */
final class BandwidthProbe {
  private static final double MIN_LOAN_BYTES = 300;
  private static final double ENOUGH_OF_LOAN = 0.7;
  // A sender that wants more still leaves some of a loan, which is too little for a datagram.
  private static final double UNWANTED_OF_LOAN = 0.4;
  private static final double MAX_LENDING_SECONDS = 0.4;
  // The queue is kept up for a moment, because an ack times only the newest datagram.
  private static final double HOLD_SECONDS = 0.04;
  private static final double REPAYING_SHARE = 0.5;
  private static final double MIN_WAIT_SECONDS = 0.004;
  private static final double CLEAR_WAIT_SECONDS = 0.02;

  private enum Phase {
    IDLE,
    LENDING,
    HOLDING,
    REPAYING
  }

  private Phase phase = Phase.IDLE;
  private double phaseSeconds;
  private double loanBytes;
  private double narrowBytesPerSecond;
  // What would be queued by now if the link were still narrow.
  private double backlogBytes;
  private boolean awaitsAnswer;
  private boolean metDemand;
  private boolean lastWasDropped;
  private long firstSequence;
  private long lastSequence;
  private long lastHeldSequence;

  boolean isIdle() {
    return phase == Phase.IDLE && !awaitsAnswer;
  }

  /** Starts to test whether the link carries more than a rate, by lending some time's worth. */
  void start(SentDatagrams sent, double bytesPerSecond, double loanSeconds) {
    enter(Phase.LENDING);
    narrowBytesPerSecond = bytesPerSecond;
    loanBytes = Math.max(MIN_LOAN_BYTES, loanSeconds * bytesPerSecond);
    backlogBytes = 0;
    firstSequence = sent.next;
  }

  /** Returns the bytes that may be spent beyond the rate. */
  double loanBytes() {
    return phase == Phase.LENDING ? loanBytes : 0;
  }

  /** Returns the rate to send at, in place of the usual one. */
  double pace(double bytesPerSecond) {
    return switch (phase) {
      case LENDING -> Math.max(bytesPerSecond, narrowBytesPerSecond);
      case REPAYING -> bytesPerSecond * (1 - REPAYING_SHARE);
      case IDLE, HOLDING -> bytesPerSecond;
    };
  }

  /** Moves on by one snapshot, which took some bytes. */
  void advance(SentDatagrams sent, int bytes, double seconds) {
    phaseSeconds += seconds;
    if (phase == Phase.LENDING) {
      backlogBytes = Math.max(0, backlogBytes + bytes - narrowBytesPerSecond * seconds);
      if (backlogBytes >= ENOUGH_OF_LOAN * loanBytes || phaseSeconds >= MAX_LENDING_SECONDS) {
        metDemand = backlogBytes < UNWANTED_OF_LOAN * loanBytes;
        enter(Phase.HOLDING);
        phaseSeconds = seconds;
        awaitsAnswer = true;
        lastSequence = sent.next - 1;
        lastHeldSequence = Long.MAX_VALUE;
      }
    } else if (phase == Phase.HOLDING && phaseSeconds >= HOLD_SECONDS) {
      // A link that drops what it is lent has no queue to drain.
      enter(lastWasDropped ? Phase.IDLE : Phase.REPAYING);
      lastHeldSequence = sent.next - 1;
    } else if (phase == Phase.REPAYING
        && phaseSeconds * REPAYING_SHARE * narrowBytesPerSecond >= backlogBytes) {
      enter(Phase.IDLE);
    }
  }

  boolean isAnswered(SentDatagrams sent) {
    return awaitsAnswer && sent.newestAcked >= lastSequence;
  }

  /**
   * Returns the rate that the answer shows the link to carry at least, or zero if it shows nothing.
   * It is infinite if the sender wanted less than it was lent and the link carried all of that.
   */
  double takeAnswer(SentDatagrams sent, long baseRoundTripNanos) {
    awaitsAnswer = false;
    lastWasDropped = sent.newestMissing >= firstSequence;
    if (lastWasDropped || sent.newestAcked > lastHeldSequence) {
      return 0;
    }
    double waitSeconds = (double) (sent.roundTrips.latestNanos - baseRoundTripNanos) / 1e9;
    if (metDemand) {
      return waitSeconds < CLEAR_WAIT_SECONDS ? Double.POSITIVE_INFINITY : 0;
    }
    return backlogBytes / Math.max(MIN_WAIT_SECONDS, waitSeconds);
  }

  /** Forgets the loan and its answer, because the link has since shown what it carries. */
  void cancel() {
    enter(Phase.IDLE);
    awaitsAnswer = false;
  }

  private void enter(Phase next) {
    phase = next;
    phaseSeconds = 0;
  }
}
