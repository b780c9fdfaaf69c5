package dev.netcode.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.recording.RecordedWorld.Entry;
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
  private final RecordedWorld mirror = new RecordedWorld();
  private final BitWriter out = new BitWriter();
  private boolean begun;
  private long tick;
  private long nextKeyframeTick;
  private long nextKeyframeOffset;

  public RecordingWriter(Catalog<?> catalog, OutputStream target) throws IOException {
    this.catalog = catalog;
    chunks = new ChunkWriter(target);
    byte[] text = RecordingHeader.describe(catalog).getBytes(UTF_8);
    if (text.length > RecordingHeader.MAX_BYTES) {
      throw new IOException("The description of the game's records takes more than 1 MB.");
    }
    for (int start = 0; start < text.length; start += RecordingFormat.FULL_PAYLOAD_BYTES) {
      int end = Math.min(text.length, start + RecordingFormat.FULL_PAYLOAD_BYTES);
      int type =
          end < text.length
              ? RecordingFormat.HEADER | RecordingFormat.MORE
              : RecordingFormat.HEADER;
      chunks.write(type, Arrays.copyOfRange(text, start, end), end - start);
    }
  }

  /** Takes changes that build up the first world. Those to entities not yet met are ignored. */
  public void prepare(List<WorldChange> changes) {
    for (WorldChange change : changes) {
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

  public void writeTick(List<WorldChange> changes) throws IOException {
    tick++;
    beginChunk();
    for (WorldChange change : changes) {
      continueIfFull(RecordingFormat.TICK);
      encode(change);
    }
    endChunk(RecordingFormat.TICK);
    if (tick >= nextKeyframeTick && chunks.offset() >= nextKeyframeOffset) {
      writeKeyframe();
    }
  }

  /** Hands all to the stream, and returns how many bytes it has been given. */
  public long flush() throws IOException {
    chunks.flush();
    return chunks.offset();
  }

  /** Marks the end, with one of the reasons in {@link RecordingFormat}. The stream stays open. */
  public long end(int reason) throws IOException {
    chunks.write(RecordingFormat.END, new byte[] {(byte) reason}, 1);
    return flush();
  }

  private void writeKeyframe() throws IOException {
    long start = chunks.offset();
    beginChunk();
    out.write(tick, Long.SIZE);
    for (Map.Entry<Long, Entry> each : mirror.entries.entrySet()) {
      long id = each.getKey();
      Entry entry = each.getValue();
      continueIfFull(RecordingFormat.KEYFRAME);
      writeSpawn(id, 0, entry);
      if (entry.input != null) {
        name(RecordingFormat.INPUT, id);
        RecordedRow.zeros(catalog.input()).write(entry.input.values, out);
      }
      if (entry.player != 0) {
        writeControl(id, entry);
      }
    }
    endChunk(RecordingFormat.KEYFRAME);
    mirror.passKeyframe();
    nextKeyframeTick = tick + (long) SECONDS_BETWEEN_KEYFRAMES * catalog.tickRate();
    nextKeyframeOffset = chunks.offset() + TICK_BYTES_PER_KEYFRAME_BYTE * (chunks.offset() - start);
  }

  private void encode(WorldChange change) {
    long id = change.id();
    if (change instanceof WorldChange.Motors) {
      out.writeUnsigned(RecordingFormat.MOTORS);
    } else if (change instanceof WorldChange.Spawned spawned) {
      EntityKind<?> kind = catalog.kindOf(spawned.state());
      RecordedRow state =
          new RecordedRow(
              kind.schema().exact(), RecordedRow.lanesOf(kind.schema(), spawned.state()));
      Entry entry = new Entry(kind, spawned.spawnOrigin(), state);
      entry.teleports = spawned.teleports();
      mirror.entries.put(id, entry);
      writeSpawn(id, spawned.parent(), entry);
    } else if (change instanceof WorldChange.Emitted emitted) {
      name(RecordingFormat.EVENT, id);
      out.writeUnsigned(emitted.encoded().length);
      out.writeBytes(emitted.encoded(), 0, emitted.encoded().length);
    } else {
      Entry entry = mirror.entries.get(id);
      if (entry != null) {
        encode(change, id, entry);
      }
    }
  }

  private void encode(WorldChange change, long id, Entry entry) {
    if (change instanceof WorldChange.Moved moved) {
      long[] lanes = RecordedRow.lanesOf(entry.kind.schema(), moved.state());
      boolean teleported = moved.teleports() != entry.teleports;
      entry.teleports = moved.teleports();
      if (teleported || !entry.state.holds(lanes)) {
        name(teleported ? RecordingFormat.TELEPORT : RecordingFormat.MOVE, id);
        entry.state.write(lanes, out);
      }
    } else if (change instanceof WorldChange.Driven driven) {
      long[] lanes = RecordedRow.lanesOf(catalog.input(), driven.input());
      if (entry.input == null || !entry.input.holds(lanes)) {
        name(RecordingFormat.INPUT, id);
        entry.input(catalog.input()).write(lanes, out);
      }
    } else if (change instanceof WorldChange.Controlled controlled) {
      entry.player = controlled.player();
      writeControl(id, entry);
    } else {
      mirror.entries.remove(id);
      name(RecordingFormat.REMOVE, id);
    }
  }

  private void writeSpawn(long id, long parent, Entry entry) {
    name(RecordingFormat.SPAWN, id);
    out.writeUnsigned(entry.kind.index());
    out.writeUnsigned(parent);
    out.writeSigned(id - entry.spawnOrigin.origin());
    out.writeSigned(tick - entry.spawnOrigin.birthTick());
    out.write(entry.spawnOrigin.seed(), Integer.SIZE);
    mirror.lastSpawn(entry.kind).write(entry.state.values, out);
  }

  private void writeControl(long id, Entry entry) {
    name(RecordingFormat.CONTROL, id);
    out.writeUnsigned(entry.player);
  }

  private void name(int operation, long id) {
    out.writeUnsigned(operation);
    out.writeSigned(id - mirror.lastId - 1);
    mirror.lastId = id;
  }

  private void continueIfFull(int type) throws IOException {
    if (out.byteCount() >= RecordingFormat.FULL_PAYLOAD_BYTES) {
      endChunk(type | RecordingFormat.MORE);
      beginChunk();
    }
  }

  private void beginChunk() {
    out.clear();
    mirror.beginChunk();
  }

  private void endChunk(int type) throws IOException {
    out.writeUnsigned(RecordingFormat.STOP);
    chunks.write(type, out.bytes(), out.byteCount());
  }
}
