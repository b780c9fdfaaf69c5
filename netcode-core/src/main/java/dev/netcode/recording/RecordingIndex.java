package dev.netcode.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * What one pass over a file finds, having checked every chunk.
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
      RecordingHeader header = RecordingHeader.match(readHeader(chunks), catalog);
      OptionalInt endReason = OptionalInt.empty();
      for (start = chunks.offset(); chunks.next(); start = chunks.offset()) {
        int type = chunks.type;
        BitReader in = new BitReader().wrap(chunks.payload, 0, chunks.length);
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
          "is damaged after byte %d: %s.".formatted(start, damage.getMessage())
              + (keyframes.isEmpty()
                  ? ""
                  : " A copy cut to that length opens up to tick " + tick + "."));
    }
  }

  private static String readHeader(ChunkReader chunks) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    do {
      if (!chunks.next()) {
        throw UnreadableException.noTick();
      }
      if (chunks.type != RecordingFormat.HEADER
          || text.size() + chunks.length > RecordingHeader.MAX_BYTES) {
        throw new MalformedException("the header is missing or too long");
      }
      text.write(chunks.payload, 0, chunks.length);
    } while (chunks.continues);
    return text.toString(UTF_8);
  }

  /** Reads the chunks that continue the last, and says whether all are there. */
  private static boolean skipRest(ChunkReader chunks) throws IOException {
    int type = chunks.type;
    while (chunks.continues) {
      if (!chunks.next()) {
        return false;
      }
      if (chunks.type != type) {
        throw new MalformedException("a chunk is out of place");
      }
    }
    return true;
  }
}
