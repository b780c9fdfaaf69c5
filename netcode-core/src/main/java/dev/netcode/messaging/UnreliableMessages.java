package dev.netcode.messaging;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Messages that go whole in one datagram, once. Both directions. */
final class UnreliableMessages {
  private static final int KIND = 0b10;
  private static final int KIND_BITS = 2;
  private static final int MAX_QUEUED_BYTES = 64 * 1024;
  private static final int MAX_BACKLOG_BYTES = 256 * 1024;

  final StreamReadBuffer inbox = new StreamReadBuffer();
  private final ArrayDeque<byte[]> queue = new ArrayDeque<>(0);
  private int queuedBytes;
  // Of the smallest queued message, so that a queue in which nothing fits is not searched.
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

  void read(BitReader in, @Nullable MessageRateLimit intake) {
    int length = in.readUnsigned(MessageChannel.MAX_UNRELIABLE_BYTES);
    if (length * Byte.SIZE > in.remainingBits()) {
      throw new MalformedException("a message is cut short");
    }
    if (inbox.size() > MAX_BACKLOG_BYTES || (intake != null && !intake.takeUnreliable(length))) {
      in.skip(length * Byte.SIZE);
      droppedCount++;
      return;
    }
    for (int index = 0; index < MessageFraming.prefixBytes(length); index++) {
      inbox.append(MessageFraming.prefixByte(length, index));
    }
    inbox.append(in, length);
    inbox.scan();
  }

  private void keep(byte[] message) {
    queue.add(message);
    leastBits = Math.min(leastBits, bits(message));
  }

  private static int bits(byte[] message) {
    return KIND_BITS + BitWriter.unsignedBits(message.length) + message.length * Byte.SIZE;
  }
}
