package dev.netcode.acks;

/**
 * Tests whether a link that was congested has recovered. A probe lends the sender a few bytes
 * beyond its rate, measures how long they queue, and then slows the sender to repay them. Raising
 * the rate would also tell, but the queue would grow for a whole round trip, whereas a loan bounds
 * it.
 *
 * <p>Small probes go often. A large one must confirm a success, because a traffic shaper lets a
 * small burst through however low its rate is. If congestion follows anyway, doubt builds up, and
 * with enough of it the link is not probed for a while.
 */
final class BandwidthProbe {
  private static final double MIN_LOAN_BYTES = 300;
  private static final double ENOUGH_OF_LOAN = 0.7;
  // A sender that uses less than this share of a loan had no more to send. Even a busy one leaves
  // some, which is too little for a datagram.
  private static final double UNWANTED_OF_LOAN = 0.4;
  private static final double MAX_LENDING_SECONDS = 0.4;
  // Repayment waits for a moment, because an ack measures only the newest datagram.
  private static final double HOLD_SECONDS = 0.04;
  private static final double REPAYING_SHARE = 0.5;
  private static final double MIN_WAIT_SECONDS = 0.004;
  private static final double CLEAR_WAIT_SECONDS = 0.02;

  // A loan is what the rate carries in this time, so a link that is still slow queues for as long.
  private static final double SMALL_LOAN_SECONDS = 0.03;
  private static final double LARGE_LOAN_SECONDS = 0.2;
  private static final double INTERVAL_SECONDS = 0.35;
  private static final double CONFIRMABLE_MULTIPLE = 2;
  // Congestion that returns within this time plus a round trip means that the probe was wrong.
  private static final double RELAPSE_SECONDS = 0.7;
  private static final double DISTRUST_SECONDS = 120;
  // A probe that proves wrong adds doubt. Loss adds less than a queue does, as it may be chance.
  private static final int DOUBT_FROM_LOSS = 1;
  private static final int DOUBT_FROM_QUEUE = 4;
  private static final int RELAPSE_WEIGHT = 2;
  private static final int DOUBT_OF_THIS_RATE = 8;
  private static final int DOUBT_OF_ANY_RATE = 16;

  private enum Phase {
    IDLE,
    LENDING,
    HOLDING,
    REPAYING
  }

  private Phase phase = Phase.IDLE;
  private double phaseSeconds;
  private double loanBytes;
  private double probedBytesPerSecond;
  // How many bytes would be queued by now if the link carried only the probed rate.
  private double backlogBytes;
  private boolean awaitsResult;
  private boolean metDemand;
  private boolean lastWasDropped;
  private long firstSequence;
  private long lastSequence;
  private long lastHeldSequence;

  private double secondsUntilProbe;
  private boolean confirming;
  private int doubt;
  private double relapseSecondsLeft;
  private double distrustSecondsLeft;
  private double distrustedBytesPerSecond;

  boolean isIdle() {
    return phase == Phase.IDLE && !awaitsResult;
  }

  /** Returns the bytes that may be spent beyond the rate. */
  double loanBytes() {
    return phase == Phase.LENDING ? loanBytes : 0;
  }

  /** Returns the rate to send at, in place of the usual one. */
  double pace(double bytesPerSecond) {
    return switch (phase) {
      case LENDING -> Math.max(bytesPerSecond, probedBytesPerSecond);
      case REPAYING -> bytesPerSecond * (1 - REPAYING_SHARE);
      case IDLE, HOLDING -> bytesPerSecond;
    };
  }

  /**
   * Moves on by one snapshot, which took some bytes. Returns the rate that the link has just been
   * shown to carry, as {@link #takeResult} does, or zero.
   */
  double advance(Acks acks, int bytes, double seconds, long baseRoundTripNanos) {
    secondsUntilProbe -= seconds;
    if (relapseSecondsLeft > 0 && relapseSecondsLeft <= seconds) {
      doubt /= 2;
    }
    relapseSecondsLeft -= seconds;
    distrustSecondsLeft -= seconds;
    advancePhase(acks, bytes, seconds);
    if (!awaitsResult || acks.newestAcked() < lastSequence) {
      return 0;
    }
    double carried = takeResult(acks, baseRoundTripNanos);
    boolean wider = carried >= CONFIRMABLE_MULTIPLE * probedBytesPerSecond;
    if (wider) {
      cancel();
      secondsUntilProbe = 0;
    }
    boolean wasConfirming = confirming;
    // A sender that could not spend a small loan has no use for a large one.
    confirming = wider && !wasConfirming && Double.isFinite(carried);
    if (wasConfirming && !wider) {
      addDoubt(carried > 0 ? DOUBT_FROM_QUEUE : DOUBT_FROM_LOSS);
    }
    if (confirming || !wider) {
      return 0;
    }
    relapseSecondsLeft = RELAPSE_SECONDS + (double) baseRoundTripNanos / 1e9;
    return carried;
  }

  /** Starts a probe of whether the link carries more than a rate, if one is due. */
  void probeIfDue(Acks acks, double bytesPerSecond) {
    boolean distrusted = distrustSecondsLeft > 0 && bytesPerSecond < distrustedBytesPerSecond;
    if (isIdle() && secondsUntilProbe <= 0 && !distrusted) {
      double loanSeconds = confirming ? LARGE_LOAN_SECONDS : SMALL_LOAN_SECONDS;
      enter(Phase.LENDING);
      probedBytesPerSecond = bytesPerSecond;
      loanBytes = Math.max(MIN_LOAN_BYTES, loanSeconds * bytesPerSecond);
      backlogBytes = 0;
      firstSequence = acks.nextSequence();
      secondsUntilProbe = INTERVAL_SECONDS;
    }
  }

  /** Notes that the link shows congestion, by a queue or else by loss. */
  void congested(boolean byQueue) {
    int weight = byQueue ? DOUBT_FROM_QUEUE : DOUBT_FROM_LOSS;
    if (relapseSecondsLeft > 0) {
      addDoubt(RELAPSE_WEIGHT * weight);
    } else if (confirming) {
      addDoubt(weight);
    }
    relapseSecondsLeft = 0;
    confirming = false;
    cancel();
  }

  /** Notes loss that the sender did not cause, which explains why probes failed. */
  void trustAgain() {
    doubt = 0;
    distrustSecondsLeft = 0;
  }

  private void addDoubt(int amount) {
    doubt = Math.min(DOUBT_OF_ANY_RATE, doubt + amount);
    if (doubt >= DOUBT_OF_THIS_RATE) {
      distrustSecondsLeft = DISTRUST_SECONDS;
      distrustedBytesPerSecond =
          doubt < DOUBT_OF_ANY_RATE
              ? CONFIRMABLE_MULTIPLE * probedBytesPerSecond
              : Double.POSITIVE_INFINITY;
    }
  }

  private void advancePhase(Acks acks, int bytes, double seconds) {
    phaseSeconds += seconds;
    if (phase == Phase.LENDING) {
      backlogBytes = Math.max(0, backlogBytes + bytes - probedBytesPerSecond * seconds);
      if (backlogBytes >= ENOUGH_OF_LOAN * loanBytes || phaseSeconds >= MAX_LENDING_SECONDS) {
        metDemand = backlogBytes < UNWANTED_OF_LOAN * loanBytes;
        enter(Phase.HOLDING);
        phaseSeconds = seconds;
        awaitsResult = true;
        lastSequence = acks.nextSequence() - 1;
        lastHeldSequence = Long.MAX_VALUE;
      }
    } else if (phase == Phase.HOLDING && phaseSeconds >= HOLD_SECONDS) {
      // If the link dropped the last loan, it builds no queue, so there is nothing to repay.
      enter(lastWasDropped ? Phase.IDLE : Phase.REPAYING);
      lastHeldSequence = acks.nextSequence() - 1;
    } else if (phase == Phase.REPAYING
        && phaseSeconds * REPAYING_SHARE * probedBytesPerSecond >= backlogBytes) {
      enter(Phase.IDLE);
    }
  }

  /**
   * Returns a rate that the acks show the link to carry, or zero if they show nothing. It is
   * infinite if the sender wanted less than it was lent and the link carried all of that.
   */
  private double takeResult(Acks acks, long baseRoundTripNanos) {
    awaitsResult = false;
    lastWasDropped = acks.newestMissing() >= firstSequence;
    if (lastWasDropped || acks.newestAcked() > lastHeldSequence) {
      return 0;
    }
    double waitSeconds = (double) (acks.latestRoundTripNanos() - baseRoundTripNanos) / 1e9;
    if (metDemand) {
      return waitSeconds < CLEAR_WAIT_SECONDS ? Double.POSITIVE_INFINITY : 0;
    }
    return backlogBytes / Math.max(MIN_WAIT_SECONDS, waitSeconds);
  }

  /** Abandons the current probe, because the link has since shown what it carries. */
  private void cancel() {
    enter(Phase.IDLE);
    awaitsResult = false;
  }

  private void enter(Phase next) {
    phase = next;
    phaseSeconds = 0;
  }
}
