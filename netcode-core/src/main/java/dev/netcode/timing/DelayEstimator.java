package dev.netcode.timing;

import java.util.Arrays;

/**
 * Chooses how long to wait for packets, from their recent delays. All values are in seconds. A
 * delay is a difference between two clocks, so it may hold any constant and may drift.
 *
 * <p>The answer is the floor (the smallest recent delay) plus the allowance that minimizes {@code
 * allowance + price * share of delays above it}. Unlike a quantile, this covers a rare delay that
 * is cheap to cover and gives up on a spike, however many packets were caught in it.
 */
final class DelayEstimator {
  private static final double WINDOW_SECONDS = 4;
  private static final double FLOOR_WINDOW_SECONDS = 0.6;
  // The largest allowance that a sample can still justify as it leaves the window.
  private static final double LAST_ALLOWANCE_SECONDS = 0.02;
  private static final double MAX_ALLOWANCE_SECONDS =
      LAST_ALLOWANCE_SECONDS + Slew.MAX_SPEED_CHANGE * WINDOW_SECONDS;
  // A silence ages the samples by no more than this. Otherwise the first packet after an outage,
  // which is late, would be the only sample.
  private static final double MAX_AGE_STEP_SECONDS = 0.12;
  private static final double MAX_DRIFT = 0.005;
  private static final double BIN_SECONDS = 0.00025;
  private static final int BINS = (int) (MAX_ALLOWANCE_SECONDS / BIN_SECONDS);
  private static final int CAPACITY = 512;
  private static final int FEW_SAMPLES = 32;
  private static final double REVIEW_SECONDS = 0.09;

  private final double priceSeconds;
  private final double[] delays = new double[CAPACITY];
  private final double[] floors = new double[CAPACITY];
  private final double[] times = new double[CAPACITY];
  // Counts the samples by their height above their floor.
  private final int[] histogram = new int[BINS + 1];
  private int newest;
  private int count;
  // How many samples lie in the floor's window, and how far back the least of them is.
  private int recent;
  private int leastBack;
  private double time;
  private double chosenTime;
  private double lastSampleSeconds;
  private double floor;
  private double driftLag;
  private double median;
  private double allowance;

  /**
   * The price is how much extra waiting it would be worth to make every packet on time rather than
   * late.
   */
  DelayEstimator(double priceSeconds) {
    this.priceSeconds = priceSeconds;
  }

  void clear() {
    count = 0;
    recent = 0;
    Arrays.fill(histogram, 0);
  }

  boolean isEmpty() {
    return count == 0;
  }

  void add(double delay, double nowSeconds) {
    time += Math.max(0, Math.min(nowSeconds - lastSampleSeconds, MAX_AGE_STEP_SECONDS));
    lastSampleSeconds = nowSeconds;
    while (count == CAPACITY || (count > 0 && time - times[slot(count - 1)] > WINDOW_SECONDS)) {
      histogram[bin(slot(--count))]--;
    }
    newest = (newest + 1) % CAPACITY;
    count++;
    delays[newest] = delay;
    times[newest] = time;
    findFloor();
    // Choosing is costly. A delay within a small allowance can only lower it, which can wait.
    boolean steady = count >= FEW_SAMPLES && allowance <= LAST_ALLOWANCE_SECONDS;
    if (!steady || delay > floor + allowance || time - chosenTime >= REVIEW_SECONDS) {
      chosenTime = time;
      chooseAllowance();
    }
  }

  double floor() {
    return floor;
  }

  double median() {
    return floor + driftLag + median;
  }

  /** Returns the delay that is worth waiting for. */
  double coveredDelay() {
    return floor + driftLag + allowance;
  }

  private int slot(int back) {
    return (newest - back) & (CAPACITY - 1);
  }

  /**
   * Updates the floor, and gives each sample the highest floor of any window that it lies in. Drift
   * and lasting steps then move only the floor, and are not mistaken for jitter.
   */
  private void findFloor() {
    recent = Math.min(recent + 1, count);
    while (time - times[slot(recent - 1)] >= FLOOR_WINDOW_SECONDS) {
      recent--;
    }
    double previous = floor;
    if (recent == 1 || delays[newest] <= previous) {
      leastBack = 0;
    } else if (++leastBack >= recent) {
      leastBack = 0;
      for (int back = 1; back < recent; back++) {
        leastBack = delays[slot(back)] < delays[slot(leastBack)] ? back : leastBack;
      }
    }
    floor = delays[slot(leastBack)];
    floors[newest] = floor;
    histogram[bin(newest)]++;
    // The recent samples already have the previous floor or a higher one, so only a rise matters.
    for (int back = 1; floor > previous && back < recent; back++) {
      int slot = slot(back);
      histogram[bin(slot)]--;
      floors[slot] = Math.max(floors[slot], floor);
      histogram[bin(slot)]++;
    }
    // While delays drift up, the smallest recent one is the oldest, and so is out of date.
    double drift = (floor - floors[slot(count - 1)]) / WINDOW_SECONDS;
    driftLag = Math.max(0, Math.min(drift, MAX_DRIFT)) * FLOOR_WINDOW_SECONDS;
  }

  private int bin(int slot) {
    return (int) Math.min((delays[slot] - floors[slot]) / BIN_SECONDS + 0.5, BINS);
  }

  private void chooseAllowance() {
    double samplePrice = priceSeconds / count;
    double leastCost = Double.POSITIVE_INFINITY;
    int above = count;
    // The last bin holds the delays that are never covered.
    for (int bin = 0; bin < BINS && above > 0 && bin * BIN_SECONDS <= leastCost; bin++) {
      double height = bin * BIN_SECONDS;
      if (2 * above > count) {
        median = height;
      }
      above -= histogram[bin];
      double cost = height + samplePrice * above;
      if (cost < leastCost) {
        leastCost = cost;
        allowance = height;
      }
    }
    allowance = fadedAllowance();
    median = Math.min(median, allowance);
  }

  /**
   * Lets the allowance fall as the delays that called for it age, at the pace at which a clock can
   * slew. The clock is then back to normal when they leave the window, and never has to jump back.
   */
  private double fadedAllowance() {
    double justified = LAST_ALLOWANCE_SECONDS;
    for (int back = 0; back < count && justified < allowance; back++) {
      int slot = slot(back);
      double limit = MAX_ALLOWANCE_SECONDS - Slew.MAX_SPEED_CHANGE * (time - times[slot]);
      justified = Math.max(justified, Math.min(delays[slot] - floors[slot], limit));
    }
    return Math.min(allowance, justified);
  }
}
