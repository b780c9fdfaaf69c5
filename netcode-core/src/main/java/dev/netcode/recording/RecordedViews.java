package dev.netcode.recording;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.interpolation.PastFrame;
import dev.netcode.recording.RecordedWorld.RecordedEntity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Codes the entities that players saw. Each is coded against the way that the same viewer last saw
 * it since the keyframe, or else against its authoritative state.
 */
final class RecordedViews {
  private static final int COUNT_BITS = 3;

  private record Key(long viewer, long entity, int kind) {}

  private final RecordedWorld world;
  private final Map<Key, RecordedRow> lastSeen = new HashMap<>();
  private long lanes;
  private long lastId;

  RecordedViews(RecordedWorld world) {
    this.world = world;
  }

  void beginChunk() {
    lastId = 0;
  }

  /** Forgets what was seen, which a reader who starts at this keyframe cannot know. */
  void passKeyframe() {
    lastSeen.clear();
    lanes = 0;
  }

  /** Returns how many rows are kept. */
  int rows() {
    return lastSeen.size();
  }

  /** Returns how many lanes those rows have in all. */
  long lanes() {
    return lanes;
  }

  void write(WorldChange.Saw saw, BitWriter out) {
    out.write(saw.entities().size(), COUNT_BITS);
    for (Entity<?> entity : saw.entities()) {
      out.writeSigned(entity.id().value() - lastId - 1);
      lastId = entity.id().value();
      RecordedRow last = baseline(saw.id(), lastId, saw.kind());
      RecordedRow next = RecordedRow.of(saw.kind().schema(), entity.state());
      boolean differs = !last.hasSameValues(next);
      out.writeFlag(differs);
      if (differs) {
        last.write(next, out);
      }
    }
  }

  WorldChange.Saw read(long viewer, EntityKind<?> kind, BitReader in) {
    long count = in.read(COUNT_BITS);
    if (count > WorldChange.Saw.MAX_ENTITIES) {
      throw new MalformedException("a view has too many entities");
    }
    List<Entity<?>> entities = new ArrayList<>();
    while (entities.size() < count) {
      lastId += 1 + in.readSigned();
      if (lastId <= 0 || lastId >= Catalog.FIRST_PROVISIONAL_ID) {
        throw new MalformedException("an id is out of range");
      }
      RecordedRow row = baseline(viewer, lastId, kind);
      if (in.readFlag()) {
        row.read(in, RecordingFormat.VERSION);
      }
      entities.add(new PastFrame.Seen<>(new EntityId(lastId), row.unpack()));
    }
    return new WorldChange.Saw(viewer, kind, entities);
  }

  private RecordedRow baseline(long viewer, long id, EntityKind<?> kind) {
    return lastSeen.computeIfAbsent(
        new Key(viewer, id, kind.index()),
        key -> {
          lanes += kind.schema().whole().exact().size();
          RecordedEntity entity = world.get(id);
          return entity != null && entity.kind == kind
              ? entity.state.copy()
              : RecordedRow.zeros(kind.schema());
        });
  }
}
