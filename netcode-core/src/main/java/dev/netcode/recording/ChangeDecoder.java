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
import java.util.ArrayList;
import java.util.List;

/**
 * Decodes the payloads of chunks into changes. Whatever the bytes are, it returns only changes that
 * are consistent with the world so far, and keeps within a limit on memory.
 */
final class ChangeDecoder {
  // Generous estimates of the heap that a decoded change, and each lane of its record, takes.
  private static final int BYTES_PER_CHANGE = 200;
  private static final int BYTES_PER_LANE = 40;

  private final Catalog<?> catalog;
  private final RecordingHeader header;
  private final long maxHeapBytes;
  private final RecordedWorld world = new RecordedWorld();
  private List<WorldChange> changes = new ArrayList<>();
  private long newestId;
  private int motorBoundaries;
  private long worldBytes;
  private long changesBytes;

  ChangeDecoder(Catalog<?> catalog, RecordingHeader header, long maxHeapBytes) {
    this.catalog = catalog;
    this.header = header;
    this.maxHeapBytes = maxHeapBytes;
  }

  void decode(BitReader in, long tick) throws UnreadableException {
    world.beginChunk();
    for (int operation = in.readUnsigned(RecordingFormat.CONTROL);
        operation != RecordingFormat.STOP;
        operation = in.readUnsigned(RecordingFormat.CONTROL)) {
      changes.add(
          operation == RecordingFormat.MOTORS ? motorBoundary() : decode(operation, in, tick));
      changesBytes += BYTES_PER_CHANGE;
      if (worldBytes + changesBytes > maxHeapBytes) {
        throw new UnreadableException(
            "needs more than %d MB at tick %d. If its world really is that large, raise -Xmx."
                .formatted(maxHeapBytes >> 20, tick));
      }
    }
  }

  /** Returns the changes decoded since the last call, which make up one tick or one keyframe. */
  List<WorldChange> take(boolean isTick) {
    require(motorBoundaries == (isTick ? 2 : 0), "the motors do not run once a tick");
    List<WorldChange> taken = changes;
    changes = new ArrayList<>();
    motorBoundaries = 0;
    changesBytes = 0;
    return taken;
  }

  private WorldChange motorBoundary() {
    return motorBoundaries++ == 0 ? WorldChange.Motors.BEGIN : WorldChange.Motors.END;
  }

  private WorldChange decode(int operation, BitReader in, long tick) {
    long id = world.readId(in);
    if (operation == RecordingFormat.SPAWN) {
      return spawn(id, in, tick);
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

  private WorldChange spawn(long id, BitReader in, long tick) {
    require(id > newestId && id < Catalog.FIRST_PROVISIONAL_ID, "an id is out of order");
    newestId = id;
    EntityKind<?> kind = header.kinds().get(in.readUnsigned(header.kinds().size() - 1));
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

  /** Reads an event, and renumbers its type from the recorded game to the current one. */
  private byte[] event(BitReader in) {
    byte[] recorded = new byte[in.readUnsigned(Step.MAX_EVENT_BYTES)];
    in.readBytes(recorded, 0, recorded.length);
    BitReader fields = new BitReader().wrap(recorded);
    BitWriter out = new BitWriter();
    out.writeUnsigned(header.events().get(fields.readUnsigned(header.events().size() - 1)));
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
    row.read(in);
    changesBytes += (long) BYTES_PER_LANE * row.size();
    return row.unpack();
  }

  private static long heapBytes(Schema<?> schema) {
    return BYTES_PER_CHANGE + (long) BYTES_PER_LANE * schema.exact().size();
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new MalformedException(problem);
    }
  }
}
