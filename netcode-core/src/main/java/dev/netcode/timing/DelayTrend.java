package dev.netcode.timing;

/**
 * Measures the level of the last few delays and how fast they rise, well before the floor of a
 * {@link DelayEstimator} moves. All values are in seconds.
 *
 * <p>It looks only at the least delay of each run of samples, so a stray packet changes nothing.
 */
final class DelayTrend {
  private static final int SHORT_RUN = 3;
  private static final int LONG_RUN = 8;
  private static final int CAPACITY = 32;
  // Packets that a spike held up arrive together, so their delays fall as fast as time passes.
  private static final double DRAINING_SLOPE = -0.25;
  // A slower rise is ignored, because a clock follows it by slewing.
  private static final double MIN_SLOPE = 0.015;
  private static final double MAX_SLOPE = 0.25;

  private final double[] delays = new double[CAPACITY];
  private final double[] sendTimes = new double[CAPACITY];
  private int newest;
  private int count;
  private double level = Double.NEGATIVE_INFINITY;
  private double slope;

  void clear() {
    count = 0;
    level = Double.NEGATIVE_INFINITY;
    slope = 0;
  }

  void add(double delay, double sentSeconds) {
    newest = (newest + 1) % CAPACITY;
    count = Math.min(count + 1, CAPACITY);
    delays[newest] = delay;
    sendTimes[newest] = sentSeconds;
    boolean holds =
        count >= SHORT_RUN && slopeBetween(slot(SHORT_RUN - 1), newest) > DRAINING_SLOPE;
    level = holds ? delays[least(0, SHORT_RUN)] : Double.NEGATIVE_INFINITY;
    // Short runs show a steep climb soon, and long ones show a gentle climb through jitter.
    double climb = Math.max(climbOver(SHORT_RUN), climbOver(LONG_RUN));
    slope = climb < MIN_SLOPE ? 0 : Math.min(climb, MAX_SLOPE);
  }

  /** Returns the delay that the last few samples all reached, or minus infinity if they fall. */
  double level() {
    return level;
  }

  /** Returns the seconds of delay that each second adds, or zero unless the delay keeps rising. */
  double slope() {
    return slope;
  }

  /**
   * Returns the lesser of two consecutive slopes, so that a single step does not count as a trend.
   */
  private double climbOver(int run) {
    if (count < 3 * run) {
      return 0;
    }
    int middle = least(run, run);
    return Math.min(slopeBetween(least(2 * run, run), middle), slopeBetween(middle, least(0, run)));
  }

  private double slopeBetween(int from, int to) {
    double seconds = sendTimes[to] - sendTimes[from];
    return seconds > 0 ? (delays[to] - delays[from]) / seconds : Double.NEGATIVE_INFINITY;
  }

  private int least(int firstBack, int run) {
    int least = slot(firstBack);
    for (int back = firstBack + 1; back < firstBack + run; back++) {
      least = delays[slot(back)] < delays[least] ? slot(back) : least;
    }
    return least;
  }

  private int slot(int back) {
    return (newest - back) & (CAPACITY - 1);
  }
}
