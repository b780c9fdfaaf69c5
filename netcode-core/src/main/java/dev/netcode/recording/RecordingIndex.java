package dev.netcode.recording;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * The table of contents of a recording, built by one pass that checks every chunk.
 *
 * @param keyframes the offsets of keyframes, by tick
 * @param endReason empty if the file is cut short
 */
public record RecordingIndex(
    RecordingHeader header,
    NavigableMap<Long, Long> keyframes,
    long lastTick,
    OptionalInt endReason) {
  // Keyframes closer than this are left out, so that the index stays far smaller than the file.
  private static final int MIN_INDEXED_GAP_BYTES = 4096;

  public long firstTick() {
    return keyframes.firstKey();
  }

  static RecordingIndex scan(ChunkReader chunks, Catalog<?> catalog) throws IOException {
    NavigableMap<Long, Long> keyframes = new TreeMap<>();
    long start = chunks.offset();
    long tick = 0;
    try {
      RecordingHeader header = RecordingHeader.match(chunks.readHeader(), catalog);
      OptionalInt endReason = OptionalInt.empty();
      for (start = chunks.offset(); chunks.next(); start = chunks.offset()) {
        int type = chunks.type();
        BitReader in = chunks.payload();
        if (type == RecordingFormat.END) {
          endReason = OptionalInt.of((int) in.read(Byte.SIZE));
          break;
        }
        long reached = type == RecordingFormat.KEYFRAME ? in.read(Long.SIZE) : tick + 1;
        boolean inOrder =
            type == RecordingFormat.KEYFRAME
                ? keyframes.isEmpty() || reached == tick
                : type == RecordingFormat.TICK && !keyframes.isEmpty() && reached > tick;
        if (!inOrder) {
          throw new MalformedException("a chunk is out of place");
        }
        if (!skipRest(chunks)) {
          break;
        }
        tick = reached;
        if (type == RecordingFormat.KEYFRAME
            && (keyframes.isEmpty()
                || start - keyframes.lastEntry().getValue() >= MIN_INDEXED_GAP_BYTES)) {
          keyframes.put(tick, start);
        }
      }
      if (keyframes.isEmpty()) {
        throw UnreadableException.noTick();
      }
      return new RecordingIndex(header, keyframes, tick, endReason);
    } catch (MalformedException damage) {
      throw new UnreadableException(
          String.format("is damaged after byte %d: %s.", start, damage.getMessage())
              + (keyframes.isEmpty()
                  ? ""
                  : " A copy cut to that length opens up to tick " + tick + "."));
    }
  }

  /** Reads the chunks that continue the last, and says whether all are there. */
  private static boolean skipRest(ChunkReader chunks) throws IOException {
    int type = chunks.type();
    while (chunks.continues()) {
      if (!chunks.next()) {
        return false;
      }
      if (chunks.type() != type) {
        throw new MalformedException("a chunk is out of place");
      }
    }
    return true;
  }
}
