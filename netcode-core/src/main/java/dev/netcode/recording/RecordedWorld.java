package dev.netcode.recording;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.EntityKind;
import dev.netcode.schema.Schema;
import dev.netcode.simulation.SpawnOrigin;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The world as recorded so far, against which the next change is coded. The writer and the reader
 * each own one, and apply the same changes to it.
 */
final class RecordedWorld {
  private final NavigableMap<Long, RecordedEntity> entities = new TreeMap<>();

  final RecordedViews views = new RecordedViews(this);

  private long lastId;

  private final Map<EntityKind<?>, RecordedRow> lastSpawns = new HashMap<>();

  @Nullable RecordedEntity get(long id) {
    return entities.get(id);
  }

  void add(RecordedEntity entity) {
    entities.put(entity.id, entity);
  }

  void remove(long id) {
    entities.remove(id);
  }

  /** Returns the entities in order of id. */
  Iterable<RecordedEntity> all() {
    return entities.values();
  }

  /** Writes an id as its distance from the one after the chunk's last. */
  void writeId(long id, BitWriter out) {
    out.writeSigned(id - lastId - 1);
    lastId = id;
  }

  long readId(BitReader in) {
    lastId += 1 + in.readSigned();
    return lastId;
  }

  void beginChunk() {
    lastId = 0;
    lastSpawns.clear();
    views.beginChunk();
  }

  /** Returns the state of the chunk's last spawn of a kind, against which the next is coded. */
  RecordedRow lastSpawn(EntityKind<?> kind) {
    return lastSpawns.computeIfAbsent(kind, each -> RecordedRow.zeros(each.schema()));
  }

  /** Forgets the slopes, which a reader who starts at this keyframe cannot know. */
  void passKeyframe() {
    views.passKeyframe();
    for (RecordedEntity entity : entities.values()) {
      entity.state.forgetSlopes();
      if (entity.input != null) {
        entity.input.forgetSlopes();
      }
    }
  }

  static final class RecordedEntity {
    final long id;
    final EntityKind<?> kind;
    final SpawnOrigin spawnOrigin;
    final RecordedRow state;
    @Nullable RecordedRow input;

    // The record that the state's row was packed from. Only a writer has it.
    @Nullable Object packedFrom;

    int teleports;
    long player;

    RecordedEntity(long id, EntityKind<?> kind, SpawnOrigin spawnOrigin, RecordedRow state) {
      this.id = id;
      this.kind = kind;
      this.spawnOrigin = spawnOrigin;
      this.state = state;
    }

    RecordedRow input(Schema<?> schema) {
      if (input == null) {
        input = RecordedRow.zeros(schema);
      }
      return input;
    }
  }
}
