package dev.netcode.compression;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.schema.Lane;
import java.util.Arrays;

/**
 * The layout, priors and wire format of a model. A model is an array of weights for three weighted
 * sums of the features of a {@link Trend}.
 */
final class LaneModel {
  /** The index of the first weight for the expected change. */
  static final int MEAN = 0;

  /** The index of the first weight for the logarithm of the error's scale. */
  static final int SCALE = 5;

  /** The index of the first weight for the log odds that the lane changes at all. */
  static final int ODDS = 11;

  static final int WEIGHTS = 15;

  /**
   * Regime 0 is a lane at rest, and regime 1 is one that has only just stopped. The other eight say
   * whether the motion is smooth, whether the newest acceleration opposes the speed, and whether it
   * opposes the acceleration before it.
   */
  static final int REGIMES = 10;

  static final int STOPPING = 1;
  static final int FIRST_MOVING = 2;

  /** Weights are in fixed point, with this many bits of fraction. */
  static final int WEIGHT_BITS = 10;

  private static final int MAX_WEIGHT = 64 << WEIGHT_BITS;
  private static final int MAX_STEPS = 4 * MAX_WEIGHT / step(MEAN);
  private static final int PLAIN_BITS = 2;

  private LaneModel() {}

  /**
   * Returns weights for each regime that assume steady motion, with errors like the recent ones.
   */
  static int[][] priors(Lane lane, int group) {
    int[][] byRegime = new int[REGIMES][];
    Arrays.fill(byRegime, prior(lane, group, 1));
    byRegime[0] = prior(lane, group, 0);
    byRegime[STOPPING] = byRegime[0];
    return byRegime;
  }

  /** Returns a number that is equal for lanes with the same priors. */
  static int priorKey(Lane lane) {
    return lane.shape() == Lane.Shape.FLOATING
        ? lane.bits()
        : lane.shape() == Lane.Shape.SYMBOL ? 1 : 0;
  }

  static int fixed(double weight) {
    return (int)
        Likelihood.clamp(Math.floor(weight * (1 << WEIGHT_BITS) + 0.5), -MAX_WEIGHT, MAX_WEIGHT);
  }

  private static int[] prior(Lane lane, int group, int regime) {
    return Arrays.stream(realPrior(lane, group, regime)).mapToInt(LaneModel::fixed).toArray();
  }

  private static double[] realPrior(Lane lane, int group, int regime) {
    // A float that starts to move changes most of its mantissa.
    double start = lane.shape() == Lane.Shape.FLOATING ? lane.bits() - 14 : 2;
    if (group == 0) {
      return new double[] {0, 0, 0, 0, 0, start + 8, 0, 0, 0, 0, 0, 2, 0, 0, -4};
    }
    if (group == 1) {
      return new double[] {0, 0, 0, 0, 0, start + 2, 0, 0, 0.25, 0, 0, 1, 0, 0, -3};
    }
    if (regime == 0) {
      return new double[] {0, 0, 0, 0, 0, start, 0, 0.25, 0.25, 0, 0, -2, 0, 0.25, -1};
    }
    double odds = lane.shape() == Lane.Shape.SYMBOL ? -2 : 2;
    if (group == 2) {
      return new double[] {1, 0, 0, 0, 0, 0, 0.75, 0, 0.25, 0, 0, odds, 0.5, 0, 0};
    }
    return new double[] {1, 0, 0, 0, 0, -0.5, 0, 0.625, 0.25, 0.25, 0, odds, 0.5, 0, 0};
  }

  /** Returns the nearest weight that the wire can carry at an index. */
  static int rounded(double weight, int index) {
    return (fixed(weight) + step(index) / 2) & -step(index);
  }

  static double real(int weight) {
    return (double) weight / (1 << WEIGHT_BITS);
  }

  static void write(int[] weights, int[] prior, BitWriter out) {
    for (int index = 0; index < WEIGHTS; index++) {
      int steps = (weights[index] - prior[index]) / step(index);
      long zigzag = Bits.zigzag(steps);
      out.writeUnsigned(zigzag >>> PLAIN_BITS);
      out.write(zigzag, PLAIN_BITS);
    }
  }

  static int[] read(int[] prior, BitReader in) {
    int[] weights = new int[WEIGHTS];
    for (int index = 0; index < WEIGHTS; index++) {
      int zigzag =
          in.readUnsigned(MAX_STEPS >> PLAIN_BITS) << PLAIN_BITS | (int) in.read(PLAIN_BITS);
      weights[index] = prior[index] + (int) Bits.unzigzag(zigzag) * step(index);
    }
    return weights;
  }

  private static int step(int index) {
    return (1 << WEIGHT_BITS) / (index < SCALE ? 64 : index < ODDS ? 16 : 8);
  }
}
