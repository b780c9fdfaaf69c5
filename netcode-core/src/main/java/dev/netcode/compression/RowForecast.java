package dev.netcode.compression;

import dev.netcode.bits.CodeInterval;
import dev.netcode.schema.Lane;
import java.util.Arrays;
import java.util.List;

/**
 * The forecasts for the row being coded. It sorts the lanes into active ones, which each get a
 * {@link LaneForecast}, and sleeping ones, which cost only a comparison.
 */
final class RowForecast {
  private static final int EVEN_CHANCE = 1 << (CodeInterval.CHANCE_BITS - 1);

  final LaneForecast[] lanes;
  final ForecastHorizon horizon = new ForecastHorizon();

  /** Indexes of the active lanes, rising. */
  private final int[] active;

  private int activeCount;

  /** For each active lane, the chances that it changes if the one before it did, and if not. */
  final int[] chances;

  /** Indexes of the sleeping lanes that have changed, rising. */
  private final int[] woken;

  private int wokenCount;

  private final long[] blank;
  private final Trend trend = new Trend();

  /** Without a baseline, the blank row serves as one. */
  private boolean hasBaseline;

  private long skipped;
  private int newest;
  private int second;
  private int third;
  private int fourth;

  RowForecast(List<Lane> schema) {
    lanes = new LaneForecast[schema.size()];
    Arrays.setAll(lanes, index -> new LaneForecast(index, schema.get(index)));
    active = new int[lanes.length];
    chances = new int[2 * lanes.length];
    woken = new int[lanes.length];
    blank = new long[lanes.length];
  }

  /**
   * Starts a row, and returns whether its two newest baselines are equal, or it has fewer.
   *
   * @param skippedLanes a bit for each lane that is coded elsewhere, and plays no part here
   */
  boolean start(long[] rows, int[] baselines, int ages, long skippedLanes) {
    skipped = skippedLanes;
    horizon.set(ages);
    hasBaseline = ages != 0;
    newest = hasBaseline ? baselines[0] : 0;
    second = horizon.count > 1 ? baselines[1] : newest;
    return !hasBaseline || equalsNewest(rows, second);
  }

  boolean equalsNewest(long[] rows, int row) {
    long[] history = history(rows);
    for (int lane = 0; lane < lanes.length; lane++) {
      if (rows[row + lane] != history[newest + lane] && !isSkipped(lane)) {
        return false;
      }
    }
    return true;
  }

  void copyNewest(long[] rows, long[] target) {
    long[] history = history(rows);
    // Rows are short, and a loop is quicker than the call of a copy.
    for (int lane = 0; lane < lanes.length; lane++) {
      target[lane] = history[newest + lane];
    }
  }

  long newest(long[] rows, int lane) {
    return history(rows)[newest + lane];
  }

  /** Says whether a lane is equal in the two newest baselines. */
  boolean rests(long[] rows, int lane) {
    return newest(rows, lane) == history(rows)[second + lane];
  }

  /** Finds the active lanes and forecasts them. */
  void forecast(Codebook book, long[] rows, int[] baselines) {
    long[] history = history(rows);
    third = horizon.count > 2 ? baselines[2] : second;
    fourth = horizon.count > 3 ? baselines[3] : third;
    boolean[] quiet = book.quiet;
    int[][] models = book.models(horizon.group);
    int count = 0;
    for (int index = 0; index < quiet.length; index++) {
      long value0 = history[newest + index];
      long value1 = history[second + index];
      if ((!quiet[index] || value0 != value1) && !isSkipped(index)) {
        LaneForecast lane = lanes[index];
        lane.forecast(
            value0,
            value1,
            history[third + index],
            history[fourth + index],
            horizon,
            models,
            trend);
        chances[2 * count] = lane.changeChance(0);
        chances[2 * count + 1] = lane.changeChance(1);
        active[count++] = index;
      }
    }
    activeCount = count;
    wokenCount = 0;
  }

  /** Finds how each lane has changed in the row at {@code value}. */
  void compare(long[] rows, int value) {
    long[] history = history(rows);
    int index = 0;
    for (int rank = 0; rank <= activeCount; rank++, index++) {
      for (int end = rank < activeCount ? active[rank] : lanes.length; index < end; index++) {
        if (rows[value + index] != history[newest + index] && !isSkipped(index)) {
          wake(rows, index).compare(rows[value + index]);
        }
      }
      if (rank < activeCount) {
        lanes[index].compare(rows[value + index]);
      }
    }
  }

  LaneForecast wake(long[] rows, int index) {
    woken[wokenCount++] = index;
    lanes[index].setBaseline(newest(rows, index));
    return lanes[index];
  }

  int activeCount() {
    return activeCount;
  }

  int wokenCount() {
    return wokenCount;
  }

  LaneForecast active(int rank) {
    return lanes[active[rank]];
  }

  LaneForecast woken(int rank) {
    return lanes[woken[rank]];
  }

  /**
   * Says whether the row needs a flag for whether any lane woke. With no lane asleep none did, and
   * with no lane active one must have.
   */
  boolean hasWakeFlag() {
    return activeCount > 0 && activeCount < lanes.length - Long.bitCount(skipped);
  }

  int wakeChance(Codebook book) {
    return horizon.count > 1 ? book.wakeChance : EVEN_CHANCE;
  }

  /** Returns 1 if there is an active lane of this rank and it did not change, else 0. */
  int repeatAt(int rank) {
    return rank >= 0 && rank < activeCount ? active(rank).repeat() : 0;
  }

  /** Returns the trend from which an active lane was forecast. */
  Trend trendOf(LaneForecast lane, long[] rows) {
    long[] history = history(rows);
    int index = lane.index;
    lane.measure(
        history[newest + index],
        history[second + index],
        history[third + index],
        history[fourth + index],
        horizon,
        trend);
    return trend;
  }

  private boolean isSkipped(int lane) {
    return (skipped >>> lane & 1) != 0 && lane < Long.SIZE;
  }

  private long[] history(long[] rows) {
    return hasBaseline ? rows : blank;
  }
}
