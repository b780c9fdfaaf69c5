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

  /** A share is a fraction of 2 to this power. */
  public static final int SHARE_BITS = 22;

  static final int WINDOW_BITS = 62;
  static final int DIGIT_BITS = 30;
  static final int KEPT_BITS = WINDOW_BITS - DIGIT_BITS;
  static final long DIGIT_MASK = (1L << DIGIT_BITS) - 1;

  // The lower end of the interval, in WINDOW_BITS bits. A carry may lie above them.
  long low;
  long width;

  /** Returns the width, which is at least 2^32. */
  public final long width() {
    return width;
  }

  /** Returns the position at a share of the width. */
  public final long at(int share) {
    return (width >>> SHARE_BITS) * share;
  }

  /**
   * Returns the position in {@code (after, upTo]} that takes the fewest bits to write. Putting the
   * boundaries of a word's last symbol there saves most of the bit that ending a word wastes.
   */
  public final long roundest(long after, long upTo) {
    long end = low + upTo;
    return (end & -Long.highestOneBit((low + after) ^ end)) - low;
  }

  /** Keeps the positions from {@code from} up to, but without, {@code to}. */
  public void narrow(long from, long to) {
    assert 0 <= from && from < to && to <= width;
    low += from;
    width = to - from;
    if (width < 1L << KEPT_BITS) {
      renormalize();
    }
  }

  // Few rows get here, so this is kept out of the code that is inlined.
  final void renormalize() {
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
  static long flagCut(long width, long chance) {
    return width - (width >>> CHANCE_BITS) * chance;
  }

  /** Takes the flag as a mask of all zeros or all ones, to avoid an unpredictable branch. */
  final void narrowToFlag(long set, long cut) {
    narrow(cut & set, cut + ((width - cut) & set));
  }

  /** Returns how many of the window's last bits the word can leave out. */
  final int freeBits() {
    int bits = Bits.width(width) - 1;
    long size = 1L << bits;
    return bits - (int) ((width - size - (-low & (size - 1))) >>> 63);
  }
}
