package dev.netcode.bits;

import java.nio.ByteBuffer;

/**
 * Reads what a {@link BitWriter} wrote. Reading past the end throws {@link MalformedException}.
 * Reusable, and not thread-safe.
 */
public final class BitReader {
  /** The bits that eight bytes hold after any position in the first of them. */
  private static final int NEAR_BITS = Long.SIZE - 7;

  private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

  private byte[] bytes = new byte[0];
  // A view that loads eight bytes at once. Android and browsers have no VarHandle.
  private ByteBuffer words = EMPTY;
  private int position;
  private int end;

  public BitReader wrap(byte[] source, int offset, int length) {
    // Storing a reference costs a memory fence under the default collector.
    if (bytes != source) {
      bytes = source;
      words = ByteBuffer.wrap(source);
    }
    position = offset * Byte.SIZE;
    end = (offset + length) * Byte.SIZE;
    return this;
  }

  public BitReader wrap(byte[] source) {
    return wrap(source, 0, source.length);
  }

  public int remainingBits() {
    return end - position;
  }

  /** Returns the next 64 bits without taking them. Bits past the end read as zero. */
  public long peek() {
    int index = position >>> 3;
    int shift = position & 7;
    if (index + Long.BYTES < bytes.length) {
      long word = words.getLong(index);
      word = word << shift | (bytes[index + Long.BYTES] & 0xFF) >>> (Byte.SIZE - shift);
      return remainingBits() >= Long.SIZE ? word : word & ~(-1L >>> remainingBits());
    }
    long word = 0;
    for (int place = Long.SIZE - Byte.SIZE + shift; index < end >>> 3; place -= Byte.SIZE) {
      long next = bytes[index++] & 0xFF;
      word |= place >= 0 ? next << place : next >>> -place;
    }
    return word;
  }

  /**
   * Like {@link #peek}, but with one load. Only the first {@link #NEAR_BITS} count, and those past
   * the end may be anything, so the caller must skip what it uses.
   */
  private long peekNear() {
    int index = position >>> 3;
    return index + Long.BYTES <= bytes.length ? words.getLong(index) << (position & 7) : peek();
  }

  public void skip(int count) {
    if (count > remainingBits()) {
      throw new MalformedException("the bytes end too soon");
    }
    position += count;
  }

  /** Reads {@code count} bits, from 0 to 64, as an unsigned value. */
  public long read(int count) {
    if (count == 0) {
      return 0;
    }
    long value = (count <= NEAR_BITS ? peekNear() : peek()) >>> (Long.SIZE - count);
    skip(count);
    return value;
  }

  public boolean readFlag() {
    int at = position;
    skip(1);
    return (bytes[at >>> 3] << (at & 7) & 0x80) != 0;
  }

  public long readUnsigned() {
    long ahead = peekNear();
    int zeros = Long.numberOfLeadingZeros(ahead);
    if (2 * zeros + 1 <= NEAR_BITS) {
      skip(2 * zeros + 1);
      return (ahead >>> (Long.SIZE - 1 - 2 * zeros)) - 1;
    }
    zeros = Long.numberOfLeadingZeros(peek());
    skip(zeros);
    long value = zeros < Long.SIZE ? read(zeros + 1) - 1 : -1;
    if (value < 0) {
      throw new MalformedException("a number is too long");
    }
    return value;
  }

  /** Reads an unsigned value that may be at most {@code max}. */
  public int readUnsigned(int max) {
    long value = readUnsigned();
    if (value > max) {
      throw new MalformedException("a number is over its limit");
    }
    return (int) value;
  }

  public long readSigned() {
    return Bits.unzigzag(readUnsigned());
  }

  public void readBytes(byte[] target, int offset, int length) {
    int index = offset;
    ByteBuffer targetWords = ByteBuffer.wrap(target);
    for (; index + Long.BYTES <= offset + length; index += Long.BYTES) {
      targetWords.putLong(index, read(Long.SIZE));
    }
    for (; index < offset + length; index++) {
      target[index] = (byte) read(Byte.SIZE);
    }
  }
}
