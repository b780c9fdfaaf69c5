package dev.netcode.compression;

import static dev.netcode.compression.FixedPoint.LOG_BITS;
import static dev.netcode.compression.LaneModel.ODDS;
import static dev.netcode.compression.LaneModel.SCALE;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.DeltaCode;
import dev.netcode.schema.Lane;

/** The forecast for one lane of the row being coded, and the lane's actual change. */
final class LaneForecast {
  private static final int HALF = 1 << (FixedPoint.SUM_BITS - 1);
  private static final int MEAN_SHIFT = FixedPoint.SUM_BITS - CellTable.PLACE_BITS;

  // Greater changes are scaled down, so that the forecast cannot overflow.
  private static final int MAX_CHANGE_BITS = 38;

  final int index;
  final int bits;
  final boolean symbol;
  private final DeltaCode literalCode;

  private final long magnitudeMask;

  // Whether its changes are simply the differences of its values, and cannot overflow a forecast.
  private final boolean plain;

  /** The newest baseline, as an {@link #ordinal}. */
  private long base;

  /** 1 if the lane equals its newest baseline, else 0. It is a number to avoid branches. */
  private int repeat;

  private long change;

  /**
   * The expected change, {@linkplain DeltaDistribution closed}, in places of a {@link CellTable}.
   */
  private long closedMean;

  private int baseLogScale;

  private int surpriseWeight;
  private int baseLogOdds;
  private int afterRepeatWeight;

  private int modelIndex;

  LaneForecast(int index, Lane lane) {
    this.index = index;
    bits = lane.bits();
    symbol = lane.shape() == Lane.Shape.SYMBOL;
    plain = lane.shape() == Lane.Shape.NUMBER && bits <= MAX_CHANGE_BITS;
    literalCode = lane.changeCode();

    magnitudeMask = lane.shape() == Lane.Shape.FLOATING ? (1L << (bits - 1)) - 1 : 0;
  }

  /** Forecasts from the lane's baselines, newest first, with one of a group's models. */
  void forecast(
      long value0,
      long value1,
      long value2,
      long value3,
      ForecastHorizon horizon,
      int[][] models,
      Trend trend) {
    setBaseline(value0);
    measure(value0, value1, value2, value3, horizon, trend);
    int moves = (int) (nonZero(value0 - value1) >> 63);
    int moved = (int) (nonZero(value1 - value2) >> 63);
    modelIndex =
        index * LaneModel.REGIMES
            + ((trend.regime() & moves) | (LaneModel.STOPPING & moved & ~moves));
    apply(models[modelIndex], trend);
  }

  void measure(
      long value0, long value1, long value2, long value3, ForecastHorizon horizon, Trend trend) {
    long newest = wrap(value0 - value1);
    long second = wrap(value1 - value2);
    long third = wrap(value2 - value3);
    int scaling = 0;
    if (!plain) {
      newest = distance(value1, value0);
      second = distance(value2, value1);
      third = distance(value3, value2);
      scaling =
          Math.max(
              0,
              Bits.width(Math.abs(newest) | Math.abs(second) | Math.abs(third)) - MAX_CHANGE_BITS);
      newest >>= scaling;
      second >>= scaling;
      third >>= scaling;
    }
    trend.set(newest, second, third, scaling, horizon);
  }

  /** Takes the newest baseline alone, which is all that a literal needs. */
  void setBaseline(long value) {
    base = ordinal(value);
  }

  /** Takes the lane's new value. */
  void compare(long value) {
    change = wrap(ordinal(value) - base);
    repeat = Long.numberOfLeadingZeros(change) >>> 6;
  }

  /** Takes the decoded flag that is 1 if the lane changed. */
  void setChanged(int flag) {
    repeat = 1 - flag;
  }

  /** Takes the decoded change, and stores the lane's new value in a row. */
  void applyChange(long decoded, long[] target) {
    change = wrap(decoded);
    target[index] = ordinal(wrap(base + change));
  }

  int literalBits() {
    return literalCode.bitsOf(change);
  }

  void writeLiteral(BitWriter out) {
    literalCode.write(change, out);
  }

  void readLiteral(BitReader in, long[] target) {
    applyChange(literalCode.read(in), target);
  }

  /** Returns the index of the lane's model among those of one group. */
  int modelIndex() {
    return modelIndex;
  }

  int repeat() {
    return repeat;
  }

  long change() {
    return change;
  }

  long closedMean() {
    return closedMean;
  }

  long wrap(long value) {
    return Bits.signExtend(value, bits);
  }

  /** Applies a model to the features. */
  void apply(int[] weights, Trend trend) {
    long mean = trend.mean(weights);
    // Positive changes move down by one to close the gap at zero, and the mean with them.
    closedMean =
        (mean - FixedPoint.limit(mean, HALF) - HALF + (1 << (MEAN_SHIFT - 1)))
            >> MEAN_SHIFT
            << trend.scaling();
    int driftSize = trend.driftSize();
    int bendSize = trend.bothBendsSize();
    baseLogScale =
        (weights[SCALE] << LOG_BITS)
            + weights[SCALE + 1] * driftSize
            + weights[SCALE + 2] * bendSize
            + weights[SCALE + 4] * trend.bendSize()
            + weights[SCALE + 5] * trend.jerkSize();
    surpriseWeight = weights[SCALE + 3];
    baseLogOdds =
        (weights[ODDS] << LOG_BITS) + weights[ODDS + 1] * driftSize + weights[ODDS + 2] * bendSize;
    afterRepeatWeight = weights[ODDS + 3];
  }

  boolean changed() {
    return repeat == 0;
  }

  boolean hasCell() {
    return changed() && !symbol;
  }

  int logScale(int surprise) {
    return baseLogScale + surpriseWeight * surprise;
  }

  int changeChance(int afterRepeat) {
    return FixedPoint.chance(baseLogOdds + afterRepeatWeight * (afterRepeat << LOG_BITS));
  }

  /** Maps a float's bits to integers in the floats' own order, and back. */
  private long ordinal(long value) {
    return value ^ ((value >> 63) & magnitudeMask);
  }

  private long distance(long from, long to) {
    long difference = wrap(ordinal(to) - ordinal(from));
    return symbol ? nonZero(difference) >>> 63 : difference;
  }

  /** Returns a number whose sign bit is set unless the value is zero. */
  private static long nonZero(long value) {
    return value | -value;
  }
}
