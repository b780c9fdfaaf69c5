package dev.netcode.compression;

import java.util.SplittableRandom;

/**
 * Picks the rows to learn from, so that the work in a period stays near a budget however many
 * entities there are. Work counts the lanes learned from. Learning a row costs several times as
 * much as coding it, so rows that are a small part of a client's traffic are sampled thinly.
 */
final class TrainingSampler {
  private static final int MAX_BUDGET = 6000;
  private static final int MIN_BUDGET = 500;
  private static final int SCANNED_LANES_PER_WORK = 64;
  private static final int MAX_STRIDE = 1 << 16;
  // This is about 25 moving entities at 30 snapshots a second. With fewer, the packet headers cost
  // more than the rows.
  private static final int HEAVY_TRAFFIC_WORK = 2000;
  private static final int LIGHT_TRAFFIC_STRIDE = 8;

  // The gaps are random, because a fixed gap could keep picking the same entities.
  private final SplittableRandom random = new SplittableRandom(0);
  private int budget = MAX_BUDGET;
  private int stride = 1;
  private int rowsToSkip;
  private int work;
  private long offeredWork;

  boolean skipsRow() {
    if (rowsToSkip == 0) {
      return false;
    }
    rowsToSkip--;
    return true;
  }

  /** Returns how many rows a sample stands for. */
  int stride() {
    return stride;
  }

  void countSample(int activeLanes, int lanes) {
    int rowWork = 1 + activeLanes + lanes / SCANNED_LANES_PER_WORK;
    offeredWork += (long) rowWork * stride;
    work += rowWork;
    if (work > budget) {
      work = budget / 2;
      stride = Math.min(2 * stride, MAX_STRIDE);
    }
    rowsToSkip = random.nextInt(2 * stride - 1);
  }

  void endPeriod(double receiversPerRow) {
    budget = Math.max(MIN_BUDGET, budget - budget / 16);
    double lightness = HEAVY_TRAFFIC_WORK / (1 + offeredWork * receiversPerRow);
    int leastStride = (int) Math.min(lightness, LIGHT_TRAFFIC_STRIDE);
    stride = Math.max(leastStride, (int) Math.min(1 + offeredWork / budget, MAX_STRIDE));
    rowsToSkip = Math.min(rowsToSkip, 2 * stride);
    work = 0;
    offeredWork = 0;
  }

  /** Raises the budget for a while, since there has just been something to learn. */
  void raiseBudget() {
    budget = Math.min(2 * budget, MAX_BUDGET);
  }
}
