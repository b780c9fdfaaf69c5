package dev.netcode.acks;

/**
 * Picks a sending rate, once a round. While a queue stands, what gets through is the link's
 * capacity, so the rate goes below that until the queue has drained. Then it grows again, gently at
 * first.
 */
final class CongestionControl {
  private static final double FIRST_BYTES_PER_SECOND = 64_000;
  private static final double MIN_BYTES_PER_SECOND = 4_000;
  // Loss may be a bad radio, which slowing down does not cure, so it cuts no further than this.
  private static final double LOSS_FLOOR_BYTES_PER_SECOND = 12_000;
  private static final double DRAIN_SECONDS = 0.6;
  private static final double MIN_DRAIN_SHARE = 0.3;
  private static final double SAFE_SHARE = 0.9;
  private static final double NEAR_SHARE = 1.1;
  private static final double GENTLE_GROWTH_PER_SECOND = 0.04;
  private static final double MAX_GROWTH_PER_ROUND = 0.5;
  // After this long without congestion, growth is at its fastest.
  private static final double LONG_CALM_SECONDS = 7;

  private final QueueDelay queue = new QueueDelay();
  private final ExcessLoss loss = new ExcessLoss();
  private final double maxBytesPerSecond;
  private double bytesPerSecond;
  private double calmSeconds = LONG_CALM_SECONDS;
  private boolean draining;
  private double bytesPerSecondBeforeDrain;
  private double capacityBytesPerSecond;

  CongestionControl(int maxBytesPerSecond) {
    this.maxBytesPerSecond = maxBytesPerSecond;
    set(FIRST_BYTES_PER_SECOND);
  }

  double bytesPerSecond() {
    return bytesPerSecond;
  }

  double minBytesPerSecond() {
    return Math.min(MIN_BYTES_PER_SECOND, maxBytesPerSecond);
  }

  long baseRoundTripNanos() {
    return queue.baseNanos();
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
    boolean busy = used > bytesPerSecond / 2;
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
      draining = false;
      set(Math.max(bytesPerSecond, SAFE_SHARE * capacityBytesPerSecond));
    } else if (!checkLoss(sent, used, busy)) {
      grow(busy, seconds);
    }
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
    calmSeconds = 0;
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
    // One short outage must not cost a sender that is well within its budget.
    if ((busy || loss.isRepeated()) && used > LOSS_FLOOR_BYTES_PER_SECOND) {
      double delivered = used * Math.max(0.5, 1 - loss.share());
      set(Math.min(bytesPerSecond, Math.max(LOSS_FLOOR_BYTES_PER_SECOND, SAFE_SHARE * delivered)));
      calmSeconds = 0;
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
    double grown = bytesPerSecond * (1 + Math.min(MAX_GROWTH_PER_ROUND, perSecond * seconds));
    set(busy ? grown : Math.max(bytesPerSecond, Math.min(grown, FIRST_BYTES_PER_SECOND)));
  }

  private void set(double wanted) {
    bytesPerSecond = Math.max(minBytesPerSecond(), Math.min(maxBytesPerSecond, wanted));
  }
}
