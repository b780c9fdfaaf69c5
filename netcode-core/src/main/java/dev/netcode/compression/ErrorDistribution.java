package dev.netcode.compression;

import java.util.stream.IntStream;

/**
 * The assumed distribution of forecast errors, in multiples of the forecast's scale. It is
 * Student's t with two degrees of freedom, whose heavy tails suit steered motion and which inverts
 * in closed form.
 */
final class ErrorDistribution {
  /** An error in fixed point has this many bits of fraction. */
  static final int FRACTION_BITS = 23;

  private static final int MAX_ERROR = 112;
  private static final int KNOTS_PER_SCALE_BITS = 3;
  private static final int KNOT_BITS = FRACTION_BITS - KNOTS_PER_SCALE_BITS;
  private static final int MIDDLE_KNOT = MAX_ERROR << KNOTS_PER_SCALE_BITS;
  private static final int SHARE_BITS = 31;
  private static final int[] SHARES =
      IntStream.rangeClosed(-MIDDLE_KNOT, MIDDLE_KNOT)
          .mapToDouble(knot -> shareBelow(Math.scalb((double) knot, -KNOTS_PER_SCALE_BITS)))
          .mapToInt(share -> (int) Math.scalb(share, SHARE_BITS))
          .toArray();

  private ErrorDistribution() {}

  /** Returns the cumulative probability at an error. */
  static double shareBelow(double error) {
    return 0.5 + error / Math.sqrt(8 + 4 * error * error);
  }

  /** Returns the share below a fixed-point error under {@link #MAX_ERROR}, out of 2^63. */
  static long fixedShareBelow(int error) {
    int knot = (error >> KNOT_BITS) + MIDDLE_KNOT;
    long share = SHARES[knot];
    long rise = (SHARES[knot + 1] - share) * (error & ((1 << KNOT_BITS) - 1));
    return ((share << KNOT_BITS) + rise) << (Long.SIZE - 1 - SHARE_BITS - KNOT_BITS);
  }

  /** Returns about the error that splits the curve in these proportions. */
  static float errorBetween(float below, float above) {
    return (below - above) / (float) Math.sqrt(2 * below * above);
  }

  /** Returns the slope of {@link #shareBelow}. */
  static double density(double error) {
    double square = 2 + error * error;
    return 1 / (square * Math.sqrt(square));
  }
}
