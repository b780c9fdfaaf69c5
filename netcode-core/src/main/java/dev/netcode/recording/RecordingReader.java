package dev.netcode.recording;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Objects;

/** Reads a file's ticks as changes, from any keyframe. Not thread-safe. */
public final class RecordingReader<I> {
  private final Catalog<I> catalog;
  private final long maxHeapBytes;
  private final ChunkReader chunks;
  private final RecordingIndex index;
  private ChangeDecoder decoder;
  private long tick;

  /** Checks the whole file. A world that would take more than the given heap is refused. */
  public RecordingReader(SeekableByteChannel file, Catalog<I> game, long maxHeapBytes)
      throws IOException {
    this.maxHeapBytes = maxHeapBytes;
    chunks = new ChunkReader(file);
    catalog = chunks.version == 1 ? game.withEventsOfVersionOne() : game;
    index = RecordingIndex.scan(chunks, catalog);
    decoder = new ChangeDecoder(catalog, index.header(), maxHeapBytes);
  }

  /**
   * Returns the game, rounding events as the file does. It decodes the file's events, and motors
   * that run under it emit events that can be compared with those.
   */
  public Catalog<I> catalog() {
    return catalog;
  }

  public RecordingIndex contents() {
    return index;
  }

  /** Returns the tick last read. */
  public long tick() {
    return tick;
  }

  /** Goes to one of the keyframes in the index, and returns what builds its world from nothing. */
  public List<WorldChange> readKeyframe(long keyframeTick) throws IOException {
    chunks.seek(Objects.requireNonNull(index.keyframes().get(keyframeTick)));
    decoder = new ChangeDecoder(catalog, index.header(), maxHeapBytes);
    tick = keyframeTick;
    return read(RecordingFormat.KEYFRAME);
  }

  /** Returns the changes of the next tick. */
  public List<WorldChange> readTick() throws IOException {
    tick++;
    return read(RecordingFormat.TICK);
  }

  private List<WorldChange> read(int type) throws IOException {
    try {
      // A keyframe between two ticks repeats what is known.
      do {
        nextChunk();
      } while (chunks.type() != type);
      BitReader in = chunks.payload();
      in.skip(type == RecordingFormat.KEYFRAME ? Long.SIZE : 0);
      decoder.decode(in, tick);
      while (chunks.continues()) {
        nextChunk();
        decoder.decode(chunks.payload(), tick);
      }
      return decoder.take(type == RecordingFormat.TICK);
    } catch (MalformedException damage) {
      throw new UnreadableException(
          "cannot be decoded at tick %d: %s.".formatted(tick, damage.getMessage()));
    }
  }

  private void nextChunk() throws IOException {
    if (!chunks.next()) {
      throw new MalformedException("the file has shrunk since it was opened");
    }
  }
}
