package dev.netcode.messaging;

import dev.netcode.bits.BitWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeSet;

/** Cuts a stream into chunks that fit the room offered, and sends lost ones again first. */
final class StreamSender {
  private static final int HEADER_BITS = MessageFraming.CHUNK_HEADER_BITS;

  private record Chunk(long start, long end) {}

  final StreamWriteBuffer outbox = new StreamWriteBuffer();
  private final int kind;
  private final Map<Long, List<Chunk>> chunksBySequence = new HashMap<>();
  private final PriorityQueue<Chunk> lost =
      new PriorityQueue<>(Comparator.comparingLong(Chunk::start));
  // The starts of all chunks that are on their way or lost.
  private final TreeSet<Long> unacknowledged = new TreeSet<>();
  private long acknowledgedOffset;
  private long sentOffset;
  private long creditLimit = Long.MAX_VALUE;

  StreamSender(ReliableStream stream) {
    kind =
        stream == ReliableStream.CONTROL ? MessageFraming.CONTROL_KIND : MessageFraming.GAME_KIND;
  }

  /** From now on, sends only as far as the peer allows. */
  void obeyCredit() {
    creditLimit = MessageFraming.CREDIT_BYTES;
  }

  /** Takes the low bits of how far the peer allows. Limits may come in any order. */
  void credit(long shortLimit) {
    int spareBits = Long.SIZE - MessageFraming.OFFSET_BITS;
    long limit = sentOffset + ((shortLimit - sentOffset) << spareBits >> spareBits);
    creditLimit = Math.max(creditLimit, limit);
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
      out.write(kind, MessageFraming.KIND_BITS);
      out.write(chunk.start, MessageFraming.OFFSET_BITS);
      out.write(chunk.end - chunk.start, MessageFraming.LENGTH_BITS);
      outbox.copy(chunk.start, chunk.end, out);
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
    outbox.release(acknowledgedOffset);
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
    // Neighbours are joined, or repeated loss would grind the stream into ever smaller chunks.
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
    return Math.min(outbox.endOffset(), windowEnd);
  }
}
