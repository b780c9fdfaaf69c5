package dev.netcode.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Kind;
import dev.netcode.recording.Mirror.Entry;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Encodes ticks. It makes keyframes from its own copy of the world, so they cost the server
 * nothing. Not thread-safe.
 */
public final class RecordingWriter {
  private static final int SECONDS_BETWEEN_KEYFRAMES = 10;
  // A keyframe also waits until the ticks outweigh it, so that a resting world is seldom repeated.
  private static final int TICK_BYTES_PER_KEYFRAME_BYTE = 8;

  private final Catalog<?> catalog;
  private final ChunkWriter chunks;
  private final Mirror mirror = new Mirror();
  private final BitWriter out = new BitWriter();
  private boolean begun;
  private long tick;
  private long nextKeyframeTick;
  private long nextKeyframeOffset;

  public RecordingWriter(Catalog<?> catalog, OutputStream target) throws IOException {
    this.catalog = catalog;
    chunks = new ChunkWriter(target);
    byte[] text = Header.describe(catalog).getBytes(UTF_8);
    if (text.length > Header.MAX_BYTES) {
      throw new IOException("The description of the game's records takes more than 1 MB.");
    }
    for (int start = 0; start < text.length; start += Format.FULL_PAYLOAD_BYTES) {
      int end = Math.min(text.length, start + Format.FULL_PAYLOAD_BYTES);
      int type = end < text.length ? Format.HEADER | Format.MORE : Format.HEADER;
      chunks.write(type, Arrays.copyOfRange(text, start, end), end - start);
    }
  }

  /** Takes changes that build up the first world. Those to entities not yet met are ignored. */
  public void prepare(List<Change> changes) {
    for (Change change : changes) {
      encode(change);
      out.clear();
    }
  }

  /** Writes the prepared world as the first tick. */
  public void begin(long firstTick) throws IOException {
    begun = true;
    tick = firstTick;
    writeKeyframe();
  }

  public boolean hasBegun() {
    return begun;
  }

  public void writeTick(List<Change> changes) throws IOException {
    tick++;
    beginChunk();
    for (Change change : changes) {
      continueIfFull(Format.TICK);
      encode(change);
    }
    endChunk(Format.TICK);
    if (tick >= nextKeyframeTick && chunks.offset() >= nextKeyframeOffset) {
      writeKeyframe();
    }
  }

  /** Hands all to the stream, and returns how many bytes it has been given. */
  public long flush() throws IOException {
    chunks.flush();
    return chunks.offset();
  }

  /** Marks the end, with one of the reasons in {@link Format}. The stream stays open. */
  public long end(int reason) throws IOException {
    chunks.write(Format.END, new byte[] {(byte) reason}, 1);
    return flush();
  }

  private void writeKeyframe() throws IOException {
    long start = chunks.offset();
    beginChunk();
    out.write(tick, Long.SIZE);
    for (Map.Entry<Long, Entry> each : mirror.entries.entrySet()) {
      long id = each.getKey();
      Entry entry = each.getValue();
      continueIfFull(Format.KEYFRAME);
      writeSpawn(id, 0, entry);
      if (entry.input != null) {
        name(Format.INPUT, id);
        Row.zeros(catalog.input()).write(entry.input.values, out);
      }
      if (entry.player != 0) {
        writeControl(id, entry);
      }
    }
    endChunk(Format.KEYFRAME);
    mirror.passKeyframe();
    nextKeyframeTick = tick + (long) SECONDS_BETWEEN_KEYFRAMES * catalog.tickRate();
    nextKeyframeOffset = chunks.offset() + TICK_BYTES_PER_KEYFRAME_BYTE * (chunks.offset() - start);
  }

  private void encode(Change change) {
    long id = change.id();
    if (change instanceof Change.Motors) {
      out.writeUnsigned(Format.MOTORS);
    } else if (change instanceof Change.Spawned spawned) {
      Kind<?> kind = catalog.kindOf(spawned.state());
      Row state = new Row(kind.schema().exact(), Row.lanesOf(kind.schema(), spawned.state()));
      Entry entry = new Entry(kind, spawned.lineage(), state);
      entry.teleports = spawned.teleports();
      mirror.entries.put(id, entry);
      writeSpawn(id, spawned.parent(), entry);
    } else if (change instanceof Change.Emitted emitted) {
      name(Format.EVENT, id);
      out.writeUnsigned(emitted.encoded().length);
      out.writeBytes(emitted.encoded(), 0, emitted.encoded().length);
    } else {
      Entry entry = mirror.entries.get(id);
      if (entry != null) {
        encode(change, id, entry);
      }
    }
  }

  private void encode(Change change, long id, Entry entry) {
    if (change instanceof Change.Moved moved) {
      long[] lanes = Row.lanesOf(entry.kind.schema(), moved.state());
      boolean teleported = moved.teleports() != entry.teleports;
      entry.teleports = moved.teleports();
      if (teleported || !entry.state.holds(lanes)) {
        name(teleported ? Format.TELEPORT : Format.MOVE, id);
        entry.state.write(lanes, out);
      }
    } else if (change instanceof Change.Driven driven) {
      long[] lanes = Row.lanesOf(catalog.input(), driven.input());
      if (entry.input == null || !entry.input.holds(lanes)) {
        name(Format.INPUT, id);
        entry.input(catalog.input()).write(lanes, out);
      }
    } else if (change instanceof Change.Controlled controlled) {
      entry.player = controlled.player();
      writeControl(id, entry);
    } else {
      mirror.entries.remove(id);
      name(Format.REMOVE, id);
    }
  }

  private void writeSpawn(long id, long parent, Entry entry) {
    name(Format.SPAWN, id);
    out.writeUnsigned(entry.kind.index());
    out.writeUnsigned(parent);
    out.writeSigned(id - entry.lineage.origin());
    out.writeSigned(tick - entry.lineage.birthTick());
    out.write(entry.lineage.seed(), Integer.SIZE);
    mirror.lastSpawn(entry.kind).write(entry.state.values, out);
  }

  private void writeControl(long id, Entry entry) {
    name(Format.CONTROL, id);
    out.writeUnsigned(entry.player);
  }

  private void name(int operation, long id) {
    out.writeUnsigned(operation);
    out.writeSigned(id - mirror.lastId - 1);
    mirror.lastId = id;
  }

  private void continueIfFull(int type) throws IOException {
    if (out.byteCount() >= Format.FULL_PAYLOAD_BYTES) {
      endChunk(type | Format.MORE);
      beginChunk();
    }
  }

  private void beginChunk() {
    out.clear();
    mirror.beginChunk();
  }

  private void endChunk(int type) throws IOException {
    out.writeUnsigned(Format.STOP);
    chunks.write(type, out.bytes(), out.byteCount());
  }
}
