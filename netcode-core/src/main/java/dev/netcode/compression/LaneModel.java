package dev.netcode.compression;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.schema.Lane;

/**
 * The layout, the starting values and the wire form of a model: the weights of three sums over a
 * {@link LaneForecast}'s features, for one lane in one regime under one group of ages.
 */
final class LaneModel {
  /** Where the weights start that give the expected change. */
  static final int MEAN = 0;

  /** Where those start that give the logarithm of the error's scale. */
  static final int SCALE = 5;

  /** Where those start that give the logarithm of the odds that the lane changes at all. */
  static final int ODDS = 12;

  static final int WEIGHTS = 18;

  /** Regime 0 is a lane at rest. The others tell by two signs how a moving one accelerates. */
  static final int REGIMES = 5;

  private static final int MAX_STEPS = 4096;
  private static final int PLAIN_BITS = 2;

  private LaneModel() {}

  /** Returns weights that assume only steady motion, with errors like the recent ones. */
  static double[] prior(Lane lane, int group, int regime) {
    // A float that starts to move changes most of its mantissa.
    double start = lane.shape() == Lane.Shape.FLOATING ? lane.bits() - 14 : 2;
    if (group == 0) {
      return new double[] {0, 0, 0, 0, 0, start + 8, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, -4};
    }
    if (group == 1) {
      return new double[] {0, 0, 0, 0, 0, start + 2, 0, 0, 0, 0, 0, 0.25, 1, 0, 0, 0, 0, -3};
    }
    if (regime == 0) {
      return new double[] {0, 0, 0, 0, 0, start, 0, 0, 0.25, 0, 0, 0.25, -2, 0, 0, 0.25, 0, -1};
    }
    double odds = lane.shape() == Lane.Shape.SYMBOL ? -2 : 2;
    if (group == 2) {
      return new double[] {1, 0, 0, 0, 0, 0, 0.75, 0, 0, 0, 0, 0.25, odds, 0.5, 0, 0, 0, 0};
    }
    return new double[] {1, 0, 0, 0, 0, -0.5, 0, 0.25, 0.625, 0, 0, 0.25, odds, 0.5, 0, 0, 0, 0};
  }

  /** Returns the nearest weights that the wire can carry. */
  static double[] rounded(double[] weights) {
    double[] rounded = new double[WEIGHTS];
    for (int index = 0; index < WEIGHTS; index++) {
      double steps = Math.rint(weights[index] / step(index));
      int bounded = (int) Curves.clamp(steps, -MAX_STEPS / 2.0, MAX_STEPS / 2.0);
      rounded[index] = bounded * step(index);
    }
    return rounded;
  }

  static void write(double[] weights, double[] prior, BitWriter out) {
    for (int index = 0; index < WEIGHTS; index++) {
      int steps = (int) ((weights[index] - prior[index]) / step(index));
      int zigzag = (steps << 1) ^ (steps >> 31);
      out.writeUnsigned(zigzag >>> PLAIN_BITS);
      out.write(zigzag, PLAIN_BITS);
    }
  }

  static double[] read(double[] prior, BitReader in) {
    double[] weights = new double[WEIGHTS];
    for (int index = 0; index < WEIGHTS; index++) {
      int zigzag = in.readUnsigned(MAX_STEPS) << PLAIN_BITS | (int) in.read(PLAIN_BITS);
      weights[index] = prior[index] + ((zigzag >>> 1) ^ -(zigzag & 1)) * step(index);
    }
    return weights;
  }

  private static double step(int index) {
    return index < SCALE ? 0x1p-6 : index < ODDS ? 0x1p-4 : 0x1p-3;
  }
}
