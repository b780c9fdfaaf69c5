package dev.netcode.timing;

import java.util.Arrays;

/**
 * Chooses how long to wait for packets, from their recent delays. All values are in seconds. A
 * delay is a difference between two clocks, so it may hold any constant and may drift.
 *
 * <p>The answer is the floor (the least recent delay) plus the allowance that minimizes {@code
 * allowance + price * share of delays above it}. Unlike a quantile, this covers a rare delay that
 * is cheap to cover and gives up on a spike, however many packets were caught in it.
 */
final class DelayEstimator {
  private static final double WINDOW_SECONDS = 4;
  private static final double FLOOR_WINDOW_SECONDS = 0.6;
  // What a sample can still justify as it leaves the window.
  private static final double LAST_ALLOWANCE_SECONDS = 0.02;
  private static final double MAX_ALLOWANCE_SECONDS =
      LAST_ALLOWANCE_SECONDS + Slew.MAX_SPEED_CHANGE * WINDOW_SECONDS;
  // Silence hardly ages the samples, or the first stale packet after an outage would stand alone.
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
  private final int[] histogram = new int[BINS + 1];
  private int newest;
  private int count;
  private double time;
  private double chosenTime;
  private double lastSampleSeconds;
  private double floor;
  private double driftLag;
  private double median;
  private double allowance;

  /** The price is the wait that it would be worth to turn every packet from late to on time. */
  DelayEstimator(double priceSeconds) {
    this.priceSeconds = priceSeconds;
  }

  void clear() {
    count = 0;
  }

  boolean isEmpty() {
    return count == 0;
  }

  void add(double delay, double nowSeconds) {
    time += Math.max(0, Math.min(nowSeconds - lastSampleSeconds, MAX_AGE_STEP_SECONDS));
    lastSampleSeconds = nowSeconds;
    newest = (newest + 1) % CAPACITY;
    count = Math.min(count + 1, CAPACITY);
    delays[newest] = delay;
    times[newest] = time;
    while (time - times[slot(count - 1)] > WINDOW_SECONDS) {
      count--;
    }
    findFloor();
    // A covered delay can only lower a small allowance, which is in no hurry and costly to work
    // out.
    boolean steady = count >= FEW_SAMPLES && allowance <= LAST_ALLOWANCE_SECONDS;
    if (!steady || delay > floor + allowance || time - chosenTime >= REVIEW_SECONDS) {
      chosenTime = time;
      chooseAllowance(fillHistogram());
    }
  }

  double floor() {
    return floor;
  }

  double median() {
    return floor + driftLag + median;
  }

  /** Returns the delay that is worth waiting for. */
  double cover() {
    return floor + driftLag + allowance;
  }

  private int slot(int back) {
    return (newest - back) & (CAPACITY - 1);
  }

  /**
   * Gives each sample the highest floor of any stretch that it lies in. Drift and lasting steps
   * then move the floor alone, and are not mistaken for spread.
   */
  private void findFloor() {
    floor = delays[newest];
    int recent = 1;
    for (; recent < count && time - times[slot(recent)] < FLOOR_WINDOW_SECONDS; recent++) {
      floor = Math.min(floor, delays[slot(recent)]);
    }
    floors[newest] = floor;
    for (int back = 1; back < recent; back++) {
      floors[slot(back)] = Math.max(floors[slot(back)], floor);
    }
    // While delays drift up, the least recent one is the oldest, and so is out of date.
    double drift = (floor - floors[slot(count - 1)]) / WINDOW_SECONDS;
    driftLag = Math.max(0, Math.min(drift, MAX_DRIFT)) * FLOOR_WINDOW_SECONDS;
  }

  /** Counts the samples by their height above their floor, and returns the highest bin used. */
  private int fillHistogram() {
    int highest = 0;
    for (int back = 0; back < count; back++) {
      int slot = slot(back);
      int bin = (int) Math.min((delays[slot] - floors[slot]) / BIN_SECONDS + 0.5, BINS);
      histogram[bin]++;
      highest = Math.max(highest, bin);
    }
    return highest;
  }

  private void chooseAllowance(int highestBin) {
    double samplePrice = priceSeconds / count;
    double leastCost = Double.POSITIVE_INFINITY;
    int above = count;
    // The last bin holds the delays that are never covered.
    for (int bin = 0; bin <= Math.min(highestBin, BINS - 1); bin++) {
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
    Arrays.fill(histogram, 0, highestBin + 1, 0);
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
