package dev.netcode.messaging;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * Received bytes in order, split into messages by the length before each. It grows with the bytes
 * that arrive, never with a length that the peer claims.
 */
final class StreamReadBuffer {
  private static final int KEPT_CAPACITY = 2_048;
  private static final byte[] EMPTY = {};

  private byte[] bytes = EMPTY;
  // Whole messages lie from head to complete, and the start of another from there to tail.
  private int head;
  private int complete;
  private int tail;
  private int bodyStart;
  // Whether the length after the whole messages is an illegal one.
  private boolean hasIllegalLength;

  int size() {
    return tail - head;
  }

  void append(byte value) {
    reserve(1);
    bytes[tail++] = value;
  }

  void append(BitReader in, int length) {
    reserve(length);
    in.readBytes(bytes, tail, length);
    tail += length;
  }

  /** Finds the messages that the appended bytes complete. */
  void scan() {
    for (int end = endOf(complete); end <= tail; end = endOf(complete)) {
      complete = end;
    }
  }

  boolean hasMessage() {
    return head < complete;
  }

  /** Returns how many bytes the next message takes, or 0 if its length has yet to come. */
  int nextSize() {
    int end = hasIllegalLength && head == complete ? Integer.MAX_VALUE : endOf(head);
    return end == Integer.MAX_VALUE ? 0 : end - head;
  }

  /** Hands over whole messages, as far as the rate limit allows if there is one. */
  void deliver(ReliableStream stream, MessageSink sink, @Nullable MessageRateLimit rateLimit) {
    if (head == complete) {
      return;
    }
    for (int count = 0; count < MessageChannel.MAX_DELIVERED_MESSAGES && head < complete; count++) {
      int end = endOf(head);
      int length = end - bodyStart;
      if (rateLimit != null && !rateLimit.begin(length)) {
        break;
      }
      // The head moves first, so that a sink which throws does not get the message again.
      head = end;
      sink.message(stream, bytes, bodyStart, length);
      if (rateLimit != null) {
        rateLimit.end(length);
      }
    }
    if (bytes.length > KEPT_CAPACITY && size() <= bytes.length / 4) {
      moveTo(new byte[2 * size()]);
    }
  }

  /** Returns where a message ends, or a place past the tail if its length has yet to come. */
  private int endOf(int start) {
    int length = 0;
    for (int index = 0; index < MessageFraming.MAX_PREFIX_BYTES; index++) {
      if (start + index == tail) {
        return Integer.MAX_VALUE;
      }
      int digit = bytes[start + index];
      length |= (digit & (MessageFraming.MORE_DIGITS - 1)) << (MessageFraming.DIGIT_BITS * index);
      if ((digit & MessageFraming.MORE_DIGITS) == 0 && length <= MessageChannel.MAX_MESSAGE_BYTES) {
        bodyStart = start + index + 1;
        return bodyStart + length;
      }
    }
    hasIllegalLength = true;
    throw new MalformedException("a message is over the size limit");
  }

  private void reserve(int length) {
    if (tail + length > bytes.length) {
      // Leaving a third free keeps the cost of moving linear.
      int wanted = (size() + length) * 3 / 2;
      moveTo(wanted <= bytes.length ? bytes : new byte[wanted]);
    }
  }

  private void moveTo(byte[] target) {
    System.arraycopy(bytes, head, target, 0, size());
    bytes = target;
    complete -= head;
    tail -= head;
    head = 0;
  }
}
