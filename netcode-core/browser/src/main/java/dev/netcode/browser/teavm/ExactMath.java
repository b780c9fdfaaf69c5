package dev.netcode.browser.teavm;

/** The operations that TeaVM only approximates, with the results that Java specifies. */
final class ExactMath {
  /** From here up, every double is a whole number. */
  private static final double WHOLE = 0x1p52;

  private ExactMath() {}

  static double rint(double value) {
    double size = Math.abs(value);
    // The sum has no room for a fraction, so the addition itself rounds, with ties to even.
    return size < WHOLE ? Math.copySign(size + WHOLE - WHOLE, value) : value;
  }

  static long round(double value) {
    double below = Math.floor(value);
    return (long) (value - below >= 0.5 ? below + 1 : below);
  }

  static int round(float value) {
    return (int) Math.floor(value + 0.5);
  }

  /** Returns {@code dividend % divisor}, by long division, in which each subtraction is exact. */
  static double remainder(double dividend, double divisor) {
    double rest = Math.abs(dividend);
    double unit = Math.abs(divisor);
    if (!(rest < Double.POSITIVE_INFINITY && unit > 0)) {
      return Double.NaN;
    }
    if (rest < unit) {
      return dividend;
    }
    double multiple = unit;
    while (multiple * 2 <= rest) {
      multiple *= 2;
    }
    for (; multiple >= unit; multiple /= 2) {
      if (rest >= multiple) {
        rest -= multiple;
      }
    }
    return Math.copySign(rest, dividend);
  }

  static float remainder(float dividend, float divisor) {
    return (float) remainder((double) dividend, (double) divisor);
  }
}
