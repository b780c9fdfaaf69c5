package dev.netcode.prediction;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;

/**
 * Encodes in one byte how many ticks ago a possible cause of a correction, such as a late input,
 * happened. It is a small floating-point number that rounds down and reaches 500,000, because a
 * client may first hear of the cause after a long outage.
 */
final class CauseAge {
  private static final int MANTISSA_BITS = 4;
  private static final int LEADING_ONE = 1 << MANTISSA_BITS;
  private static final int NEVER = 255;

  private CauseAge() {}

  static void write(BitWriter out, long causeTick, long tick) {
    out.write(causeTick == Long.MIN_VALUE ? NEVER : code(Math.max(0, tick - causeTick)), Byte.SIZE);
  }

  /** Returns the cause's tick or a slightly later one, or {@link Long#MIN_VALUE} for none. */
  static long read(BitReader in, long tick) {
    long code = in.read(Byte.SIZE);
    long shift = Math.max(0, (code >> MANTISSA_BITS) - 1);
    return code == NEVER ? Long.MIN_VALUE : tick - ((code - shift * LEADING_ONE) << shift);
  }

  private static long code(long age) {
    long shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(age) - 1 - MANTISSA_BITS);
    return Math.min(NEVER, shift * LEADING_ONE + (age >> shift));
  }
}
