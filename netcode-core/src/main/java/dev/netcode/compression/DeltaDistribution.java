package dev.netcode.compression;

import dev.netcode.bits.ArithmeticDecoder;
import dev.netcode.bits.ArithmeticEncoder;
import dev.netcode.bits.CodeInterval;

/**
 * The probability distribution of one lane's change, given that it is not zero. Since zero cannot
 * occur, positive changes are moved down by one, which is called closing the gap. The closed
 * changes are cut into cells of 2^{@link #shift} values, numbered from the expected change, the
 * origin. The outermost cell on each side stands for everything beyond it. An instance is reused
 * for one lane after another.
 */
final class DeltaDistribution {
  private static final int PLACES = CellTable.PLACES;
  private static final int LEVEL_BITS = CellTable.LEVEL_BITS;

  private int level;
  private int shift;
  private long origin;

  // Where the expected change lies, in places from the middle of cell 0.
  private int center;

  /** Centres and scales the distribution for a lane's forecast. */
  void fitTo(LaneForecast lane, int surprise) {
    long mean = lane.closedMean();
    int wanted =
        (lane.logScale(surprise) >> (FixedPoint.SUM_BITS - LEVEL_BITS))
            + (CellTable.OCTAVES_BELOW_ONE << LEVEL_BITS);
    wanted = FixedPoint.clamp(wanted, 0, (lane.bits + 1) << LEVEL_BITS);
    shift = Math.max(0, (wanted >> LEVEL_BITS) - (CellTable.OCTAVES - 1));

    // Wide cells start at the origin. This has no branch, because a lane's shift is hard to
    // foresee.
    int wide = -shift >> 31;
    center = ((int) mean & (PLACES - 1) & ~wide) | ((-PLACES / 2) & wide);
    level = wanted - (shift << LEVEL_BITS);
    origin = mean >> CellTable.PLACE_BITS;
  }

  // Keeping the table in a field would cost a memory fence under the default collector.
  private CellTable table() {
    return CellTable.ALL[level];
  }

  int shift() {
    return shift;
  }

  /** Returns how far a change lies from the origin, the short way round the lane's width. */
  long offsetOf(LaneForecast lane) {
    long nearest = origin + lane.wrap(lane.change() - origin);
    return nearest - (~nearest >>> 63) - origin;
  }

  int cellOf(long offset) {
    return (int) Math.max(-table().limit, Math.min(offset >> shift, table().limit));
  }

  /** Returns the lowest closed change in a cell. */
  long startOf(int cell) {
    return origin + ((long) cell << shift);
  }

  /** Turns a closed change back into the real one. */
  static long reopen(long closed) {
    return closed + (~closed >>> 63);
  }

  /** Returns the spread of the distribution, in cells. */
  double scale() {
    return table().scale();
  }

  boolean isOutermost(int cell) {
    return Math.abs(cell) == table().limit;
  }

  /** Returns how many scales a place, in cells, lies from the expected change. */
  double error(double place) {
    return (place - (double) center / PLACES) / scale();
  }

  /** Folds a cell into the row's running measure of how wrong the forecasts have been. */
  int surpriseAfter(int surprise, int cell) {
    return surprise
        - (surprise >> 2)
        + FixedPoint.logSize(
            ((long) Math.abs(middle(cell)) * table().placeError) >> (16 - FixedPoint.LOG_BITS));
  }

  /** Estimates all the bits that an active lane takes. It may fit the distribution to that lane. */
  double laneBits(LaneForecast lane, int afterRepeat, int surprise) {
    double flag = Likelihood.probability(lane.changed(), lane.changeChance(afterRepeat));
    if (!lane.hasCell()) {
      return Likelihood.bits(flag) + (lane.changed() ? lane.literalBits() : 0);
    }
    fitTo(lane, surprise);
    int cell = cellOf(offsetOf(lane));
    return isOutermost(cell)
        ? Likelihood.bits(flag * Likelihood.shareBelow(-Math.abs(error(cell)))) + lane.literalBits()
        : Likelihood.bits(flag * share(cell)) + shift;
  }

  double share(int cell) {
    return Likelihood.shareBelow(error(cell + 0.5)) - Likelihood.shareBelow(error(cell - 0.5));
  }

  void write(int cell, boolean last, ArithmeticEncoder word) {
    word.narrow(edge(cell, last, word), edge(cell + 1, last, word));
  }

  int read(boolean last, ArithmeticDecoder word) {
    long position = word.position();

    // The loops correct the guess.
    int cell =
        FixedPoint.clamp(
            (table().placeOf(word.share()) + center + PLACES / 2) >> CellTable.PLACE_BITS,
            -table().limit,
            table().limit);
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
    if (cell <= -table().limit) {
      return 0;
    }
    if (cell > table().limit) {
      return word.width();
    }
    int middle = middle(cell);
    return last
        ? word.roundest(
            word.at(table().shareBelow(middle - PLACES)), word.at(table().shareBelow(middle)))
        : word.at(table().shareBelow(middle - PLACES / 2));
  }

  private int middle(int cell) {
    return cell * PLACES - center;
  }
}
