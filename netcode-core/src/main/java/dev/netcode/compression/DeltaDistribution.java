package dev.netcode.compression;

import dev.netcode.bits.ArithmeticDecoder;
import dev.netcode.bits.ArithmeticEncoder;
import dev.netcode.bits.CodeInterval;
import java.util.stream.IntStream;

/**
 * The probability distribution of one lane's change, given that it is not zero. Since zero cannot
 * occur, positive changes are moved down by one, which is called closing the gap. The closed
 * changes are cut into cells of 2^{@link #shift} values, numbered from the expected change, the
 * origin. The outermost cell on each side stands for everything beyond it.
 */
final class DeltaDistribution {
  private static final int LEVEL_BITS = 3;
  private static final int LEVELS_PER_OCTAVE = 1 << LEVEL_BITS;
  private static final int LEVELS_BELOW_ONE = 3 * LEVELS_PER_OCTAVE;
  private static final int UNSHIFTED_OCTAVES = 7;
  private static final int ONE = 1 << ErrorDistribution.FRACTION_BITS;
  private static final int WHOLE_CELL = 1 << LaneModel.WEIGHT_BITS;

  /** Scales from 1/8 to 16 cells. With their limits, every cell keeps a share above 2^-22. */
  private static final Scale[] SCALES =
      IntStream.range(0, UNSHIFTED_OCTAVES * LEVELS_PER_OCTAVE)
          .map(level -> level - LEVELS_BELOW_ONE)
          .mapToDouble(steps -> PortableMath.octaves(steps, LEVELS_PER_OCTAVE))
          .mapToObj(cells -> new Scale((float) cells, (int) (ONE / cells), 4 + (int) (48 * cells)))
          .toArray(Scale[]::new);

  private int shift;

  // The spread of the distribution, in cells.
  private float scale;

  private long origin;
  private int center;
  private int limit;

  // The error at the middle of cell 0 and its rise per cell, in fixed point.
  private int firstError;
  private int cellError;

  /**
   * Centres and scales the distribution for a lane's forecast. The other methods then refer to it.
   */
  void fitTo(LaneForecast lane, int repeats, int surprise) {
    origin = lane.closedMean() >> LaneModel.WEIGHT_BITS;
    int level = (int) (lane.logScale(repeats, surprise) >> (PortableMath.SUM_BITS - LEVEL_BITS));
    level = Math.max(0, Math.min(level + LEVELS_BELOW_ONE, (lane.bits + 1) << LEVEL_BITS));
    shift = Math.max(0, (level >> LEVEL_BITS) - (UNSHIFTED_OCTAVES - 1));
    Scale chosen = SCALES[level - (shift << LEVEL_BITS)];
    center = shift == 0 ? (int) lane.closedMean() & (WHOLE_CELL - 1) : -WHOLE_CELL / 2;
    scale = chosen.cells;
    limit = chosen.limit;
    cellError = chosen.cellError;
    firstError = -center * (cellError >> LaneModel.WEIGHT_BITS);
  }

  /** Returns how far a change lies from the origin, the short way round the lane's width. */
  long offsetOf(LaneForecast lane) {
    long nearest = origin + lane.wrap(lane.change() - origin);
    return nearest - (~nearest >>> 63) - origin;
  }

  int cellOf(long offset) {
    return (int) Math.max(-limit, Math.min(offset >> shift, limit));
  }

  /** Returns the lowest closed change in a cell. */
  long startOf(int cell) {
    return origin + ((long) cell << shift);
  }

  /** Turns a closed change back into the real one. */
  static long reopen(long closed) {
    return closed + (~closed >>> 63);
  }

  int shift() {
    return shift;
  }

  float scale() {
    return scale;
  }

  boolean isOutermost(int cell) {
    return Math.abs(cell) == limit;
  }

  /** Returns how many scales a place, in cells, lies from the expected change. */
  double error(double place) {
    return (place - (double) center / WHOLE_CELL) / scale;
  }

  /** Folds a cell into the row's running measure of how wrong the forecasts have been. */
  int surpriseAfter(int surprise, int cell) {
    return surprise
        - (surprise >> 2)
        + PortableMath.logSize(middle(cell), ErrorDistribution.FRACTION_BITS);
  }

  /** Estimates all the bits that an active lane takes. It may fit the distribution to that lane. */
  double laneBits(LaneForecast lane, int afterRepeat, int repeats, int surprise) {
    double flag = PortableMath.probability(lane.changed(), lane.changeChance(afterRepeat));
    if (!lane.hasCell()) {
      return PortableMath.bits(flag) + (lane.changed() ? lane.literalBits() : 0);
    }
    fitTo(lane, repeats, surprise);
    int cell = cellOf(offsetOf(lane));
    return isOutermost(cell)
        ? PortableMath.bits(flag * ErrorDistribution.shareBelow(-Math.abs(error(cell))))
            + lane.literalBits()
        : PortableMath.bits(flag * share(cell)) + shift;
  }

  double share(int cell) {
    return ErrorDistribution.shareBelow(error(cell + 0.5))
        - ErrorDistribution.shareBelow(error(cell - 0.5));
  }

  void write(int cell, boolean last, ArithmeticEncoder word) {
    word.narrow(edge(cell, last, word), edge(cell + 1, last, word));
  }

  int read(boolean last, ArithmeticDecoder word) {
    long position = word.position();
    float error =
        ErrorDistribution.errorBetween((float) position, (float) (word.width() - position));
    // The guess counts from the lowest cell, so that the cast rounds down. The loops correct it.
    float guess = error * scale + ((float) center / WHOLE_CELL + limit + 0.5f);
    int cell = Math.max(0, Math.min((int) guess, 2 * limit)) - limit;
    long from = edge(cell, last, word);
    long to = edge(cell + 1, last, word);
    while (position < from) {
      to = from;
      from = edge(--cell, last, word);
    }
    while (position >= to) {
      from = to;
      to = edge(++cell + 1, last, word);
    }
    word.narrow(from, to);
    return cell;
  }

  /**
   * Returns where a cell starts in the coder's interval. For a word's last symbol, that is moved to
   * a position that takes few bits to write.
   */
  private long edge(int cell, boolean last, CodeInterval word) {
    if (cell <= -limit) {
      return 0;
    }
    if (cell > limit) {
      return word.width();
    }
    int middle = middle(cell);
    return last
        ? word.roundest(at(middle - cellError, word), at(middle, word))
        : at(middle - (cellError >> 1), word);
  }

  private int middle(int cell) {
    return firstError + cell * cellError;
  }

  private static long at(int error, CodeInterval word) {
    return word.at(ErrorDistribution.fixedShareBelow(error));
  }

  private record Scale(float cells, int cellError, int limit) {}
}
