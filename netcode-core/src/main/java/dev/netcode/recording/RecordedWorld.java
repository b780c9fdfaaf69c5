package dev.netcode.recording;

import dev.netcode.catalog.EntityKind;
import dev.netcode.schema.Schema;
import dev.netcode.simulation.SpawnOrigin;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The world as the file has it so far. Writer and reader each keep one, and keep them equal. */
final class RecordedWorld {
  final NavigableMap<Long, Entry> entries = new TreeMap<>();

  /** The id in the chunk's last change. */
  long lastId;

  private final Map<EntityKind<?>, RecordedRow> lastSpawns = new HashMap<>();

  void beginChunk() {
    lastId = 0;
    lastSpawns.clear();
  }

  /** Returns the state of the chunk's last spawn of a kind, against which the next is coded. */
  RecordedRow lastSpawn(EntityKind<?> kind) {
    return lastSpawns.computeIfAbsent(kind, each -> RecordedRow.zeros(each.schema()));
  }

  /** Keeps the writer from using what a reader who starts at a keyframe cannot know. */
  void passKeyframe() {
    for (Entry entry : entries.values()) {
      entry.state.forgetSlopes();
      if (entry.input != null) {
        entry.input.forgetSlopes();
      }
    }
  }

  static final class Entry {
    final EntityKind<?> kind;
    final SpawnOrigin spawnOrigin;
    final RecordedRow state;
    @Nullable RecordedRow input;
    int teleports;
    long player;

    Entry(EntityKind<?> kind, SpawnOrigin spawnOrigin, RecordedRow state) {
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
