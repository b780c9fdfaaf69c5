package dev.netcode.messaging;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The queues of unreliable messages in both directions. Each is sent once, whole, in one datagram.
 */
final class UnreliableMessages {
  private static final int KIND = 0b10;
  private static final int KIND_BITS = 2;
  private static final int MAX_QUEUED_BYTES = 64 * 1024;
  private static final int MAX_BACKLOG_BYTES = 256 * 1024;

  private final StreamReadBuffer buffer = new StreamReadBuffer();
  private final ArrayDeque<byte[]> queue = new ArrayDeque<>(0);
  private int queuedBytes;
  // The size of the smallest queued message, so that a queue in which nothing fits is not searched.
  private int leastBits = Integer.MAX_VALUE;
  private long droppedCount;

  long droppedCount() {
    return droppedCount;
  }

  boolean offer(byte[] message) {
    int cost = message.length + MessageFraming.QUEUE_OVERHEAD_BYTES;
    if (queuedBytes + cost > MAX_QUEUED_BYTES) {
      droppedCount++;
      return false;
    }
    queuedBytes += cost;
    keep(message);
    return true;
  }

  boolean canWrite(int roomBits) {
    return !queue.isEmpty() && leastBits <= roomBits;
  }

  /** Writes, oldest first, each message that fits before {@code endBit}. */
  void write(BitWriter out, int endBit) {
    if (!canWrite(endBit - out.bitCount())) {
      return;
    }
    leastBits = Integer.MAX_VALUE;
    for (int left = queue.size(); left > 0; left--) {
      byte[] message = queue.remove();
      if (out.bitCount() + bits(message) > endBit) {
        keep(message);
      } else {
        queuedBytes -= message.length + MessageFraming.QUEUE_OVERHEAD_BYTES;
        out.write(KIND, KIND_BITS);
        out.writeUnsigned(message.length);
        out.writeBytes(message, 0, message.length);
      }
    }
  }

  void read(BitReader in, @Nullable MessageRateLimit rateLimit) {
    int length = in.readUnsigned(MessageChannel.MAX_UNRELIABLE_BYTES);
    if (length * Byte.SIZE > in.remainingBits()) {
      throw new MalformedException("a message is cut short");
    }
    if (buffer.size() > MAX_BACKLOG_BYTES
        || (rateLimit != null && !rateLimit.takeUnreliable(length))) {
      in.skip(length * Byte.SIZE);
      droppedCount++;
      return;
    }
    for (int index = 0; index < MessageFraming.prefixBytes(length); index++) {
      buffer.append(MessageFraming.prefixByte(length, index));
    }
    buffer.append(in, length);
    buffer.scan();
  }

  /** Hands over the messages that have arrived, and returns whether any remain. */
  boolean deliver(MessageSink sink) {
    buffer.deliver(ReliableStream.GAME, sink, null);
    return buffer.size() > 0;
  }

  private void keep(byte[] message) {
    queue.add(message);
    leastBits = Math.min(leastBits, bits(message));
  }

  private static int bits(byte[] message) {
    return KIND_BITS + BitWriter.unsignedBits(message.length) + message.length * Byte.SIZE;
  }
}
