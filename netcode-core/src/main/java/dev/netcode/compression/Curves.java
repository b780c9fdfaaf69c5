package dev.netcode.compression;

import dev.netcode.bits.CodeInterval;

/** The functions that both ends must compute alike. They use only exactly rounded operations. */
final class Curves {
  private static final double MANTISSA = 0x1p52;
  private static final double MAX_LOG_ODDS = 12;
  private static final double CERTAIN = 1 << CodeInterval.CHANCE_BITS;

  private Curves() {}

  /** Returns log2(|value| + 1/2), drawn straight between powers of two. */
  static double logSize(double value) {
    return (double) (Double.doubleToRawLongBits(Math.abs(value) + 0.5) - (1023L << 52)) / MANTISSA;
  }

  /** Returns 2 to a power between -1000 and 1000, drawn straight between whole powers. */
  static double power(double exponent) {
    return Double.longBitsToDouble((long) (exponent * MANTISSA) + (1023L << 52));
  }

  /** Turns the base-2 logarithm of odds into a chance for the arithmetic coder. */
  static int chance(double logOdds) {
    return (int) (CERTAIN / (1 + power(-clamp(logOdds, -MAX_LOG_ODDS, MAX_LOG_ODDS))));
  }

  static double flagBits(boolean flag, int chance) {
    return bits(flag ? chance / CERTAIN : 1 - chance / CERTAIN);
  }

  static double bits(double probability) {
    return -StrictMath.log(probability) / 0.6931471805599453;
  }

  /**
   * Returns the share of errors below a number of scales: Student's t with two degrees of freedom,
   * whose heavy tails suit steered motion and which inverts in closed form.
   */
  static double shareBelow(double error) {
    return 0.5 + error / Math.sqrt(8 + 4 * error * error);
  }

  /** Inverts {@link #shareBelow}. */
  static double errorAt(double share) {
    return (2 * share - 1) / Math.sqrt(2 * share * (1 - share));
  }

  /** Returns the slope of {@link #shareBelow}. */
  static double density(double error) {
    double square = 2 + error * error;
    return 1 / (square * Math.sqrt(square));
  }

  static double clamp(double value, double min, double max) {
    return Math.max(min, Math.min(value, max));
  }
}
