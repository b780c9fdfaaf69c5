package dev.netcode.compression;

import java.util.SplittableRandom;

/**
 * Picks the rows to learn from, so that the work in a period stays near a budget however many
 * entities there are. Work counts the lanes learned from. Learning a row costs several times as
 * much as coding it, so rows that are a small part of a client's traffic are sampled thinly.
 */
final class TrainingSampler {
  private static final int HURRIED_BUDGET = 6000;
  private static final int SETTLED_BUDGET = 500;
  private static final int SCANNED_LANES_PER_WORK = 64;
  private static final int MAX_STRIDE = 1 << 16;
  // About 25 moving entities at 30 snapshots a second. With fewer, headers outweigh them.
  private static final int HEAVY_TRAFFIC_WORK = 2000;
  private static final int LIGHT_TRAFFIC_STRIDE = 8;

  // Random gaps, since a fixed one could keep meeting the same entities.
  private final SplittableRandom random = new SplittableRandom(0);
  private int budget = HURRIED_BUDGET;
  private int stride = 1;
  private int rowsToSkip;
  private int work;
  private long offeredWork;

  boolean skips() {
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

  void took(int activeLanes, int lanes) {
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
    budget = Math.max(SETTLED_BUDGET, budget - budget / 16);
    double lightness = HEAVY_TRAFFIC_WORK / (1 + offeredWork * receiversPerRow);
    int leastStride = (int) Math.min(lightness, LIGHT_TRAFFIC_STRIDE);
    stride = Math.max(leastStride, (int) Math.min(1 + offeredWork / budget, MAX_STRIDE));
    rowsToSkip = Math.min(rowsToSkip, 2 * stride);
    work = 0;
    offeredWork = 0;
  }

  /** Raises the budget for a while, since there has just been something to learn. */
  void hurry() {
    budget = Math.min(2 * budget, HURRIED_BUDGET);
  }
}
