package dev.netcode.acks;

/**
 * Decides when to probe a congested link, and what the answers show. A small probe goes often, and
 * a large one confirms it, because a shaper lets a small burst through however narrow it is. If a
 * link misleads even so, it is not probed for a while.
 */
final class CongestionRecovery {
  // A loan is what the rate carries in this time, so a link that is still narrow queues as much.
  private static final double SMALL_LOAN_SECONDS = 0.03;
  private static final double LARGE_LOAN_SECONDS = 0.2;
  private static final double INTERVAL_SECONDS = 0.35;
  private static final double CONFIRMABLE_MULTIPLE = 2;
  // Congestion that returns this soon after a round trip had never gone.
  private static final double RELAPSE_SECONDS = 0.7;
  private static final double DISTRUST_SECONDS = 120;
  // Doubt that the probes tell the truth. Loss adds less than a queue does, as it may be chance.
  private static final int DOUBT_FROM_LOSS = 1;
  private static final int DOUBT_FROM_QUEUE = 4;
  private static final int RELAPSE_WEIGHT = 2;
  private static final int DOUBT_OF_THIS_RATE = 8;
  private static final int DOUBT_OF_ANY_RATE = 16;

  final BandwidthProbe probe = new BandwidthProbe();
  private double secondsUntilProbe;
  private boolean confirming;
  private double probedBytesPerSecond;
  private int doubt;
  private double relapseSecondsLeft;
  private double distrustSecondsLeft;
  private double distrustedBytesPerSecond;

  /**
   * Moves on by one snapshot, which took some bytes. Returns the rate that the link has just been
   * shown to carry, as {@link BandwidthProbe#takeAnswer} does, or zero.
   */
  double advance(SentDatagrams sent, int bytes, double seconds, long baseRoundTripNanos) {
    secondsUntilProbe -= seconds;
    if (relapseSecondsLeft > 0 && relapseSecondsLeft <= seconds) {
      doubt /= 2;
    }
    relapseSecondsLeft -= seconds;
    distrustSecondsLeft -= seconds;
    probe.advance(sent, bytes, seconds);
    if (!probe.isAnswered(sent)) {
      return 0;
    }
    double carried = probe.takeAnswer(sent, baseRoundTripNanos);
    boolean wider = carried >= CONFIRMABLE_MULTIPLE * probedBytesPerSecond;
    if (wider) {
      probe.cancel();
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
  void probeIfDue(SentDatagrams sent, double bytesPerSecond) {
    boolean distrusted = distrustSecondsLeft > 0 && bytesPerSecond < distrustedBytesPerSecond;
    if (probe.isIdle() && secondsUntilProbe <= 0 && !distrusted) {
      probe.start(sent, bytesPerSecond, confirming ? LARGE_LOAN_SECONDS : SMALL_LOAN_SECONDS);
      probedBytesPerSecond = bytesPerSecond;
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
    probe.cancel();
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
}
