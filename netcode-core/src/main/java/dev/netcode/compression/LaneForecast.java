package dev.netcode.compression;

import static dev.netcode.compression.LaneModel.MEAN;
import static dev.netcode.compression.LaneModel.ODDS;
import static dev.netcode.compression.LaneModel.SCALE;
import static dev.netcode.compression.PortableMath.LOG_BITS;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.DeltaCode;
import dev.netcode.schema.Lane;

/**
 * The forecast for one lane of the row being coded, and the lane's actual change. It is computed
 * from features of the baselines: drift is the distance that the last speed would cover, and bend
 * is the distance that the last acceleration would add. Sizes are logarithms of magnitudes.
 */
final class LaneForecast {
  private static final int HALF = 1 << (LaneModel.WEIGHT_BITS - 1);

  final int index;
  final int bits;
  final boolean symbol;
  private final DeltaCode literalCode;

  private final long magnitudeMask;

  /** The newest baseline, as an {@link #ordinal}. */
  private long base;

  private int regime;

  /** 1 if the lane equals its newest baseline, else 0. It is a number to avoid branches. */
  private int repeat;

  private long change;

  /** The expected change, {@linkplain DeltaDistribution closed}, in the weights' fixed point. */
  private long closedMean;

  private long baseLogScale;
  private long repeatsWeight;
  private long surpriseWeight;
  private long baseLogOdds;
  private long afterRepeatWeight;

  private double drift;
  private double bend;
  private double olderBend;
  private double smallBend;
  private double unitBend;
  private long driftSize;
  private long bendSize;
  private long bothBendsSize;
  private long jerkSize;

  LaneForecast(int index, Lane lane) {
    this.index = index;
    bits = lane.bits();
    symbol = lane.shape() == Lane.Shape.SYMBOL;
    literalCode = lane.changeCode();

    magnitudeMask = lane.shape() == Lane.Shape.FLOATING ? (1L << (bits - 1)) - 1 : 0;
  }

  /** Computes the features and the regime from the lane's baselines, newest first. */
  void forecast(long value0, long value1, long value2, long value3, ForecastHorizon horizon) {
    setBaseline(value0);
    long ordinal1 = ordinal(value1);
    long ordinal2 = ordinal(value2);
    double speed0 = distance(ordinal1, base) * horizon.perGap0;
    double speed1 = distance(ordinal2, ordinal1) * horizon.perGap1;
    double speed2 = distance(ordinal(value3), ordinal2) * horizon.perGap2;
    drift = speed0 * horizon.newestAge;
    bend = (speed0 - speed1) * horizon.newerBend;
    olderBend = (speed1 - speed2) * horizon.olderBend;
    unitBend = horizon.unitBend;
    smallBend = PortableMath.clamp(bend, -2 * unitBend, 2 * unitBend);
    driftSize = PortableMath.logSize(drift);
    bendSize = PortableMath.logSize(bend);
    bothBendsSize = PortableMath.logSize(Math.abs(bend) + Math.abs(olderBend));
    jerkSize = PortableMath.logSize(bend - olderBend);
    int moving = 1 + opposed(bend, drift) + 2 * opposed(bend, olderBend);
    regime = moving * Math.abs(Long.signum(value0 - value1));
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
    return index * LaneModel.REGIMES + regime;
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
  void applyModel(int[] weights) {
    double mean =
        (weights[MEAN] * drift + weights[MEAN + 1] * bend)
            + (weights[MEAN + 2] * olderBend + weights[MEAN + 3] * smallBend)
            + weights[MEAN + 4] * unitBend;
    // Positive changes move down by one to close the gap at zero, and the mean with them.
    closedMean = (long) (mean - PortableMath.clamp(mean, -HALF, HALF)) - HALF;
    baseLogScale = sizes(weights, SCALE);
    repeatsWeight = weights[SCALE + 5];
    surpriseWeight = weights[SCALE + 6];
    baseLogOdds = sizes(weights, ODDS);
    afterRepeatWeight = weights[ODDS + 5];
  }

  boolean changed() {
    return repeat == 0;
  }

  boolean hasCell() {
    return changed() && !symbol;
  }

  long logScale(int repeats, int surprise) {
    return baseLogScale + repeatsWeight * (repeats << LOG_BITS) + surpriseWeight * surprise;
  }

  int changeChance(int afterRepeat) {
    return PortableMath.chance(baseLogOdds + afterRepeatWeight * (afterRepeat << LOG_BITS));
  }

  /** Lists what each weight of a model multiplies. */
  void features(double[] out, int afterRepeat, int repeats, int surprise) {
    out[MEAN] = drift;
    out[MEAN + 1] = bend;
    out[MEAN + 2] = olderBend;
    out[MEAN + 3] = smallBend;
    out[MEAN + 4] = unitBend;
    out[SCALE] = 1;
    out[SCALE + 1] = PortableMath.real(driftSize);
    out[SCALE + 2] = PortableMath.real(bendSize);
    out[SCALE + 3] = PortableMath.real(bothBendsSize);
    out[SCALE + 4] = PortableMath.real(jerkSize);
    out[SCALE + 5] = repeats;
    out[SCALE + 6] = PortableMath.real(surprise);
    System.arraycopy(out, SCALE, out, ODDS, 5);
    out[ODDS + 5] = afterRepeat;
  }

  private long sizes(int[] weights, int from) {
    return (((long) weights[from] << LOG_BITS) + weights[from + 1] * driftSize)
        + (weights[from + 2] * bendSize + weights[from + 3] * bothBendsSize)
        + weights[from + 4] * jerkSize;
  }

  /** Maps a float's bits to integers in the floats' own order, and back. */
  private long ordinal(long value) {
    return value ^ ((value >> 63) & magnitudeMask);
  }

  private double distance(long from, long to) {
    long difference = wrap(to - from);
    return symbol ? Math.abs(Long.signum(difference)) : (double) difference;
  }

  private static int opposed(double first, double second) {
    // Adding zero turns a negative zero positive.
    return (int) (Double.doubleToRawLongBits(first * second + 0.0) >>> 63);
  }
}
