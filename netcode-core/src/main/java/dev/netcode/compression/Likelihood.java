package dev.netcode.compression;

import dev.netcode.bits.CodeInterval;

/**
 * The real-valued view of the coder's distributions. Training and statistics use it, and decoding
 * never does.
 */
final class Likelihood {
  static final double LN_2 = 0.6931471805599453;

  private static final double CERTAIN = 1 << CodeInterval.CHANCE_BITS;

  private Likelihood() {}

  /** Takes a logarithm or a feature out of fixed point. */
  static double real(long value) {
    return (double) value / (1 << FixedPoint.LOG_BITS);
  }

  /** Returns the cumulative probability at an error, in the distribution of {@link CellTable}. */
  static double shareBelow(double error) {
    return 0.5 + error / Math.sqrt(8 + 4 * error * error);
  }

  /** Returns the slope of {@link #shareBelow}. */
  static double density(double error) {
    double square = 2 + error * error;
    return 1 / (square * Math.sqrt(square));
  }

  static double probability(boolean flag, int chance) {
    return flag ? chance / CERTAIN : 1 - chance / CERTAIN;
  }

  static double flagBits(boolean flag, int chance) {
    return bits(probability(flag, chance));
  }

  // StrictMath, so that a seed gives the same codebooks on every machine.
  static double bits(double probability) {
    return -StrictMath.log(probability) / LN_2;
  }

  static double clamp(double value, double min, double max) {
    return Math.max(min, Math.min(value, max));
  }
}
