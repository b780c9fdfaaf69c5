package dev.netcode.bits;

/**
 * The interval that both ends of an arithmetic code narrow in step. Positions count from its lower
 * end. A finished word is the shortest bit string whose every continuation lies in the interval, so
 * any bits may follow it.
 */
public abstract sealed class CodeInterval permits ArithmeticEncoder, ArithmeticDecoder {
  /** A chance is a fraction of 2 to this power. */
  public static final int CHANCE_BITS = 16;

  /** No word starts with this many ones, which leaves that prefix to the caller. */
  public static final int RESERVED_ONES = 7;

  static final int WINDOW_BITS = 62;
  static final int DIGIT_BITS = 30;
  static final int KEPT_BITS = WINDOW_BITS - DIGIT_BITS;
  static final long DIGIT_MASK = (1L << DIGIT_BITS) - 1;

  // May hold a carry above the window.
  long low;
  long width;

  /** Returns the width, which is at least 2^32. */
  public final long width() {
    return width;
  }

  /** Returns the position at a share of the width, given as a fraction of 2^63. */
  public final long at(long share) {
    return Math.multiplyHigh(share, 2 * width);
  }

  /**
   * Returns the position in {@code (after, upTo]} that takes the fewest bits to write. Cutting the
   * last symbol's intervals there saves most of the bit that ending a word otherwise wastes.
   */
  public final long roundest(long after, long upTo) {
    long end = low + upTo;
    return (end & -Long.highestOneBit((low + after) ^ end)) - low;
  }

  /** Keeps the positions from {@code from} up to, but without, {@code to}. */
  public void narrow(long from, long to) {
    low += from;
    width = to - from;
    while (width < 1L << KEPT_BITS) {
      shiftDigit();
      low = (low & ((1L << KEPT_BITS) - 1)) << DIGIT_BITS;
      width <<= DIGIT_BITS;
    }
  }

  abstract void shiftDigit();

  final void reset() {
    low = 0;
    width = (1L << WINDOW_BITS) - (1L << (WINDOW_BITS - RESERVED_ONES));
  }

  /** Returns the position from which a flag with this chance is set. */
  final long flagCut(int chance) {
    return width - (width >>> CHANCE_BITS) * chance;
  }

  /** Takes the flag as a mask, since no processor could predict a branch on it. */
  final void narrowToFlag(long set, long cut) {
    narrow(cut & set, cut + ((width - cut) & set));
  }

  /** Returns how many of the window's last bits the word can leave out. */
  final int freeBits() {
    int bits = Long.SIZE - 1 - Long.numberOfLeadingZeros(width);
    long size = 1L << bits;
    return bits - (int) ((width - size - (-low & (size - 1))) >>> 63);
  }
}
