package dev.netcode.compression;

import dev.netcode.bits.CodeInterval;

/**
 * The functions that both ends must compute alike. They use only integers, so every platform
 * agrees.
 */
final class FixedPoint {
  /** Logarithms, and the features of a forecast, have this many bits of fraction. */
  static final int LOG_BITS = 8;

  /** Weighted sums of those have this many bits of fraction. */
  static final int SUM_BITS = LOG_BITS + LaneModel.WEIGHT_BITS;

  static final int STEPS_PER_OCTAVE = 8;

  private static final int POWER_BITS = 30;
  private static final int ODDS_STEP_BITS = 3;
  private static final int MAX_ODDS_STEPS = 12 * STEPS_PER_OCTAVE;
  private static final long EIGHTH_ROOT_OF_TWO =
      sqrt(sqrt(sqrt(2L << (2 * POWER_BITS)) << POWER_BITS) << POWER_BITS);
  private static final int[] CHANCES = new int[2 * MAX_ODDS_STEPS + 1];

  static {
    for (int index = 0; index < CHANCES.length; index++) {
      long against = power(MAX_ODDS_STEPS - index, POWER_BITS);
      CHANCES[index] =
          (int) ((1L << (CodeInterval.CHANCE_BITS + POWER_BITS)) / ((1L << POWER_BITS) + against));
    }
  }

  private FixedPoint() {}

  /**
   * Returns log2(value + 1/2) of a value that is not negative, interpolated linearly between powers
   * of two.
   */
  static int logSize(long value) {
    long size = value + (1 << (LOG_BITS - 1));
    int zeros = Long.numberOfLeadingZeros(size);
    return ((Long.SIZE - 2 - LOG_BITS - zeros) << LOG_BITS)
        + (int) ((size << zeros) >>> (Long.SIZE - 1 - LOG_BITS));
  }

  /** Returns 2^(steps / 8), with so many bits of fraction. */
  static long power(int steps, int fractionBits) {
    long power = 1L << POWER_BITS;
    for (int left = steps & (STEPS_PER_OCTAVE - 1); left > 0; left--) {
      power = (power * EIGHTH_ROOT_OF_TWO) >> POWER_BITS;
    }
    int shift = (steps >> ODDS_STEP_BITS) + fractionBits - POWER_BITS;
    return shift >= 0 ? power << shift : power >> -shift;
  }

  /** Turns the base-2 logarithm of odds into a chance for the arithmetic coder. */
  static int chance(int logOdds) {
    int steps = ((logOdds >> (SUM_BITS - ODDS_STEP_BITS - 1)) + 1) >> 1;
    return CHANCES[clamp(steps + MAX_ODDS_STEPS, 0, 2 * MAX_ODDS_STEPS)];
  }

  /** Returns the square root of a value from 0 to 2^62, rounded down. */
  static long sqrt(long value) {
    long root = 1L << ((Long.SIZE + 1 - Long.numberOfLeadingZeros(value)) / 2);
    while (root * root > value) {
      root = (root + value / root) >> 1;
    }
    return root;
  }

  static int clamp(int value, int min, int max) {
    return Math.max(min, Math.min(value, max));
  }

  /**
   * Limits a magnitude that is far from overflow. JDK 17 compiles Math.min of longs to a branch,
   * which would be mispredicted.
   */
  static long limit(long value, long bound) {
    long over = value - bound;
    long under = value + bound;
    return value - (over & ~(over >> 63)) - (under & (under >> 63));
  }
}
