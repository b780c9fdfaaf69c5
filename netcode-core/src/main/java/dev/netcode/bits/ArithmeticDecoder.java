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

  public int readFlag(int chance) {
    long cut = flagCut(chance);
    long set = (cut - 1 - position) >> 63;
    narrowToFlag(set, cut);
    return (int) -set;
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
