package dev.netcode.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.recording.RecordedWorld.RecordedEntity;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * Encodes ticks and frames them as chunks. It makes keyframes from its own copy of the world, so
 * they cost the server nothing. Not thread-safe.
 */
public final class RecordingWriter {
  private static final int SECONDS_BETWEEN_KEYFRAMES = 10;
  // A keyframe also waits until the ticks since the last one are this many times its size, so that
  // an idle world is seldom repeated.
  private static final int TICK_BYTES_PER_KEYFRAME_BYTE = 8;

  private final Catalog<?> catalog;
  private final DataOutputStream file;
  private final RecordedWorld world = new RecordedWorld();
  private final BitWriter out = new BitWriter();
  private long offset = RecordingFormat.PREAMBLE_BYTES;
  private final BitSet changedLanes = new BitSet();
  private long[] newLanes = new long[0];
  private boolean begun;
  private long tick;
  private long nextKeyframeTick;
  private long nextKeyframeOffset;

  public RecordingWriter(Catalog<?> catalog, OutputStream target) throws IOException {
    this.catalog = catalog;
    file =
        new DataOutputStream(new BufferedOutputStream(target, RecordingFormat.MAX_PAYLOAD_BYTES));
    file.writeLong(RecordingFormat.MAGIC);
    file.writeShort(RecordingFormat.VERSION);
    byte[] text = RecordingHeader.describe(catalog).getBytes(UTF_8);
    if (text.length > RecordingHeader.MAX_BYTES) {
      throw new IOException("The description of the game's records takes more than 1 MB.");
    }
    for (int start = 0; start < text.length; start += RecordingFormat.FULL_PAYLOAD_BYTES) {
      int end = Math.min(text.length, start + RecordingFormat.FULL_PAYLOAD_BYTES);
      int more = end < text.length ? RecordingFormat.MORE : 0;
      writeChunk(RecordingFormat.HEADER | more, Arrays.copyOfRange(text, start, end), end - start);
    }
  }

  /** Applies changes that build up the first keyframe. Changes to unknown entities are ignored. */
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
    assert begun;
    tick++;
    beginChunk();
    for (WorldChange change : changes) {
      continueIfFull(RecordingFormat.TICK);
      encode(change);
    }
    endChunk(RecordingFormat.TICK);
    if (tick >= nextKeyframeTick && offset >= nextKeyframeOffset) {
      writeKeyframe();
    }
  }

  /** Flushes the stream, and returns how many bytes have been written in all. */
  public long flush() throws IOException {
    file.flush();
    return offset;
  }

  /** Marks the end, with one of the reasons in {@link RecordingFormat}. The stream stays open. */
  public long end(int reason) throws IOException {
    writeChunk(RecordingFormat.END, new byte[] {(byte) reason}, 1);
    return flush();
  }

  private void writeKeyframe() throws IOException {
    long start = offset;
    beginChunk();
    out.write(tick, Long.SIZE);
    for (RecordedEntity entity : world.all()) {
      continueIfFull(RecordingFormat.KEYFRAME);
      writeSpawn(entity, 0);
      if (entity.input != null) {
        writeOperation(RecordingFormat.INPUT, entity.id);
        RecordedRow.zeros(catalog.input()).write(entity.input, out);
      }
      if (entity.player != 0) {
        writeControl(entity);
      }
    }
    endChunk(RecordingFormat.KEYFRAME);
    world.passKeyframe();
    nextKeyframeTick = tick + (long) SECONDS_BETWEEN_KEYFRAMES * catalog.tickRate();
    nextKeyframeOffset = offset + TICK_BYTES_PER_KEYFRAME_BYTE * (offset - start);
  }

  private void encode(WorldChange change) {
    long id = change.id();
    if (change instanceof WorldChange.Motors) {
      out.writeUnsigned(
          change == WorldChange.Motors.WORLD
              ? RecordingFormat.WORLD_MOTOR
              : RecordingFormat.MOTORS);
    } else if (change instanceof WorldChange.Spawned spawned) {
      EntityKind<?> kind = catalog.kindOf(spawned.state());
      RecordedRow state = RecordedRow.of(kind.schema(), spawned.state());
      RecordedEntity entity = new RecordedEntity(id, kind, spawned.spawnOrigin(), state);
      entity.teleports = spawned.teleports();
      entity.packedFrom = spawned.state();
      world.add(entity);
      writeSpawn(entity, spawned.parent());
    } else if (change instanceof WorldChange.Emitted emitted) {
      writeOperation(RecordingFormat.EVENT, id);
      out.writeUnsigned(emitted.encoded().length);
      out.writeBytes(emitted.encoded(), 0, emitted.encoded().length);
    } else {
      RecordedEntity entity = world.get(id);
      if (entity != null) {
        encode(change, id, entity);
      }
    }
  }

  private void encode(WorldChange change, long id, RecordedEntity entity) {
    if (change instanceof WorldChange.Moved moved) {
      findChanges(entity.kind.schema(), entity, moved.state());
      boolean teleported = moved.teleports() != entity.teleports;
      entity.teleports = moved.teleports();
      if (teleported || !changedLanes.isEmpty()) {
        writeOperation(teleported ? RecordingFormat.TELEPORT : RecordingFormat.MOVE, id);
        entity.state.write(newLanes, changedLanes, out);
      }
    } else if (change instanceof WorldChange.Driven driven) {
      RecordedRow next = RecordedRow.of(catalog.input(), driven.input());
      if (entity.input == null || !entity.input.hasSameValues(next)) {
        writeOperation(RecordingFormat.INPUT, id);
        entity.input(catalog.input()).write(next, out);
      }
    } else if (change instanceof WorldChange.Controlled controlled) {
      entity.player = controlled.player();
      writeControl(entity);
    } else if (change instanceof WorldChange.Saw saw) {
      writeOperation(RecordingFormat.SAW, id);
      out.writeUnsigned(saw.kind().index());
      world.views.write(saw, out);
    } else {
      world.remove(id);
      writeOperation(RecordingFormat.REMOVE, id);
    }
  }

  /**
   * Finds the lanes that a new state changes. The parts that it shares with the last cost nothing.
   */
  private <S> void findChanges(Schema<S> schema, RecordedEntity entity, Object state) {
    Layout<S> layout = schema.whole().exact();
    newLanes = newLanes.length < layout.size() ? new long[layout.size()] : newLanes;
    changedLanes.clear();
    layout.packChanges(
        schema.type().cast(Objects.requireNonNull(entity.packedFrom)),
        schema.type().cast(state),
        newLanes,
        changedLanes);
    entity.state.findChanges(newLanes, changedLanes);
    entity.packedFrom = state;
  }

  private void writeSpawn(RecordedEntity entity, long parent) {
    writeOperation(RecordingFormat.SPAWN, entity.id);
    out.writeUnsigned(entity.kind.index());
    out.writeUnsigned(parent);
    out.writeSigned(entity.id - entity.spawnOrigin.origin());
    out.writeSigned(tick - entity.spawnOrigin.birthTick());
    out.write(entity.spawnOrigin.seed(), Integer.SIZE);
    world.lastSpawn(entity.kind).write(entity.state, out);
  }

  private void writeControl(RecordedEntity entity) {
    writeOperation(RecordingFormat.CONTROL, entity.id);
    out.writeUnsigned(entity.player);
  }

  private void writeOperation(int operation, long id) {
    out.writeUnsigned(operation);
    world.writeId(id, out);
  }

  private void continueIfFull(int type) throws IOException {
    if (out.byteCount() >= RecordingFormat.FULL_PAYLOAD_BYTES) {
      endChunk(type | RecordingFormat.MORE);
      beginChunk();
    }
  }

  private void beginChunk() {
    out.clear();
    world.beginChunk();
  }

  private void endChunk(int type) throws IOException {
    out.writeUnsigned(RecordingFormat.STOP);
    writeChunk(type, out.bytes(), out.byteCount());
  }

  private void writeChunk(int type, byte[] payload, int length) throws IOException {
    int from = 0;
    do {
      int count = Math.min(length - from, RecordingFormat.MAX_PAYLOAD_BYTES);
      int head = RecordingFormat.head(from + count < length ? RecordingFormat.CUT : type, count);
      file.writeInt(head);
      file.write(payload, from, count);
      file.writeInt(RecordingFormat.checksum(offset, head, payload, from, count));
      offset += RecordingFormat.HEAD_BYTES + count + Integer.BYTES;
      from += count;
    } while (from < length);
  }
}
