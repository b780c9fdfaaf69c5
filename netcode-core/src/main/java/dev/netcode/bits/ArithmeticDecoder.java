package dev.netcode.bits;

/** Reads the words of an {@link ArithmeticEncoder}. Reusable, and not thread-safe. */
public final class ArithmeticDecoder extends CodeInterval {
  private BitReader in = new BitReader();
  private long position;

  /** Starts a word, or returns false and takes nothing if the reserved prefix comes instead. */
  public boolean start(BitReader source) {
    reset();
    // Storing a reference costs a memory fence under the default collector.
    if (in != source) {
      in = source;
    }
    position = window();
    return position < width;
  }

  /** Returns where the word lies in the interval. The next narrowing must keep it. */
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
