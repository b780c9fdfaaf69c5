package dev.netcode.bits;

/** Reads the words of an {@link ArithmeticEncoder}. Reusable, and not thread-safe. */
public final class ArithmeticDecoder extends CodeInterval {
  private BitReader in = new BitReader();
  private long position;

  /**
   * Starts to read a word. Returns false, and consumes nothing, if the next bits are the
   * {@linkplain #RESERVED_ONES reserved prefix}.
   */
  public boolean start(BitReader source) {
    reset();
    // Storing a reference costs a memory fence under the default collector.
    if (in != source) {
      in = source;
    }
    position = window();
    return position < width;
  }

  /** Returns where the word lies in the interval. The next {@link #narrow} must include it. */
  public long position() {
    return position;
  }

  /**
   * Returns the greatest share whose position is not past the word. It may slightly exceed the
   * whole.
   */
  public long share() {
    return position / (width >>> SHARE_BITS);
  }

  public int readFlag(int chance) {
    long cut = flagCut(width, chance);
    long set = (cut - 1 - position) >> 63;
    narrowToFlag(set, cut);
    return (int) -set;
  }

  /**
   * Reads a run of flags, and keeps the interval in registers meanwhile.
   *
   * @param chances two for each flag: for when the flag before it is 1 or absent, and for when it
   *     is 0
   */
  public void readFlags(int[] chances, int count, int[] flags) {
    long from = low;
    long size = width;
    long at = position;
    long before = -1;
    for (int index = 0; index < count; index++) {
      long cut = flagCut(size, (chances[2 * index] & before) | (chances[2 * index + 1] & ~before));
      before = (cut - 1 - at) >> 63;
      from += cut & before;
      at -= cut & before;
      size = cut + ((size - 2 * cut) & before);
      flags[index] = (int) -before;
      if (size < 1L << KEPT_BITS) {
        resume(from, size, at);
        renormalize();
        from = low;
        size = width;
        at = position;
      }
    }
    resume(from, size, at);
  }

  private void resume(long from, long size, long at) {
    low = from;
    width = size;
    position = at;
  }

  @Override
  public void narrow(long from, long to) {
    assert from <= position && position < to;
    position -= from;
    super.narrow(from, to);
  }

  /** Leaves the reader at the end of the word. */
  public void finish() {
    in.skip(WINDOW_BITS - freeBits());
  }

  @Override
  void shiftDigit() {
    in.skip(DIGIT_BITS);
    position = position << DIGIT_BITS | (window() & DIGIT_MASK);
  }

  private long window() {
    return in.peek() >>> (Long.SIZE - WINDOW_BITS);
  }
}
