package dev.netcode.timing;

/** Decides how many missing snapshots in a row are frequent enough to be worth buffering for. */
final class GapEstimator {
  // Per snapshot, the rate of gaps at least 1 and 2 long at which bridging them starts.
  private static final double[] BRIDGED_RATES = {0.005, 0.015};
  // Bridging stops at this share of that rate, so that chance does not swing the delay.
  private static final double RELEASE_SHARE = 0.4;
  private static final double MEMORY_SNAPSHOTS = 600;
  // A longer gap is an outage, which says nothing about the loss to come.
  private static final int MAX_GAP = 4;
  // A snapshot is judged this many later, so that one that was only overtaken is not missing.
  private static final int PATIENCE = 8;
  // A run without loss that is this many times longer than those before it is no luck.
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
      judge((received >>> PATIENCE & 1) != 0);
    }
    if (newest - number < PATIENCE) {
      received |= 1L << (newest - number);
    }
  }

  int bridgedSnapshots() {
    return bridged;
  }

  private void judge(boolean came) {
    if (!came) {
      gap = Math.min(gap + 1, MAX_GAP + 1);
      return;
    }
    boolean lossEnded = endsSpellOfLoss();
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

  /** Counts a snapshot that came. The rates alone would remember a bad spell for a minute. */
  private boolean endsSpellOfLoss() {
    if (gap > 0) {
      usualRun += ((double) Math.min(run, MAX_RUN) - usualRun) * RUN_GAIN;
      run = 0;
    }
    run++;
    return (double) run > Math.max(SHORTEST_CONVINCING_RUN, CONVINCING_RUNS * usualRun);
  }
}
