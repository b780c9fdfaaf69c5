package dev.netcode.compression;

import static dev.netcode.compression.FixedPoint.LOG_BITS;
import static dev.netcode.compression.LaneModel.MEAN;

/**
 * What a lane's baselines say of its motion, in fixed point. These are the features that a model
 * weighs. The JIT compiler keeps an instance in registers, so making one allocates nothing.
 *
 * @param drift the distance that the last speed would cover
 * @param bend the distance that the last acceleration would add
 * @param olderBend the same for the acceleration before it
 * @param unitBend the bend that a rounding error of one step in a baseline makes
 * @param scaling the distances are in units of 2 to this power
 */
record Trend(long drift, long bend, long olderBend, long unitBend, int scaling) {
  // Bends below this many units are mostly the noise of rounding.
  private static final int SMOOTH_UNITS = 6;

  private static final int SHIFT = ForecastHorizon.FACTOR_BITS - LOG_BITS;

  /** Takes the three changes between four baselines, newest first. */
  static Trend of(long newest, long second, long third, int scaling, ForecastHorizon horizon) {
    return new Trend(
        (newest * horizon.driftPerNewest) >> SHIFT,
        (newest * horizon.bendPerNewest - second * horizon.bendPerSecond) >> SHIFT,
        (second * horizon.olderBendPerSecond - third * horizon.olderBendPerThird) >> SHIFT,
        horizon.bendPerNewest >> SHIFT,
        scaling);
  }

  /** Returns the regime of a lane that moves. */
  int regime() {
    int smooth = (int) ((Math.abs(bend) + Math.abs(olderBend) - SMOOTH_UNITS * unitBend) >>> 63);
    return LaneModel.FIRST_MOVING
        + opposed(bend, drift)
        + 2 * opposed(bend, olderBend)
        + 4 * smooth;
  }

  long smallBend() {
    return FixedPoint.limit(bend, 2 * unitBend);
  }

  int driftSize() {
    return FixedPoint.logSize(Math.abs(drift)) + (scaling << LOG_BITS);
  }

  int bendSize() {
    return FixedPoint.logSize(Math.abs(bend)) + (scaling << LOG_BITS);
  }

  int jerkSize() {
    return FixedPoint.logSize(Math.abs(bend - olderBend)) + (scaling << LOG_BITS);
  }

  int bothBendsSize() {
    return FixedPoint.logSize(Math.abs(bend) + Math.abs(olderBend)) + (scaling << LOG_BITS);
  }

  /** Returns the expected change, with {@link FixedPoint#SUM_BITS} of fraction. */
  long mean(int[] weights) {
    return weights[MEAN] * drift
        + weights[MEAN + 1] * bend
        + weights[MEAN + 2] * olderBend
        + weights[MEAN + 3] * smallBend()
        + weights[MEAN + 4] * unitBend;
  }

  /** Returns 1 if one is above zero and the other below. */
  private static int opposed(long first, long second) {
    return (int) (((first ^ second) & (-first ^ -second)) >>> 63);
  }
}
