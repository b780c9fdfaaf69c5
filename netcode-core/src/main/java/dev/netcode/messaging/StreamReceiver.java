package dev.netcode.messaging;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.MalformedException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The receiving end of a reliable stream. It puts chunks back in order, though they may repeat and
 * overlap, and grants the sender credit.
 */
final class StreamReceiver {
  // Room for one incomplete message, a window that is released when a gap fills, and a spare
  // window.
  private static final int MAX_BACKLOG_BYTES =
      MessageChannel.MAX_MESSAGE_BYTES + 2 * MessageFraming.WINDOW_BYTES;
  private static final int PAGE_BYTES = Long.SIZE;
  // A smaller rise in credit is not worth the bits that announce it.
  private static final int CREDIT_STEP_BYTES = MessageFraming.CREDIT_BYTES / 8;

  /**
   * Bytes that arrived after a gap. Fixed pages bound the memory however a peer cuts its chunks.
   */
  private static final class Page {
    final byte[] bytes = new byte[PAGE_BYTES];
    long present;
  }

  private final StreamReadBuffer buffer = new StreamReadBuffer();
  private Map<Long, Page> pages = new HashMap<>();
  private long orderedOffset;
  private long credit = MessageFraming.CREDIT_BYTES;
  private boolean creditIsDue;
  // The datagram that last carried the credit.
  private long creditSequence = -1;

  boolean hasMessage() {
    return buffer.hasMessage();
  }

  /**
   * Hands over whole messages, and returns whether any bytes remain. Under a rate limit it also
   * grants the peer credit for what was taken.
   */
  boolean deliver(ReliableStream stream, MessageSink sink, @Nullable MessageRateLimit limit) {
    buffer.deliver(stream, sink, limit);
    if (limit != null) {
      long takenOffset = orderedOffset - buffer.size();
      long allowed =
          Math.min(
              takenOffset + buffer.nextSize() + MessageFraming.CREDIT_BYTES,
              orderedOffset + MessageFraming.WINDOW_BYTES);
      if (allowed - credit >= CREDIT_STEP_BYTES) {
        credit = allowed;
        creditIsDue = true;
      }
    }
    return buffer.size() > 0;
  }

  /** Writes the credit as a chunk of no bytes, if it is due and fits before {@code endBit}. */
  void writeCredit(BitWriter out, long sequence, int endBit) {
    if (creditIsDue && out.bitCount() + MessageFraming.CHUNK_HEADER_BITS <= endBit) {
      creditIsDue = false;
      creditSequence = sequence;
      MessageFraming.writeChunkHeader(out, ReliableStream.GAME, credit, 0);
    }
  }

  void lost(long sequence) {
    creditIsDue |= sequence == creditSequence;
  }

  void readChunk(BitReader in, long shortOffset, int length) {
    long lastAllowed = orderedOffset + MessageFraming.WINDOW_BYTES - 1;
    long start = Bits.atMost(shortOffset, MessageFraming.OFFSET_BITS, lastAllowed);
    if (start < 0 || length == 0 || start + length - 1 > lastAllowed) {
      throw new MalformedException("a chunk is outside the stream's window");
    }
    if (length * Byte.SIZE > in.remainingBits()) {
      throw new MalformedException("a chunk is cut short");
    }
    if (start > orderedOffset) {
      holdEarly(in, start, length);
    } else {
      int known = (int) Math.min(length, orderedOffset - start);
      in.skip(known * Byte.SIZE);
      if (known < length) {
        append(in, length - known);
      }
    }
  }

  private void holdEarly(BitReader in, long start, int length) {
    for (long offset = start; offset < start + length; ) {
      Page page = pages.computeIfAbsent(offset / PAGE_BYTES, unused -> new Page());
      int index = (int) (offset % PAGE_BYTES);
      int count = (int) Math.min(PAGE_BYTES - index, start + length - offset);
      in.readBytes(page.bytes, index, count);
      page.present |= (-1L >>> (PAGE_BYTES - count)) << index;
      offset += count;
    }
  }

  private void append(BitReader in, int length) {
    if (buffer.size() > MAX_BACKLOG_BYTES) {
      throw new MalformedException("messages come faster than they are taken");
    }
    long firstPage = orderedOffset / PAGE_BYTES;
    buffer.append(in, length);
    orderedOffset += length;
    if (!pages.isEmpty()) {
      for (long number = firstPage; number < orderedOffset / PAGE_BYTES; number++) {
        pages.remove(number);
      }
      appendEarly();
      if (pages.isEmpty()) {
        // A HashMap never shrinks, so replace it to free its table.
        pages = new HashMap<>();
      }
    }
    buffer.scan();
  }

  private void appendEarly() {
    while (true) {
      long number = orderedOffset / PAGE_BYTES;
      Page page = pages.get(number);
      if (page == null) {
        return;
      }
      int index = (int) (orderedOffset % PAGE_BYTES);
      for (; index < PAGE_BYTES && (page.present >>> index & 1) != 0; index++) {
        buffer.append(page.bytes[index]);
        orderedOffset++;
      }
      if (index < PAGE_BYTES && page.present >>> index != 0) {
        return;
      }
      pages.remove(number);
    }
  }
}
