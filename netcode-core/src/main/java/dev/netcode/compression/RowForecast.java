package dev.netcode.compression;

import dev.netcode.bits.CodeInterval;
import dev.netcode.schema.Lane;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts the lanes of the row in hand. A lane that the codebook calls quiet is asleep while its two
 * newest baselines agree, and then costs one comparison. The others are active and get a forecast.
 */
final class RowForecast {
  private static final int EVEN_CHANCE = 1 << (CodeInterval.CHANCE_BITS - 1);

  final LaneForecast[] lanes;
  final ForecastHorizon horizon = new ForecastHorizon();

  /** Indexes of the active lanes, rising. */
  private final int[] active;

  int activeCount;

  /** Indexes of the sleeping lanes that have changed, rising. */
  private final int[] woken;

  int wokenCount;

  private final long[] blank;

  /** Whether the baselines are in the caller's rows. Without any, a blank row stands in. */
  private boolean based;

  private int newest;
  private int second;

  RowForecast(List<Lane> schema) {
    lanes = new LaneForecast[schema.size()];
    Arrays.setAll(lanes, index -> new LaneForecast(index, schema.get(index)));
    active = new int[lanes.length];
    woken = new int[lanes.length];
    blank = new long[lanes.length];
  }

  /** Starts a row, and returns whether it is idle: no lane differs in the two newest baselines. */
  boolean start(long[] rows, int[] baselines, int ages) {
    horizon.set(ages);
    based = ages != 0;
    newest = based ? baselines[0] : 0;
    second = horizon.count > 1 ? baselines[1] : newest;
    return !based || equalsNewest(rows, second);
  }

  boolean equalsNewest(long[] rows, int row) {
    long[] history = history(rows);
    for (int lane = 0; lane < lanes.length; lane++) {
      if (rows[row + lane] != history[newest + lane]) {
        return false;
      }
    }
    return true;
  }

  void copyNewest(long[] rows, long[] target) {
    System.arraycopy(history(rows), newest, target, 0, lanes.length);
  }

  long newest(long[] rows, int lane) {
    return history(rows)[newest + lane];
  }

  boolean rests(long[] rows, int lane) {
    return newest(rows, lane) == history(rows)[second + lane];
  }

  /** Finds the active lanes and forecasts them. */
  void look(Codebook book, long[] rows, int[] baselines) {
    long[] history = history(rows);
    int third = horizon.count > 2 ? baselines[2] : second;
    int fourth = horizon.count > 3 ? baselines[3] : third;
    boolean[] quiet = book.quiet;
    int[][] models = book.models(horizon.group);
    int count = 0;
    for (int index = 0; index < quiet.length; index++) {
      long value0 = history[newest + index];
      long value1 = history[second + index];
      if (!quiet[index] || value0 != value1) {
        LaneForecast lane = lanes[index];
        lane.look(value0, value1, history[third + index], history[fourth + index], horizon);
        active[count++] = index;
      }
    }
    activeCount = count;
    // Two short loops let a processor work on several lanes at once, where one long one does not.
    for (int rank = 0; rank < count; rank++) {
      LaneForecast lane = active(rank);
      lane.weigh(models[lane.index * LaneModel.REGIMES + lane.regime]);
    }
  }

  /** Finds how each lane has changed in the row at {@code value}. */
  void compare(long[] rows, int value) {
    long[] history = history(rows);
    wokenCount = 0;
    int index = 0;
    for (int rank = 0; rank <= activeCount; rank++, index++) {
      for (int end = rank < activeCount ? active[rank] : lanes.length; index < end; index++) {
        if (rows[value + index] != history[newest + index]) {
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
    lanes[index].restAt(newest(rows, index));
    return lanes[index];
  }

  LaneForecast active(int rank) {
    return lanes[active[rank]];
  }

  LaneForecast woken(int rank) {
    return lanes[woken[rank]];
  }

  /** Whether the row says if any lane woke. With none asleep or none active, that is known. */
  boolean hasWakeFlag() {
    return activeCount > 0 && activeCount < lanes.length;
  }

  int wakeChance(Codebook book) {
    return horizon.count > 1 ? book.wakeChance : EVEN_CHANCE;
  }

  /** Returns 1 if there is an active lane of this rank and it did not change, else 0. */
  int repeatAt(int rank) {
    return rank >= 0 && rank < activeCount ? active(rank).repeat : 0;
  }

  int repeatsAround(int rank) {
    return repeatAt(rank - 1) + repeatAt(rank + 1);
  }

  private long[] history(long[] rows) {
    return based ? rows : blank;
  }
}
