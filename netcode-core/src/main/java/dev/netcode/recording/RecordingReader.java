package dev.netcode.recording;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.WireLayout;
import dev.netcode.game.Step;
import dev.netcode.recording.RecordedWorld.RecordedEntity;
import dev.netcode.schema.Schema;
import dev.netcode.simulation.SpawnOrigin;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Reads a file's ticks as changes, from any keyframe. Whatever the bytes are, it returns only
 * changes that are consistent with the world so far, and keeps within a limit on memory. Not
 * thread-safe.
 */
public final class RecordingReader<I> {
  // Generous estimates of the heap that a decoded change, and each lane of its record, takes.
  private static final int BYTES_PER_CHANGE = 200;
  private static final int BYTES_PER_LANE = 40;

  private final Catalog<I> catalog;
  private final long maxHeapBytes;
  private final ChunkReader chunks;
  private final RecordingIndex index;
  private RecordedWorld world = new RecordedWorld();
  private long tick;
  private long newestId;
  private long worldBytes;
  // These two count within the tick or keyframe being read.
  private long changesBytes;
  private int motorBoundaries;

  /** Checks the whole file. A world that would take more than the given heap is refused. */
  public RecordingReader(SeekableByteChannel file, Catalog<I> game, long maxHeapBytes)
      throws IOException {
    this.maxHeapBytes = maxHeapBytes;
    chunks = new ChunkReader(file);
    catalog = chunks.version == 1 ? game.withEventsOfVersionOne() : game;
    index = RecordingIndex.scan(chunks, catalog);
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
    world = new RecordedWorld();
    newestId = 0;
    worldBytes = 0;
    tick = keyframeTick;
    return read(RecordingFormat.KEYFRAME);
  }

  /** Returns the changes of the next tick. */
  public List<WorldChange> readTick() throws IOException {
    tick++;
    return read(RecordingFormat.TICK);
  }

  private List<WorldChange> read(int type) throws IOException {
    List<WorldChange> changes = new ArrayList<>();
    changesBytes = 0;
    motorBoundaries = 0;
    try {
      // A keyframe between two ticks repeats what is known.
      do {
        nextChunk();
        if (chunks.type() == RecordingFormat.KEYFRAME) {
          world.views.passKeyframe();
        }
      } while (chunks.type() != type);
      BitReader in = chunks.payload();
      in.skip(type == RecordingFormat.KEYFRAME ? Long.SIZE : 0);
      decodeChunk(in, changes);
      while (chunks.continues()) {
        nextChunk();
        decodeChunk(chunks.payload(), changes);
      }
      int expected = type == RecordingFormat.TICK ? 2 : 0;
      require(motorBoundaries == expected, "the motors do not run once a tick");
      return changes;
    } catch (MalformedException damage) {
      throw new UnreadableException(
          String.format("cannot be decoded at tick %d: %s.", tick, damage.getMessage()));
    }
  }

  private void nextChunk() throws IOException {
    require(chunks.next(), "the file has shrunk since it was opened");
  }

  private void decodeChunk(BitReader in, List<WorldChange> changes) throws UnreadableException {
    world.beginChunk();
    int highest = chunks.version == 1 ? RecordingFormat.CONTROL : RecordingFormat.SAW;
    for (int operation = in.readUnsigned(highest);
        operation != RecordingFormat.STOP;
        operation = in.readUnsigned(highest)) {
      changes.add(decode(operation, in));
      changesBytes += BYTES_PER_CHANGE;
      long viewBytes =
          (long) BYTES_PER_CHANGE * world.views.rows() + BYTES_PER_LANE * world.views.lanes();
      if (worldBytes + viewBytes + changesBytes > maxHeapBytes) {
        throw new UnreadableException(
            String.format(
                "needs more than %d MB at tick %d. If its world really is that large, raise -Xmx.",
                maxHeapBytes >> 20, tick));
      }
    }
  }

  private WorldChange decode(int operation, BitReader in) {
    if (operation == RecordingFormat.MOTORS) {
      return motorBoundaries++ == 0 ? WorldChange.Motors.BEGIN : WorldChange.Motors.END;
    }
    require(
        operation < RecordingFormat.WORLD_MOTOR || motorBoundaries == 1,
        "a motor runs outside its part of the tick");
    if (operation == RecordingFormat.WORLD_MOTOR) {
      return WorldChange.Motors.WORLD;
    }
    long id = world.readId(in);
    if (operation == RecordingFormat.SPAWN) {
      return spawn(id, in);
    }
    if (operation == RecordingFormat.EVENT) {
      require(id > 0 && id < Catalog.FIRST_PROVISIONAL_ID, "an id is out of range");
      return new WorldChange.Emitted(id, event(in));
    }
    RecordedEntity entity = world.get(id);
    if (entity == null) {
      throw new MalformedException("an entity that does not exist changes");
    }
    switch (operation) {
      case RecordingFormat.INPUT -> {
        worldBytes += entity.input == null ? heapBytes(catalog.input()) : 0;
        return new WorldChange.Driven(id, read(entity.input(catalog.input()), in));
      }
      case RecordingFormat.CONTROL -> {
        return new WorldChange.Controlled(id, in.readUnsigned());
      }
      case RecordingFormat.SAW -> {
        WorldChange.Saw saw = world.views.read(id, readKind(in), in);
        changesBytes += saw.entities().size() * heapBytes(saw.kind().schema());
        return saw;
      }
      case RecordingFormat.REMOVE -> {
        world.remove(id);
        worldBytes -= heapBytes(entity.kind.schema());
        worldBytes -= entity.input == null ? 0 : heapBytes(catalog.input());
        return new WorldChange.Removed(id);
      }
      default -> {
        entity.teleports += operation == RecordingFormat.TELEPORT ? 1 : 0;
        entity.teleports %= 1 << WireLayout.TELEPORT_BITS;
        return new WorldChange.Moved(id, read(entity.state, in), entity.teleports);
      }
    }
  }

  private WorldChange spawn(long id, BitReader in) {
    require(id > newestId && id < Catalog.FIRST_PROVISIONAL_ID, "an id is out of order");
    newestId = id;
    EntityKind<?> kind = readKind(in);
    long parent = in.readUnsigned();
    require(parent < id, "an entity is older than its parent");
    SpawnOrigin spawnOrigin =
        new SpawnOrigin(id - in.readSigned(), tick - in.readSigned(), (int) in.read(Integer.SIZE));
    RecordedRow row = world.lastSpawn(kind);
    Object state = read(row, in);
    world.add(new RecordedEntity(id, kind, spawnOrigin, row.copy()));
    worldBytes += heapBytes(kind.schema());
    return new WorldChange.Spawned(id, parent, spawnOrigin, state, 0);
  }

  private EntityKind<?> readKind(BitReader in) {
    return index.header().kinds().get(in.readUnsigned(index.header().kinds().size() - 1));
  }

  /** Reads an event, and renumbers its type from the recorded game to the current one. */
  private byte[] event(BitReader in) {
    byte[] recorded = new byte[in.readUnsigned(Step.MAX_EVENT_BYTES)];
    in.readBytes(recorded, 0, recorded.length);
    BitReader fields = new BitReader().wrap(recorded);
    BitWriter out = new BitWriter();
    out.writeUnsigned(
        index.header().events().get(fields.readUnsigned(index.header().events().size() - 1)));
    while (fields.remainingBits() > 0) {
      int count = Math.min(Long.SIZE, fields.remainingBits());
      out.write(fields.read(count), count);
    }
    byte[] encoded = out.toByteArray();
    catalog.events().decode(encoded, 0, encoded.length);
    changesBytes += (long) BYTES_PER_LANE * Byte.SIZE * encoded.length;
    return encoded;
  }

  private Object read(RecordedRow row, BitReader in) {
    row.read(in, chunks.version);
    changesBytes += (long) BYTES_PER_LANE * row.size();
    return row.unpack();
  }

  private static long heapBytes(Schema<?> schema) {
    return BYTES_PER_CHANGE + (long) BYTES_PER_LANE * schema.whole().exact().size();
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new MalformedException(problem);
    }
  }
}
