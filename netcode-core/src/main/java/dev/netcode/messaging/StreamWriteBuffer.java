package dev.netcode.messaging;

import dev.netcode.bits.BitWriter;
import java.util.Arrays;

/** A stream's unacknowledged messages, seen as one run of bytes with a length before each. */
final class StreamWriteBuffer {
  private static final int MIN_CAPACITY = 4;
  private static final byte[] RELEASED = {};

  // Rings, indexed by a message's number.
  private byte[][] messages = new byte[MIN_CAPACITY][];
  private long[] ends = new long[MIN_CAPACITY];
  private long releasedCount;
  private long offeredCount;
  private long endOffset;
  private int queuedBytes;

  long releasedCount() {
    return releasedCount;
  }

  long offeredCount() {
    return offeredCount;
  }

  long endOffset() {
    return endOffset;
  }

  int queuedBytes() {
    return queuedBytes;
  }

  void add(byte[] message) {
    if (offeredCount - releasedCount == messages.length) {
      messages = doubled(messages);
      ends = Arrays.copyOf(ends, messages.length);
      System.arraycopy(ends, 0, ends, ends.length / 2, ends.length / 2);
    }
    endOffset += MessageFraming.prefixBytes(message.length) + message.length;
    queuedBytes += message.length + MessageFraming.QUEUE_OVERHEAD_BYTES;
    messages[slot(offeredCount)] = message;
    ends[slot(offeredCount++)] = endOffset;
  }

  /** Forgets the messages that end at or before an offset. */
  void release(long offset) {
    for (; releasedCount < offeredCount && ends[slot(releasedCount)] <= offset; releasedCount++) {
      queuedBytes -= messages[slot(releasedCount)].length + MessageFraming.QUEUE_OVERHEAD_BYTES;
      messages[slot(releasedCount)] = RELEASED;
    }
    if (releasedCount == offeredCount && messages.length > MIN_CAPACITY) {
      messages = new byte[MIN_CAPACITY][];
      ends = new long[MIN_CAPACITY];
    }
  }

  /** Writes the stream's bytes from one offset up to another. */
  void copy(long from, long to, BitWriter out) {
    long offset = from;
    for (long number = numberAt(from); offset < to; number++) {
      byte[] message = messages[slot(number)];
      long bodyStart = ends[slot(number)] - message.length;
      long start = bodyStart - MessageFraming.prefixBytes(message.length);
      for (; offset < Math.min(bodyStart, to); offset++) {
        out.write(MessageFraming.prefixByte(message.length, (int) (offset - start)), Byte.SIZE);
      }
      int length = (int) (Math.min(ends[slot(number)], to) - offset);
      out.writeBytes(message, (int) (offset - bodyStart), length);
      offset += length;
    }
  }

  private long numberAt(long offset) {
    long low = releasedCount;
    long high = offeredCount - 1;
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (ends[slot(middle)] <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private byte[][] doubled(byte[][] ring) {
    byte[][] larger = new byte[2 * ring.length][];
    for (long number = releasedCount; number < offeredCount; number++) {
      larger[(int) number & (larger.length - 1)] = ring[slot(number)];
    }
    return larger;
  }

  private int slot(long number) {
    return (int) number & (messages.length - 1);
  }
}
