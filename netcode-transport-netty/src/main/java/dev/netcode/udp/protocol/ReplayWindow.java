package dev.netcode.udp.protocol;

/**
 * Remembers which of the latest {@value #SIZE} packet numbers were seen. Anything older counts as
 * seen.
 */
final class ReplayWindow {
  static final int SIZE = 1024;

  private final long[] seen = new long[SIZE / Long.SIZE];
  private int highest = -1;

  boolean isFresh(int number) {
    return number > highest
        || (highest - number < SIZE && (seen[word(number)] & 1L << number) == 0);
  }

  /** Records a fresh number. Call it only for an authentic packet. */
  void mark(int number) {
    assert isFresh(number) : number;
    for (int skipped = Math.max(highest + 1, number - SIZE + 1); skipped < number; skipped++) {
      seen[word(skipped)] &= ~(1L << skipped);
    }
    seen[word(number)] |= 1L << number;
    highest = Math.max(highest, number);
  }

  private static int word(int number) {
    return (number & (SIZE - 1)) / Long.SIZE;
  }
}
