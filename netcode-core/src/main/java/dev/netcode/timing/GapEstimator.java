package dev.netcode.timing;

/**
 * Decides how many consecutive lost snapshots the interpolation delay should bridge, from how often
 * such gaps occur.
 */
final class GapEstimator {
  // Gaps of at least 1 and 2 snapshots are bridged once they occur this often per snapshot.
  private static final double[] BRIDGED_RATES = {0.005, 0.015};
  // Bridging stops at this share of that rate, so that chance does not swing the delay.
  private static final double RELEASE_SHARE = 0.4;
  private static final double MEMORY_SNAPSHOTS = 600;
  // A longer gap is an outage, which says nothing about the loss to come.
  private static final int MAX_GAP = 4;
  // A snapshot counts as lost only when this many later ones are due, since it may be reordered.
  private static final int REORDERING_DEPTH = 8;
  // A run without loss that is this many times the usual length means that the loss has ended.
  private static final double CONVINCING_RUNS = 7;
  private static final int SHORTEST_CONVINCING_RUN = 45;
  private static final double RUN_GAIN = 1.0 / 6;
  private static final int MAX_RUN = 200;

  private final double[] rates = new double[BRIDGED_RATES.length];
  private long newest;
  // Bit n is set if the snapshot n before the newest came.
  private long received = -1;
  private int gap;
  private int bridged;
  private long run;
  private double usualRun = MAX_RUN;

  /**
   * Takes the arrival of a snapshot. They are numbered one by one, from 0 for the first to come.
   */
  void add(long number) {
    if (number - newest > Long.SIZE) {
      newest = number - Long.SIZE;
    }
    for (; newest < number; newest++) {
      received <<= 1;
      count((received >>> REORDERING_DEPTH & 1) != 0);
    }
    if (newest - number < REORDERING_DEPTH) {
      received |= 1L << (newest - number);
    }
  }

  int bridgedSnapshots() {
    return bridged;
  }

  private void count(boolean came) {
    if (!came) {
      gap = Math.min(gap + 1, MAX_GAP + 1);
      return;
    }
    boolean lossEnded = hasLossEnded();
    int wanted = 0;
    for (int index = 0; index < rates.length; index++) {
      double seen = gap > index && gap <= MAX_GAP ? 1 : 0;
      rates[index] += (seen - rates[index]) / MEMORY_SNAPSHOTS;
      if (lossEnded) {
        rates[index] = Math.min(rates[index], BRIDGED_RATES[index] * RELEASE_SHARE);
      }
      if (rates[index] > BRIDGED_RATES[index] * (bridged > index ? RELEASE_SHARE : 1)) {
        wanted = index + 1;
      }
    }
    bridged = wanted;
    gap = 0;
  }

  /**
   * Counts a snapshot that came, and says whether the run without loss is long enough to lower the
   * rates at once. They would otherwise take a minute to decay.
   */
  private boolean hasLossEnded() {
    if (gap > 0) {
      usualRun += ((double) Math.min(run, MAX_RUN) - usualRun) * RUN_GAIN;
      run = 0;
    }
    run++;
    return (double) run > Math.max(SHORTEST_CONVINCING_RUN, CONVINCING_RUNS * usualRun);
  }
}
