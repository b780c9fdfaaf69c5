package dev.netcode.timing;

/**
 * The moment at which other entities are drawn: far enough behind the arriving snapshots that the
 * next one is nearly always there. It reads local time less a lag. Not thread-safe.
 */
public final class ViewClock {
  /** How far the clock may pass the newest snapshot before it stands still. */
  public static final long MAX_EXTRAPOLATION_NANOS = 100_000_000;

  private static final double LATE_PRICE_SECONDS = 0.6;
  // The slowest snapshots may be this late, because so brief an extrapolation cannot be seen.
  private static final double TOLERANCE_SECONDS = 0.001;
  private static final double MIN_MARGIN_SECONDS = 0.003;
  // When one loss makes several snapshots undecodable, extra delay shortens each extrapolation.
  private static final double UNDECODABLE_MARGIN_SECONDS = 0.004;
  private static final long UNDECODABLE_MEMORY_SECONDS = 30;
  private static final double JUMP_SECONDS = 0.1;
  // Time lost while snapshots were out is made up at under double speed, unless it is this much.
  private static final double MAX_BACKLOG_SECONDS = 1;
  private static final double CATCH_UP_SPEED = 0.8;
  private static final double CATCH_UP_EASING_SECONDS = 0.05;

  private final int tickRate;
  private final int ticksPerSnapshot;
  private final DelayEstimator transits = new DelayEstimator(LATE_PRICE_SECONDS);
  private final GapEstimator gaps = new GapEstimator();
  private long originNanos;
  private long originTick;
  private long newestTick;
  private long undecodableUntilTick = Long.MIN_VALUE;
  private double frameStartSeconds;
  private double lagSeconds;
  private double tick;
  private boolean skipped;

  public ViewClock(int tickRate, int ticksPerSnapshot) {
    this.tickRate = tickRate;
    this.ticksPerSnapshot = ticksPerSnapshot;
  }

  /** Takes each usable snapshot, in order of arrival. The first starts the clock. */
  public void snapshot(long tick, long arrivalNanos) {
    boolean first = !isStarted();
    if (first) {
      originNanos = arrivalNanos;
      originTick = tick;
      newestTick = tick;
    }
    newestTick = Math.max(newestTick, tick);
    double arrivalSeconds = seconds(arrivalNanos);
    double transitSeconds = arrivalSeconds - (double) (tick - originTick) / tickRate;
    transits.add(transitSeconds, arrivalSeconds);
    countArrival(tick);
    if (first) {
      lagSeconds = targetSeconds();
      this.tick = tick - lagSeconds * tickRate;
    }
  }

  /**
   * Takes a snapshot that arrived but lacked its baseline. It does not count as a gap, or the
   * server's choice of baselines would lengthen the interpolation delay.
   */
  public void undecodable(long tick) {
    if (isStarted()) {
      countArrival(tick);
      undecodableUntilTick = tick + UNDECODABLE_MEMORY_SECONDS * tickRate;
    }
  }

  /** Moves the clock to this frame. */
  public void advance(long nowNanos) {
    if (!isStarted()) {
      return;
    }
    double elapsedSeconds = Math.max(0, seconds(nowNanos) - frameStartSeconds);
    frameStartSeconds += elapsedSeconds;
    double errorSeconds = targetSeconds() - lagSeconds;
    boolean jumps = Math.abs(errorSeconds) > JUMP_SECONDS;
    double slewSeconds = jumps ? 0 : Slew.stepSeconds(errorSeconds, elapsedSeconds);
    lagSeconds += jumps ? errorSeconds : slewSeconds;
    double wanted = originTick + (frameStartSeconds - lagSeconds) * tickRate;
    double backlogSeconds = (wanted - tick) / tickRate - (elapsedSeconds - slewSeconds);
    if (backlogSeconds > 0 && backlogSeconds < MAX_BACKLOG_SECONDS) {
      wanted -= (backlogSeconds - catchUpSeconds(backlogSeconds, elapsedSeconds)) * tickRate;
    }
    double limit = newestTick + MAX_EXTRAPOLATION_NANOS / 1e9 * tickRate;
    double next = Math.max(tick, Math.min(wanted, limit));
    skipped = (next - tick) / tickRate > 2 * elapsedSeconds + JUMP_SECONDS;
    tick = next;
  }

  public boolean isStarted() {
    return !transits.isEmpty();
  }

  /** Returns the moment to draw. It never runs backwards, and skips only after a long outage. */
  public double tick() {
    return tick;
  }

  /** Says whether the last frame gave up on making up lost time, and skipped it. */
  public boolean skipped() {
    return skipped;
  }

  public boolean isExtrapolating() {
    return tick > newestTick;
  }

  /** Returns how long after its median arrival a snapshot is drawn. */
  public double delayNanos() {
    double drawnLagSeconds = frameStartSeconds - (tick - (double) originTick) / tickRate;
    return isStarted() ? Math.max(0, drawnLagSeconds - transits.median()) * 1e9 : 0;
  }

  private static double catchUpSeconds(double backlogSeconds, double elapsedSeconds) {
    double eased = backlogSeconds * Math.min(1, elapsedSeconds / CATCH_UP_EASING_SECONDS);
    return Math.min(eased, CATCH_UP_SPEED * elapsedSeconds);
  }

  private void countArrival(long tick) {
    gaps.add(Math.floorDiv(tick, ticksPerSnapshot) - Math.floorDiv(originTick, ticksPerSnapshot));
  }

  private double targetSeconds() {
    double arrival =
        Math.max(
            transits.coveredDelay() - TOLERANCE_SECONDS, transits.median() + MIN_MARGIN_SECONDS);
    if (newestTick < undecodableUntilTick && gaps.bridgedSnapshots() == 0) {
      arrival += UNDECODABLE_MARGIN_SECONDS;
    }
    return arrival + (1.0 + gaps.bridgedSnapshots()) * ticksPerSnapshot / tickRate;
  }

  private double seconds(long nanos) {
    return (nanos - originNanos) / 1e9;
  }
}
