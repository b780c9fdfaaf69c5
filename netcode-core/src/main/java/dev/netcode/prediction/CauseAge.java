package dev.netcode.prediction;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;

/**
 * How long ago something that can cause a correction last happened, in one byte. A client may hear
 * of it only after an outage, so it reaches 500,000 ticks by rounding down.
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
