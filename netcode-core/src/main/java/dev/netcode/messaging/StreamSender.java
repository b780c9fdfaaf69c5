package dev.netcode.messaging;

import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeSet;

/**
 * The sending end of a reliable stream. It keeps messages until they are acknowledged, cuts them
 * into chunks that fit the room offered, and resends lost chunks before any new ones.
 */
final class StreamSender {
  private static final int HEADER_BITS = MessageFraming.CHUNK_HEADER_BITS;
  private static final int MIN_CAPACITY = 4;
  private static final byte[] RELEASED = {};

  private record Chunk(long start, long end) {}

  private final ReliableStream stream;

  // The unacknowledged messages, and the offset at which each ends, in rings by message number.
  private byte[][] messages = new byte[MIN_CAPACITY][];
  private long[] ends = new long[MIN_CAPACITY];
  private long acknowledgedCount;
  private long offeredCount;
  private long endOffset;
  private int queuedBytes;

  private final Map<Long, List<Chunk>> chunksBySequence = new HashMap<>();
  private final PriorityQueue<Chunk> lost =
      new PriorityQueue<>(Comparator.comparingLong(Chunk::start));
  // The starts of all chunks that are on their way or lost.
  private final TreeSet<Long> unacknowledged = new TreeSet<>();
  private long acknowledgedOffset;
  private long sentOffset;
  private long creditLimit = Long.MAX_VALUE;

  StreamSender(ReliableStream stream) {
    this.stream = stream;
  }

  long acknowledgedCount() {
    return acknowledgedCount;
  }

  long offeredCount() {
    return offeredCount;
  }

  int queuedBytes() {
    return queuedBytes;
  }

  void add(byte[] message) {
    if (offeredCount - acknowledgedCount == messages.length) {
      grow();
    }
    endOffset += MessageFraming.prefixBytes(message.length) + message.length;
    queuedBytes += message.length + MessageFraming.QUEUE_OVERHEAD_BYTES;
    messages[slot(offeredCount)] = message;
    ends[slot(offeredCount++)] = endOffset;
  }

  /** From now on, sends only as far as the peer allows. */
  void obeyCredit() {
    creditLimit = MessageFraming.CREDIT_BYTES;
  }

  /**
   * Takes the low bits of the offset up to which the peer allows sending. They may be reordered.
   */
  void credit(long shortLimit) {
    creditLimit =
        Math.max(creditLimit, Bits.nearest(shortLimit, MessageFraming.OFFSET_BITS, sentOffset));
  }

  /** Makes all that is unacknowledged ready to go again, with or without credit. */
  void restart() {
    chunksBySequence.values().forEach(lost::addAll);
    chunksBySequence.clear();
  }

  void ignoreCredit() {
    creditLimit = Long.MAX_VALUE;
  }

  /** Returns whether anything would be written in this many bits. */
  boolean canWrite(int roomBits) {
    return roomBits >= HEADER_BITS + Byte.SIZE && (!lost.isEmpty() || sentOffset < sendLimit());
  }

  /** Writes chunks until the writer holds {@code endBit} bits or nothing is left. */
  void write(BitWriter out, long sequence, int endBit) {
    while (canWrite(endBit - out.bitCount())) {
      int roomBytes = (endBit - out.bitCount() - HEADER_BITS) / Byte.SIZE;
      Chunk chunk = take(Math.min(roomBytes, MessageFraming.MAX_CHUNK_BYTES));
      chunksBySequence.computeIfAbsent(sequence, unused -> new ArrayList<>(2)).add(chunk);
      MessageFraming.writeChunkHeader(out, stream, chunk.start, (int) (chunk.end - chunk.start));
      copy(chunk.start, chunk.end, out);
    }
  }

  void delivered(long sequence) {
    if (chunksBySequence.isEmpty()) {
      return;
    }
    for (Chunk chunk : resolve(sequence)) {
      unacknowledged.remove(chunk.start);
    }
    acknowledgedOffset = unacknowledged.isEmpty() ? sentOffset : unacknowledged.first();
    assert acknowledgedOffset <= sentOffset && sentOffset <= endOffset;
    release(acknowledgedOffset);
  }

  void lost(long sequence) {
    if (!chunksBySequence.isEmpty()) {
      lost.addAll(resolve(sequence));
    }
  }

  private List<Chunk> resolve(long sequence) {
    List<Chunk> chunks = chunksBySequence.remove(sequence);
    return chunks == null ? List.of() : chunks;
  }

  private Chunk take(int maxBytes) {
    Chunk first = lost.poll();
    if (first == null) {
      Chunk fresh = new Chunk(sentOffset, Math.min(sentOffset + maxBytes, sendLimit()));
      unacknowledged.add(fresh.start);
      sentOffset = fresh.end;
      return fresh;
    }
    // Adjacent lost chunks are joined, or repeated loss would split the stream ever more finely.
    long limit = first.start + maxBytes;
    long end = first.end;
    while (end < limit && !lost.isEmpty() && lost.element().start == end) {
      unacknowledged.remove(end);
      end = lost.remove().end;
    }
    if (end > limit) {
      lost.add(new Chunk(limit, end));
      unacknowledged.add(limit);
    }
    return new Chunk(first.start, Math.min(end, limit));
  }

  private long sendLimit() {
    long windowEnd = Math.min(creditLimit, acknowledgedOffset + MessageFraming.WINDOW_BYTES);
    return Math.min(endOffset, windowEnd);
  }

  /** Forgets the messages that end at or before an offset. */
  private void release(long offset) {
    for (;
        acknowledgedCount < offeredCount && ends[slot(acknowledgedCount)] <= offset;
        acknowledgedCount++) {
      queuedBytes -= messages[slot(acknowledgedCount)].length + MessageFraming.QUEUE_OVERHEAD_BYTES;
      messages[slot(acknowledgedCount)] = RELEASED;
    }
    if (acknowledgedCount == offeredCount && messages.length > MIN_CAPACITY) {
      messages = new byte[MIN_CAPACITY][];
      ends = new long[MIN_CAPACITY];
    }
  }

  /** Writes the stream's bytes from one offset up to another. */
  private void copy(long from, long to, BitWriter out) {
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
    long low = acknowledgedCount;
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

  private void grow() {
    byte[][] moreMessages = new byte[2 * messages.length][];
    long[] moreEnds = new long[moreMessages.length];
    for (long number = acknowledgedCount; number < offeredCount; number++) {
      int newSlot = (int) number & (moreEnds.length - 1);
      moreMessages[newSlot] = messages[slot(number)];
      moreEnds[newSlot] = ends[slot(number)];
    }
    messages = moreMessages;
    ends = moreEnds;
  }

  private int slot(long number) {
    return (int) number & (messages.length - 1);
  }
}
