package dev.netcode.compression;

import static dev.netcode.compression.FixedPoint.LOG_BITS;
import static dev.netcode.compression.LaneModel.MEAN;

/**
 * What a lane's baselines say of its motion, in fixed point. These are the features that a model
 * weighs. An instance is reused for one lane after another.
 */
final class Trend {
  // Bends below this many units are mostly the noise of rounding.
  private static final int SMOOTH_UNITS = 6;

  private static final int SHIFT = ForecastHorizon.FACTOR_BITS - LOG_BITS;

  // The distance that the last speed would cover.
  private long drift;

  // The distances that the last acceleration, and the one before it, would add.
  private long bend;
  private long olderBend;

  // The bend that a rounding error of one step in a baseline makes.
  private long unitBend;

  // The distances are in units of 2 to this power.
  private int scaling;

  /** Takes the three changes between four baselines, newest first. */
  void set(long newest, long second, long third, int newScaling, ForecastHorizon horizon) {
    drift = (newest * horizon.driftPerNewest) >> SHIFT;
    bend = (newest * horizon.bendPerNewest - second * horizon.bendPerSecond) >> SHIFT;
    olderBend = (second * horizon.olderBendPerSecond - third * horizon.olderBendPerThird) >> SHIFT;
    unitBend = horizon.bendPerNewest >> SHIFT;
    scaling = newScaling;
  }

  long drift() {
    return drift;
  }

  long bend() {
    return bend;
  }

  long olderBend() {
    return olderBend;
  }

  long unitBend() {
    return unitBend;
  }

  int scaling() {
    return scaling;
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
