package dev.netcode.acks;

/**
 * Chooses the sending rate from delay and loss. While there is a standing queue, the delivered rate
 * is the link's capacity, so the rate drops below that until the queue has drained. It then grows,
 * slowly at first, while a {@link BandwidthProbe} tests whether the congestion is over. On a link
 * with no recent congestion, a rate that the sender uses up grows with every snapshot.
 */
final class CongestionControl {
  private static final double FIRST_BYTES_PER_SECOND = 64_000;
  private static final double MIN_BYTES_PER_SECOND = 4_000;
  // Loss may come from a poor radio link, which slowing down does not cure, so loss alone never
  // cuts the rate below this.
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
  // After this much calm, a rate below the link's capacity has emptied what a drain left queued.
  private static final double EMPTYING_CALM_SECONDS = 0.5;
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
  private final BandwidthProbe probe = new BandwidthProbe();
  private final double maxBytesPerSecond;
  private double bytesPerSecond;
  private double calmSeconds = LONG_CALM_SECONDS;
  private boolean draining;

  private double bytesPerSecondBeforeDrain;
  private double capacityBytesPerSecond;
  private double losslessBytesPerSecond = LOSS_FLOOR_BYTES_PER_SECOND;
  private double roundStartBytesPerSecond;

  CongestionControl(int maxBytesPerSecond) {
    this.maxBytesPerSecond = maxBytesPerSecond;
    setRate(FIRST_BYTES_PER_SECOND);
    roundStartBytesPerSecond = bytesPerSecond;
  }

  double bytesPerSecond() {
    return bytesPerSecond;
  }

  /** Returns the rate to send at just now, which differs from the usual one during a probe. */
  double paceBytesPerSecond() {
    return Math.min(maxBytesPerSecond, probe.pace(bytesPerSecond));
  }

  double loanBytes() {
    return probe.loanBytes();
  }

  double minBytesPerSecond() {
    return Math.min(MIN_BYTES_PER_SECOND, maxBytesPerSecond);
  }

  long baseRoundTripNanos() {
    return queue.baseNanos();
  }

  /**
   * Updates the rate and the probe after one snapshot.
   *
   * @param bytes the bytes that were sent for it
   * @param usedUp whether that was most of its budget
   * @param heldBack whether too many bytes in flight kept that budget below the rate
   */
  void onSnapshot(Acks acks, int bytes, boolean usedUp, boolean heldBack, double seconds) {
    adoptProbedRate(probe.advance(acks, bytes, seconds, queue.baseNanos()));
    if (draining && queue.isClear(acks.latestRoundTripNanos())) {
      endDrain();
    }
    if (bytesPerSecond >= maxBytesPerSecond || !queue.isClear(acks.latestRoundTripNanos())) {
      return;
    }
    if (calmSeconds < LONG_CALM_SECONDS) {
      // A probe during loss would fail and add doubt, so wait for a run without loss. At low rates
      // such a run takes too long, so probe anyway; checkLoss clears the doubt.
      boolean clean =
          bytesPerSecond < 2 * LOSS_FLOOR_BYTES_PER_SECOND
              || acks.newestAcked() - acks.newestMissing() >= CLEAN_RUN_DATAGRAMS;
      // A sender that was held back would spend a loan on catching up with its rate, and so seem to
      // want no more.
      if (clean && !heldBack) {
        probe.probeIfDue(acks, bytesPerSecond / SAFE_SHARE);
      }
    } else if (usedUp && !loss.isSuspect()) {
      double doublingSeconds =
          DOUBLING_SECONDS + DOUBLING_ROUND_TRIPS * (double) queue.baseNanos() / 1e9;
      setRate(
          bytesPerSecond
              * StrictMath.pow(2, Math.min(MAX_STEP_SECONDS, seconds) / doublingSeconds));
    }
  }

  /**
   * Adjusts the rate to the delay and the loss of the round that has just ended.
   *
   * @param used the bytes a second that were sent
   * @param acknowledged the bytes a second up to the newest acknowledged datagram, including lost
   *     ones
   * @param datagramBytes the largest datagram that was sent
   */
  void endRound(Acks acks, double used, double acknowledged, int datagramBytes, double seconds) {
    // Headers are sent even when they exceed the rate. If the link were assumed to be slower than
    // that, a lasting rise in delay would look like a queue that keeps draining, and would never
    // become the base.
    double linkBytesPerSecond =
        Math.max(bytesPerSecond, Math.min(used, LOSS_FLOOR_BYTES_PER_SECOND));
    long transmitNanos = (long) (1e9 * datagramBytes / linkBytesPerSecond);
    queue.measure(acks, transmitNanos, seconds);
    // Taking the time to carry a datagram into the base would excuse it twice, and lengthen the
    // queue.
    boolean shouldBeEmpty =
        bytesPerSecond < capacityBytesPerSecond
            && calmSeconds > EMPTYING_CALM_SECONDS
            && queue.lastingRiseNanos() > transmitNanos;
    if (bytesPerSecond < 2 * LOSS_FLOOR_BYTES_PER_SECOND || shouldBeEmpty) {
      // A longer path looks like the time that a slow link takes to carry a datagram, or like a
      // queue that comes and goes with the jitter. Believing in either would keep the rate low.
      queue.rebaseIfNeverClear();
    }
    loss.measure(acks);
    boolean busy = used > (roundStartBytesPerSecond + bytesPerSecond) / 4;
    if (queue.hasSettled(draining)) {
      acceptAsPathDelay();
    } else if (queue.isStanding()) {
      // A sender well within its budget is slowed only if the delay keeps growing.
      if (draining || busy || (queue.keepsGrowing() && used > LOSS_FLOOR_BYTES_PER_SECOND)) {
        drain(acknowledged * (1 - loss.roundShare()));
        loss.restart(acks);
      } else {
        checkLoss(acks, used, false);
      }
    } else if (draining) {
      endDrain();
    } else if (!checkLoss(acks, used, busy)) {
      grow(busy, seconds);
    }
    roundStartBytesPerSecond = bytesPerSecond;
  }

  /** Takes up the rate that a probe found the link to carry, if it found one. */
  private void adoptProbedRate(double carried) {
    if (carried >= WIDE_MULTIPLE * bytesPerSecond) {
      calmSeconds = LONG_CALM_SECONDS;
    }
    if (carried > 0 && Double.isFinite(carried)) {

      losslessBytesPerSecond = LOSS_FLOOR_BYTES_PER_SECOND;
      setRate(Math.min(SAFE_SHARE * carried, WIDE_MULTIPLE * bytesPerSecond));
    }
  }

  private void congested(boolean byQueue) {
    calmSeconds = 0;

    probe.congested(byQueue);
  }

  private void endDrain() {
    draining = false;
    setRate(Math.max(bytesPerSecond, SAFE_SHARE * capacityBytesPerSecond));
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
    setRate(capacityBytesPerSecond * share);
    congested(true);
  }

  /** Takes the delay as the new base round trip, because sending less did not shorten it. */
  private void acceptAsPathDelay() {
    queue.rebase();
    if (draining) {
      draining = false;
      setRate(SAFE_SHARE * bytesPerSecondBeforeDrain);
    }
  }

  private boolean checkLoss(Acks acks, double used, boolean busy) {
    if (!loss.isExcessive()) {
      return false;
    }
    // Loss at a rate that the link should carry is not caused by this sender or its probes.
    if (roundStartBytesPerSecond < NEAR_SHARE * losslessBytesPerSecond) {
      probe.trustAgain();
    }
    // One short outage must not cut the rate of a sender that is well within its budget.
    if ((busy || loss.isRepeated()) && used > LOSS_FLOOR_BYTES_PER_SECOND) {
      double delivered = used * (1 - Math.min(MAX_CUT_SHARE, loss.share()));
      setRate(
          Math.min(bytesPerSecond, Math.max(LOSS_FLOOR_BYTES_PER_SECOND, SAFE_SHARE * delivered)));
      // The new rate should be free of loss only if the loss was measured at a steady rate and the
      // cut was not capped.
      boolean isMeasured =
          calmSeconds < LONG_CALM_SECONDS && loss.isRepeated() && loss.share() < MAX_CUT_SHARE;
      losslessBytesPerSecond = isMeasured ? bytesPerSecond : LOSS_FLOOR_BYTES_PER_SECOND;
      congested(false);
    }
    loss.restart(acks);
    return true;
  }

  /**
   * Raises the rate after a round without congestion. A rate that is not being used is untested, so
   * it grows no further than the initial rate.
   */
  private void grow(boolean busy, double seconds) {
    // Near the rate at which a queue last formed, growth stays gentle for longer.
    boolean nearCapacity = busy && bytesPerSecond < NEAR_SHARE * capacityBytesPerSecond;
    calmSeconds = Math.min(LONG_CALM_SECONDS, calmSeconds + (nearCapacity ? seconds / 3 : seconds));
    double perSecond = GENTLE_GROWTH_PER_SECOND * (1 + calmSeconds * calmSeconds * calmSeconds / 3);
    double grown =
        roundStartBytesPerSecond * (1 + Math.min(MAX_GROWTH_PER_ROUND, perSecond * seconds));
    setRate(Math.max(bytesPerSecond, busy ? grown : Math.min(grown, FIRST_BYTES_PER_SECOND)));
  }

  private void setRate(double wanted) {
    bytesPerSecond = Math.max(minBytesPerSecond(), Math.min(maxBytesPerSecond, wanted));
  }
}
