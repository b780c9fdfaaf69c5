package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bits of one entity in one snapshot against one set of baselines. Reused, in a short list. */
final class Encoding {
  long snapshot = -1;
  long key;
  int bitCount;
  @Nullable Encoding next;
  // Most encodings fit a word, which is quicker to copy.
  private long word;
  private byte @Nullable [] bytes;

  void set(BitWriter source, BitReader scratch) {
    bitCount = source.bitCount();
    if (bitCount <= Long.SIZE) {
      word = scratch.wrap(source.bytes(), 0, 2 * Long.BYTES).read(bitCount);
    } else if (bytes == null || bytes.length < source.byteCount()) {
      bytes = Arrays.copyOf(source.bytes(), source.byteCount() + Long.BYTES);
    } else {
      System.arraycopy(source.bytes(), 0, bytes, 0, source.byteCount());
    }
  }

  void writeTo(BitWriter out) {
    if (bitCount <= Long.SIZE || bytes == null) {
      out.write(word, bitCount);
    } else {
      out.writeBits(bytes, 0, bitCount);
    }
  }
}
