package dev.netcode.acks;

/**
 * Picks a sending rate, once a round. While a queue stands, what gets through is the link's
 * capacity, so the rate goes below that until the queue has drained. Then it grows again, gently at
 * first, while probes ask whether the congestion is over. On a link that shows none, a rate that
 * holds the sender back grows with every snapshot.
 */
final class CongestionControl {
  private static final double FIRST_BYTES_PER_SECOND = 64_000;
  private static final double MIN_BYTES_PER_SECOND = 4_000;
  // Loss may be a bad radio, which slowing down does not cure, so it cuts no further than this.
  private static final double LOSS_FLOOR_BYTES_PER_SECOND = 12_000;
  private static final double MAX_CUT_SHARE = 0.5;
  private static final double DRAIN_SECONDS = 0.6;
  private static final double MIN_DRAIN_SHARE = 0.3;
  private static final double SAFE_SHARE = 0.9;
  private static final double NEAR_SHARE = 1.1;
  private static final double GENTLE_GROWTH_PER_SECOND = 0.04;
  private static final double MAX_GROWTH_PER_ROUND = 0.5;
  // After this long without congestion, growth is at its fastest.
  private static final double LONG_CALM_SECONDS = 7;
  // A rate that is used up doubles in this time plus a share of the round trip, which bounds how
  // far it passes the link's capacity before the queue shows.
  private static final double DOUBLING_SECONDS = 0.06;
  private static final double DOUBLING_ROUND_TRIPS = 0.4;
  private static final double MAX_STEP_SECONDS = 0.1;
  // A probe that finds this many times the rate ends the congestion.
  private static final double WIDE_MULTIPLE = 4;
  private static final int CLEAN_RUN_DATAGRAMS = 8;

  private final QueueDelayEstimator queue = new QueueDelayEstimator();
  private final ExcessLossDetector loss = new ExcessLossDetector();
  private final CongestionRecovery recovery = new CongestionRecovery();
  private final double maxBytesPerSecond;
  private double bytesPerSecond;
  private double calmSeconds = LONG_CALM_SECONDS;
  private boolean draining;
  private boolean lastCutWasForQueue;
  private double bytesPerSecondBeforeDrain;
  private double capacityBytesPerSecond;
  private double losslessBytesPerSecond = LOSS_FLOOR_BYTES_PER_SECOND;
  private double roundStartBytesPerSecond;
  // The round trip from which the last probe started, or 0 if that was the base.
  private long probedFromNanos;

  CongestionControl(int maxBytesPerSecond) {
    this.maxBytesPerSecond = maxBytesPerSecond;
    set(FIRST_BYTES_PER_SECOND);
    roundStartBytesPerSecond = bytesPerSecond;
  }

  double bytesPerSecond() {
    return bytesPerSecond;
  }

  /** Returns the rate to send at just now, which a probe moves for a moment. */
  double paceBytesPerSecond() {
    return Math.min(maxBytesPerSecond, recovery.probe.pace(bytesPerSecond));
  }

  double loanBytes() {
    return recovery.probe.loanBytes();
  }

  double minBytesPerSecond() {
    return Math.min(MIN_BYTES_PER_SECOND, maxBytesPerSecond);
  }

  long baseRoundTripNanos() {
    return queue.baseNanos();
  }

  /**
   * Follows one snapshot.
   *
   * @param bytes what it took
   * @param usedUp whether that was most of what it was given
   */
  void follow(SentDatagrams sent, int bytes, boolean usedUp, double seconds) {
    widen(recovery.advance(sent, bytes, seconds, Math.max(queue.baseNanos(), probedFromNanos)));
    if (draining && queue.isClear(sent.roundTrips.latestNanos)) {
      endDrain();
    }
    long latestNanos = sent.roundTrips.latestNanos;
    boolean clear = queue.isClear(latestNanos);
    if (bytesPerSecond >= maxBytesPerSecond
        || !(clear || (lastCutWasForQueue && queue.isLevel(latestNanos)))) {
      return;
    }
    if (calmSeconds < LONG_CALM_SECONDS) {
      // While loss goes on, a probe would be blamed for it. Near the floor, a clean run is slow to
      // come, and the blame is soon taken back.
      if (bytesPerSecond < 2 * LOSS_FLOOR_BYTES_PER_SECOND
          || sent.newestAcked - sent.newestMissing >= CLEAN_RUN_DATAGRAMS) {
        if (recovery.probe.isIdle()) {
          probedFromNanos = clear ? 0 : latestNanos;
        }
        recovery.probeIfDue(sent, bytesPerSecond / SAFE_SHARE);
      }
    } else if (clear && usedUp && !loss.isSuspect()) {
      double doublingSeconds =
          DOUBLING_SECONDS + DOUBLING_ROUND_TRIPS * (double) queue.baseNanos() / 1e9;
      set(
          bytesPerSecond
              * StrictMath.pow(2, Math.min(MAX_STEP_SECONDS, seconds) / doublingSeconds));
    }
  }

  /**
   * Ends a round.
   *
   * @param used the bytes a second that were sent
   * @param answered the bytes a second that acks moved past, whether delivered or not
   * @param datagramBytes the largest datagram that was sent
   */
  void judge(SentDatagrams sent, double used, double answered, int datagramBytes, double seconds) {
    // Headers go whatever the rate. Judged by a rate below theirs, a lasting rise in delay would
    // seem to drain again and again, and never be learnt.
    double linkBytesPerSecond =
        Math.max(bytesPerSecond, Math.min(used, LOSS_FLOOR_BYTES_PER_SECOND));
    queue.measure(sent.roundTrips, (long) (1e9 * datagramBytes / linkBytesPerSecond), seconds);
    loss.measure(sent);
    boolean busy = used > (roundStartBytesPerSecond + bytesPerSecond) / 4;
    if (queue.hasSettled(draining)) {
      acceptDelay();
    } else if (queue.isStanding()) {
      // A sender well within its budget is blamed only for a delay that keeps growing.
      if (draining || busy || (queue.keepsGrowing() && used > LOSS_FLOOR_BYTES_PER_SECOND)) {
        drain(answered * (1 - loss.roundShare()));
        loss.restart(sent);
      } else {
        checkLoss(sent, used, false);
      }
    } else if (draining) {
      endDrain();
    } else if (!checkLoss(sent, used, busy)) {
      grow(busy, seconds);
    }
    roundStartBytesPerSecond = bytesPerSecond;
  }

  /** Takes up the rate that a probe found the link to carry, if it found one. */
  private void widen(double carried) {
    if (carried >= WIDE_MULTIPLE * bytesPerSecond) {
      calmSeconds = LONG_CALM_SECONDS;
    }
    if (carried > 0 && Double.isFinite(carried)) {
      queue.raiseBase(probedFromNanos);
      losslessBytesPerSecond = LOSS_FLOOR_BYTES_PER_SECOND;
      set(Math.min(SAFE_SHARE * carried, WIDE_MULTIPLE * bytesPerSecond));
    }
  }

  private void congested(boolean byQueue) {
    calmSeconds = 0;
    lastCutWasForQueue = byQueue;
    recovery.congested(byQueue);
  }

  private void endDrain() {
    draining = false;
    set(Math.max(bytesPerSecond, SAFE_SHARE * capacityBytesPerSecond));
    roundStartBytesPerSecond = bytesPerSecond;
  }

  private void drain(double delivered) {
    if (!draining) {
      draining = true;
      bytesPerSecondBeforeDrain = bytesPerSecond;
      capacityBytesPerSecond = delivered;
    }
    // Once the queue is shrinking, the link may idle, and then delivers less than it could.
    if (!queue.isFalling() || delivered > capacityBytesPerSecond) {
      capacityBytesPerSecond =
          Math.min(bytesPerSecondBeforeDrain, (capacityBytesPerSecond + delivered) / 2);
    }
    double share = Math.max(MIN_DRAIN_SHARE, 1 - queue.seconds() / DRAIN_SECONDS);
    set(capacityBytesPerSecond * share);
    congested(true);
  }

  /** Sending less did not shorten the delay, so it belongs to the path. */
  private void acceptDelay() {
    queue.rebase();
    if (draining) {
      draining = false;
      set(SAFE_SHARE * bytesPerSecondBeforeDrain);
    }
  }

  private boolean checkLoss(SentDatagrams sent, double used, boolean busy) {
    if (!loss.isExcessive()) {
      return false;
    }
    // Had the loss been of our making, the last cut would have ended it.
    if (roundStartBytesPerSecond < NEAR_SHARE * losslessBytesPerSecond) {
      recovery.trustAgain();
    }
    // One short outage must not cost a sender that is well within its budget.
    if ((busy || loss.isRepeated()) && used > LOSS_FLOOR_BYTES_PER_SECOND) {
      double delivered = used * (1 - Math.min(MAX_CUT_SHARE, loss.share()));
      set(Math.min(bytesPerSecond, Math.max(LOSS_FLOOR_BYTES_PER_SECOND, SAFE_SHARE * delivered)));
      // Only a sample at a steady rate, and a cut in full, show a rate that the link should carry.
      boolean isMeasured =
          calmSeconds < LONG_CALM_SECONDS && loss.isRepeated() && loss.share() < MAX_CUT_SHARE;
      losslessBytesPerSecond = isMeasured ? bytesPerSecond : LOSS_FLOOR_BYTES_PER_SECOND;
      congested(false);
    }
    loss.restart(sent);
    return true;
  }

  /** A rate that is not being used is not being tested, so it grows only back to the first. */
  private void grow(boolean busy, double seconds) {
    // Near the rate at which a queue last formed, growth stays gentle for longer.
    boolean nearCapacity = busy && bytesPerSecond < NEAR_SHARE * capacityBytesPerSecond;
    calmSeconds = Math.min(LONG_CALM_SECONDS, calmSeconds + (nearCapacity ? seconds / 3 : seconds));
    double perSecond = GENTLE_GROWTH_PER_SECOND * (1 + calmSeconds * calmSeconds * calmSeconds / 3);
    double grown =
        roundStartBytesPerSecond * (1 + Math.min(MAX_GROWTH_PER_ROUND, perSecond * seconds));
    set(Math.max(bytesPerSecond, busy ? grown : Math.min(grown, FIRST_BYTES_PER_SECOND)));
  }

  private void set(double wanted) {
    bytesPerSecond = Math.max(minBytesPerSecond(), Math.min(maxBytesPerSecond, wanted));
  }
}
