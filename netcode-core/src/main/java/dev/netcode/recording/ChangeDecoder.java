package dev.netcode.recording;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Form;
import dev.netcode.catalog.Kind;
import dev.netcode.game.Step;
import dev.netcode.recording.Mirror.Entry;
import dev.netcode.schema.Schema;
import dev.netcode.simulation.Lineage;
import java.util.ArrayList;
import java.util.List;

/** Turns payloads into changes that make sense, whatever the bytes are. */
final class ChangeDecoder {
  // Generous guesses at the heap that a change, and each lane of its record, comes to hold.
  private static final int BYTES_PER_CHANGE = 200;
  private static final int BYTES_PER_LANE = 40;

  private final Catalog<?> catalog;
  private final Header header;
  private final long maxHeapBytes;
  private final Mirror mirror = new Mirror();
  private List<Change> changes = new ArrayList<>();
  private long newestId;
  private int motorMarks;
  private long worldBytes;
  private long changesBytes;

  ChangeDecoder(Catalog<?> catalog, Header header, long maxHeapBytes) {
    this.catalog = catalog;
    this.header = header;
    this.maxHeapBytes = maxHeapBytes;
  }

  void decode(BitReader in, long tick) throws UnreadableException {
    mirror.beginChunk();
    for (int operation = in.readUnsigned(Format.CONTROL);
        operation != Format.STOP;
        operation = in.readUnsigned(Format.CONTROL)) {
      changes.add(operation == Format.MOTORS ? motorMark() : decode(operation, in, tick));
      changesBytes += BYTES_PER_CHANGE;
      if (worldBytes + changesBytes > maxHeapBytes) {
        throw new UnreadableException(
            "needs more than %d MB at tick %d. If its world really is that large, raise -Xmx."
                .formatted(maxHeapBytes >> 20, tick));
      }
    }
  }

  /** Returns what has been decoded since the last call, which was a tick or else a keyframe. */
  List<Change> take(boolean isTick) {
    require(motorMarks == (isTick ? 2 : 0), "the motors do not run once a tick");
    List<Change> taken = changes;
    changes = new ArrayList<>();
    motorMarks = 0;
    changesBytes = 0;
    return taken;
  }

  private Change motorMark() {
    return motorMarks++ == 0 ? Change.Motors.BEGIN : Change.Motors.END;
  }

  private Change decode(int operation, BitReader in, long tick) {
    long id = mirror.lastId + 1 + in.readSigned();
    mirror.lastId = id;
    if (operation == Format.SPAWN) {
      return spawn(id, in, tick);
    }
    if (operation == Format.EVENT) {
      require(id > 0 && id < Catalog.FIRST_PROVISIONAL_ID, "an id is out of range");
      return new Change.Emitted(id, event(in));
    }
    Entry entry = mirror.entries.get(id);
    if (entry == null) {
      throw new MalformedException("an entity that does not exist changes");
    }
    switch (operation) {
      case Format.INPUT -> {
        worldBytes += entry.input == null ? weight(catalog.input()) : 0;
        return new Change.Driven(id, read(entry.input(catalog.input()), in));
      }
      case Format.CONTROL -> {
        return new Change.Controlled(id, in.readUnsigned());
      }
      case Format.REMOVE -> {
        mirror.entries.remove(id);
        worldBytes -= weight(entry.kind.schema());
        worldBytes -= entry.input == null ? 0 : weight(catalog.input());
        return new Change.Removed(id);
      }
      default -> {
        entry.teleports += operation == Format.TELEPORT ? 1 : 0;
        entry.teleports %= 1 << Form.TELEPORT_BITS;
        return new Change.Moved(id, read(entry.state, in), entry.teleports);
      }
    }
  }

  private Change spawn(long id, BitReader in, long tick) {
    require(id > newestId && id < Catalog.FIRST_PROVISIONAL_ID, "an id is out of order");
    newestId = id;
    Kind<?> kind = header.kinds().get(in.readUnsigned(header.kinds().size() - 1));
    long parent = in.readUnsigned();
    require(parent < id, "an entity is older than its parent");
    Lineage lineage =
        new Lineage(id - in.readSigned(), tick - in.readSigned(), (int) in.read(Integer.SIZE));
    Row row = mirror.lastSpawn(kind);
    Object state = read(row, in);
    mirror.entries.put(id, new Entry(kind, lineage, row.copy()));
    worldBytes += weight(kind.schema());
    return new Change.Spawned(id, parent, lineage, state, 0);
  }

  /** Returns an event under the number that its type has today. */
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

  private Object read(Row row, BitReader in) {
    row.read(in);
    changesBytes += (long) BYTES_PER_LANE * row.values.length;
    return row.unpack();
  }

  private static long weight(Schema<?> schema) {
    return BYTES_PER_CHANGE + (long) BYTES_PER_LANE * schema.exact().size();
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new MalformedException(problem);
    }
  }
}
