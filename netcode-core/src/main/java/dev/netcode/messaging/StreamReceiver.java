package dev.netcode.messaging;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import java.util.HashMap;
import java.util.Map;

/** Puts a stream's chunks back in order. They may repeat and overlap. */
final class StreamReceiver {
  // One message in the making, a window that a filled gap lets through at once, and as much spare.
  private static final int MAX_BACKLOG_BYTES =
      MessageChannel.MAX_MESSAGE_BYTES + 2 * MessageFraming.WINDOW_BYTES;
  private static final int PAGE_BYTES = Long.SIZE;

  /** Bytes that came early. Fixed pages bound the memory however a peer cuts its chunks. */
  private static final class Page {
    final byte[] bytes = new byte[PAGE_BYTES];
    long present;
  }

  final StreamReadBuffer inbox = new StreamReadBuffer();
  private Map<Long, Page> pages = new HashMap<>();
  private long orderedOffset;

  /** Returns how far the peer may send, if it is not to run ahead of what has been taken. */
  long creditLimit() {
    long takenOffset = orderedOffset - inbox.size();
    return Math.min(
        takenOffset + inbox.nextSize() + MessageFraming.CREDIT_BYTES,
        orderedOffset + MessageFraming.WINDOW_BYTES);
  }

  void readChunk(BitReader in, long shortOffset, int length) {
    long lastAllowed = orderedOffset + MessageFraming.WINDOW_BYTES - 1;
    long behind = (lastAllowed - shortOffset) & ((1 << MessageFraming.OFFSET_BITS) - 1);
    long start = lastAllowed - behind;
    if (start < 0 || length == 0 || length > behind + 1) {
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
    if (inbox.size() > MAX_BACKLOG_BYTES) {
      throw new MalformedException("messages come faster than they are taken");
    }
    long firstPage = orderedOffset / PAGE_BYTES;
    inbox.append(in, length);
    orderedOffset += length;
    if (!pages.isEmpty()) {
      for (long number = firstPage; number < orderedOffset / PAGE_BYTES; number++) {
        pages.remove(number);
      }
      appendEarly();
      if (pages.isEmpty()) {
        // A map never gives back its table.
        pages = new HashMap<>();
      }
    }
    inbox.scan();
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
        inbox.append(page.bytes[index]);
        orderedOffset++;
      }
      if (index < PAGE_BYTES && page.present >>> index != 0) {
        return;
      }
      pages.remove(number);
    }
  }
}
