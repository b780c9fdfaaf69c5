package dev.netcode.compression;

import dev.netcode.bits.Bits;
import dev.netcode.bits.CodeInterval;

/** Counts how often resting lanes change, to choose the quiet ones and their chance of waking. */
final class QuietLaneCounter {
  private static final double QUIET_BELOW = 1 / 200.0;
  private static final double NOT_QUIET_ABOVE = 1 / 50.0;
  private static final int MIN_RESTS = 100;
  private static final int MEMORY_ROWS = 8192;
  private static final int MIN_CHANCE = 16;
  private static final int CERTAIN = 1 << CodeInterval.CHANCE_BITS;

  private final float[] rests;
  private final float[] changes;
  private double rowCount;

  // How many rows had a flag that says whether a lane woke, and in how many it was set.
  private double flagCount;
  private double wakeCount;

  QuietLaneCounter(int laneCount) {
    rests = new float[laneCount];
    changes = new float[laneCount];
  }

  void count(RowForecast row, long[] rows, int value) {
    for (int lane = 0; lane < rests.length; lane++) {
      if (row.rests(rows, lane)) {
        rests[lane]++;
        changes[lane] += rows[value + lane] == row.newest(rows, lane) ? 0 : 1;
      }
    }
    if (row.hasWakeFlag()) {
      flagCount++;
      wakeCount += row.wokenCount() > 0 ? 1 : 0;
    }
    if (++rowCount >= MEMORY_ROWS) {
      rowCount /= 2;
      flagCount /= 2;
      wakeCount /= 2;
      for (int lane = 0; lane < rests.length; lane++) {
        rests[lane] /= 2;
        changes[lane] /= 2;
      }
    }
  }

  /** Returns about how many bits a row would save with the choices that the counts suggest. */
  double savedBitsPerRow(Codebook book) {
    double wakeBits = Likelihood.flagBits(true, book.wakeChance);
    double saved = wakeCount * (wakeBits - Likelihood.flagBits(true, wakeChance(wakeCount)));
    saved +=
        (flagCount - wakeCount)
            * (Likelihood.flagBits(false, book.wakeChance)
                - Likelihood.flagBits(false, wakeChance(wakeCount)));
    for (int lane = 0; lane < rests.length; lane++) {
      if (book.quiet[lane] && !isQuiet(book, lane)) {
        saved += changes[lane] * (Bits.width(rests.length - 1) + 1);
      }
    }
    return saved / (rowCount + 1);
  }

  boolean[] quiet(Codebook book) {
    boolean[] quiet = new boolean[rests.length];
    for (int lane = 0; lane < quiet.length; lane++) {
      quiet[lane] = isQuiet(book, lane);
    }
    return quiet;
  }

  /** Returns the chance of waking if only these lanes are quiet, and adjusts the count to match. */
  int adopt(boolean[] quiet) {
    double quietChanges = 0;
    for (int lane = 0; lane < quiet.length; lane++) {
      quietChanges += quiet[lane] ? changes[lane] : 0;
    }
    wakeCount = Math.min(wakeCount, quietChanges);
    return wakeChance(wakeCount);
  }

  private int wakeChance(double wakes) {
    double chance = CERTAIN * (wakes + 1) / (flagCount + 2);
    return (int) Likelihood.clamp(chance, MIN_CHANCE, CERTAIN - MIN_CHANCE);
  }

  private boolean isQuiet(Codebook book, int lane) {
    if (rests[lane] < MIN_RESTS) {
      return book.quiet[lane];
    }
    return changes[lane] < rests[lane] * (book.quiet[lane] ? NOT_QUIET_ABOVE : QUIET_BELOW);
  }
}
