package dev.netcode.bits;

/** The integer arithmetic that the wire formats have in common. */
public final class Bits {
  private Bits() {}

  /** Mixes a value into a hash. It is not cryptographic. */
  public static long stir(long hash, long value) {
    long product = (hash ^ value) * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> Integer.SIZE);
  }

  /** Maps 0, -1, 1, -2, 2 and so on to 0, 1, 2, 3, 4, so that small magnitudes take few bits. */
  public static long zigzag(long value) {
    return (value << 1) ^ (value >> 63);
  }

  public static long unzigzag(long zigzag) {
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** Returns how many bits an unsigned value needs, which is none for zero. */
  public static int width(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }

  /** Returns how many bits a value needs in two's complement. */
  public static int signedWidth(long value) {
    return 1 + width(value ^ (value >> 63));
  }

  /** Reads the low bits of a value as a signed number. */
  public static long signExtend(long value, int bits) {
    return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  /** Restores a counter of which only the low bits were sent, to the value nearest to a guess. */
  public static long nearest(long low, int bits, long guess) {
    return guess + signExtend(low - guess, bits);
  }

  /** Restores such a counter to the greatest value that does not exceed a limit. */
  public static long atMost(long low, int bits, long limit) {
    return limit - ((limit - low) & ((1L << bits) - 1));
  }
}
