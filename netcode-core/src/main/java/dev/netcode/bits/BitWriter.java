package dev.netcode.bits;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes bits, most significant first, to a reusable buffer that grows. Not thread-safe. */
public final class BitWriter {
  /** A shorter source is read byte by byte, which costs less than allocating a view of it. */
  private static final int MIN_WRAPPED_BITS = 4 * Long.SIZE;

  private byte[] bytes = new byte[64];
  // A view that stores eight bytes at once. Android and browsers have no VarHandle.
  private ByteBuffer words = ByteBuffer.wrap(bytes);
  private int flushedBytes;
  // The bits that are not yet in the array, aligned to the most significant end.
  private long word;
  private int wordBits;

  /** Returns how many bits {@link #writeUnsigned} spends on a value. */
  public static int unsignedBits(long value) {
    return 2 * Bits.width(value + 1) - 1;
  }

  public void clear() {
    flushedBytes = 0;
    word = 0;
    wordBits = 0;
  }

  public int bitCount() {
    return flushedBytes * Byte.SIZE + wordBits;
  }

  public int byteCount() {
    return (bitCount() + 7) >>> 3;
  }

  /** Writes the low {@code count} bits of a value, from 0 to 64. */
  public void write(long value, int count) {
    if (count == 0) {
      return;
    }
    long top = value << (Long.SIZE - count);
    word |= top >>> wordBits;
    int free = Long.SIZE - wordBits;
    if (count < free) {
      wordBits += count;
      return;
    }
    words.putLong(flushedBytes, word);
    flushedBytes += Long.BYTES;
    if (flushedBytes == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
      words = ByteBuffer.wrap(bytes);
    }
    wordBits = count - free;
    word = wordBits == 0 ? 0 : top << free;
  }

  public void writeFlag(boolean flag) {
    write(flag ? 1 : 0, 1);
  }

  /** Writes a value from 0 to 2^63 - 1 as an exponential Golomb code: small ones are short. */
  public void writeUnsigned(long value) {
    int width = Bits.width(value + 1);
    if (width > Integer.SIZE) {
      write(0, width - 1);
      write(value + 1, width);
    } else {
      write(value + 1, 2 * width - 1);
    }
  }

  /** Writes a value of magnitude below 2^62, zigzagged. */
  public void writeSigned(long value) {
    writeUnsigned(Bits.zigzag(value));
  }

  public void writeBytes(byte[] source, int offset, int length) {
    writeBits(source, offset, length * Byte.SIZE);
  }

  /** Copies bits that start at a byte boundary of the source. */
  public void writeBits(byte[] source, int offset, int count) {
    int index = offset;
    int left = count;
    if (left >= MIN_WRAPPED_BITS) {
      ByteBuffer sourceWords = ByteBuffer.wrap(source);
      for (; left >= Long.SIZE; left -= Long.SIZE, index += Long.BYTES) {
        write(sourceWords.getLong(index), Long.SIZE);
      }
    }
    for (; left > 0; left -= Long.SIZE) {
      int taken = Math.min(left, Long.SIZE);
      long gathered = 0;
      for (int bit = 0; bit < taken; bit += Byte.SIZE) {
        gathered = gathered << Byte.SIZE | (source[index++] & 0xFF);
      }
      write(gathered >>> (-taken & 7), taken);
    }
  }

  /** Returns the live buffer, whose first {@link #byteCount()} bytes are the bits, zero-padded. */
  public byte[] bytes() {
    words.putLong(flushedBytes, word);
    return bytes;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes(), byteCount());
  }
}
