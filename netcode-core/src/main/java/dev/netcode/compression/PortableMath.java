package dev.netcode.compression;

import dev.netcode.bits.CodeInterval;
import java.util.stream.IntStream;

/** The functions that both ends must compute alike. Each gives the same result on every JVM. */
final class PortableMath {
  /** Logarithms are in fixed point, with this many bits of fraction. */
  static final int LOG_BITS = 8;

  /** Sums of weighted logarithms have this many bits of fraction. */
  static final int SUM_BITS = LOG_BITS + LaneModel.WEIGHT_BITS;

  static final double LN_2 = StrictMath.log(2);

  private static final int MANTISSA_BITS = 52;
  private static final int EXPONENT_BIAS = 1023;
  private static final int ODDS_STEP_BITS = 3;
  private static final int ODDS_STEPS_PER_OCTAVE = 1 << ODDS_STEP_BITS;
  private static final int MAX_ODDS_STEPS = 12 * ODDS_STEPS_PER_OCTAVE;
  private static final double CERTAIN = 1 << CodeInterval.CHANCE_BITS;
  private static final int[] CHANCES =
      IntStream.rangeClosed(-MAX_ODDS_STEPS, MAX_ODDS_STEPS)
          .map(steps -> (int) (CERTAIN / (1 + octaves(-steps, ODDS_STEPS_PER_OCTAVE))))
          .toArray();

  private PortableMath() {}

  /** Returns log2(|value| + 1/2), interpolated linearly between powers of two. */
  static int logSize(double value) {
    long bits = Double.doubleToRawLongBits(Math.abs(value) + 0.5);
    return (int) (bits >>> (MANTISSA_BITS - LOG_BITS)) - (EXPONENT_BIAS << LOG_BITS);
  }

  /** The same for an integer with {@code fractionBits} of fraction. */
  static int logSize(int value, int fractionBits) {
    int size = Math.abs(value) + (1 << (fractionBits - 1));
    int zeros = Integer.numberOfLeadingZeros(size);
    int leading = (size << zeros) >>> (Integer.SIZE - 1 - LOG_BITS);
    return ((Integer.SIZE - 2 - zeros - fractionBits) << LOG_BITS) + leading;
  }

  /** Takes a logarithm out of fixed point. */
  static double real(long logarithm) {
    return (double) logarithm / (1 << LOG_BITS);
  }

  /** Returns 2^(steps / stepsPerOctave). */
  static double octaves(int steps, int stepsPerOctave) {
    return StrictMath.pow(2, (double) steps / stepsPerOctave);
  }

  /** Turns the base-2 logarithm of odds into a chance for the arithmetic coder. */
  static int chance(long logOdds) {
    int steps = ((int) (logOdds >> (SUM_BITS - ODDS_STEP_BITS - 1)) + 1) >> 1;
    return CHANCES[Math.max(0, Math.min(steps + MAX_ODDS_STEPS, 2 * MAX_ODDS_STEPS))];
  }

  static double probability(boolean flag, int chance) {
    return flag ? chance / CERTAIN : 1 - chance / CERTAIN;
  }

  static double flagBits(boolean flag, int chance) {
    return bits(probability(flag, chance));
  }

  static double bits(double probability) {
    return -StrictMath.log(probability) / LN_2;
  }

  static double clamp(double value, double min, double max) {
    return Math.max(min, Math.min(value, max));
  }
}
