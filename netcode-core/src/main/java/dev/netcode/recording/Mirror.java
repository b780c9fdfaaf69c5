package dev.netcode.recording;

import dev.netcode.catalog.Kind;
import dev.netcode.schema.Schema;
import dev.netcode.simulation.Lineage;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The world as the file has it so far. Writer and reader each keep one, and keep them equal. */
final class Mirror {
  final NavigableMap<Long, Entry> entries = new TreeMap<>();

  /** The id in the chunk's last change. */
  long lastId;

  private final Map<Kind<?>, Row> lastSpawns = new HashMap<>();

  void beginChunk() {
    lastId = 0;
    lastSpawns.clear();
  }

  /** Returns the state of the chunk's last spawn of a kind, against which the next is coded. */
  Row lastSpawn(Kind<?> kind) {
    return lastSpawns.computeIfAbsent(kind, each -> Row.zeros(each.schema()));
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
    final Kind<?> kind;
    final Lineage lineage;
    final Row state;
    @Nullable Row input;
    int teleports;
    long player;

    Entry(Kind<?> kind, Lineage lineage, Row state) {
      this.kind = kind;
      this.lineage = lineage;
      this.state = state;
    }

    Row input(Schema<?> schema) {
      if (input == null) {
        input = Row.zeros(schema);
      }
      return input;
    }
  }
}
