package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bits of one entity in one snapshot against one set of baselines. Reused, in a short list. */
final class EncodedEntity {
  private static final byte[] NO_BYTES = {};

  long snapshot = -1;
  long key;
  int bitCount;
  @Nullable EncodedEntity next;
  // Most encodings fit a word, which is quicker to copy.
  long word;
  byte[] bytes = NO_BYTES;

  static long key(CodebookSet codebooks, int ages) {
    return (long) codebooks.number << Integer.SIZE | Integer.toUnsignedLong(ages);
  }

  boolean fitsWord() {
    return bitCount <= Long.SIZE;
  }

  void set(BitWriter source, BitReader scratch) {
    bitCount = source.bitCount();
    if (fitsWord()) {
      word = scratch.wrap(source.bytes(), 0, 2 * Long.BYTES).read(bitCount);
    } else if (bytes.length < source.byteCount()) {
      bytes = Arrays.copyOf(source.bytes(), source.byteCount() + Long.BYTES);
    } else {
      System.arraycopy(source.bytes(), 0, bytes, 0, source.byteCount());
    }
  }
}
