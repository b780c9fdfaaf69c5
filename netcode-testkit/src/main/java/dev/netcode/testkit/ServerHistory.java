package dev.netcode.testkit;

import dev.netcode.catalog.Kind;
import dev.netcode.game.Game;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The states of the server's entities at the end of each recent tick. */
final class ServerHistory {
  private static final int SECONDS = 4;
  private static final int MAX_STATES = 500_000;

  private final List<Kind<?>> kinds;
  private final boolean always;
  // For each tick, a column for each kind.
  private final Column[][] ring;
  private final int[] statesBySlot;
  private long newestTick;
  private int size;
  private long states;

  /** While this is set, every tick is recorded and only age limits what is kept. */
  boolean draining;

  ServerHistory(Game<?> game, boolean always) {
    this.always = always;
    kinds = game.catalog().kinds();
    ring = new Column[SECONDS * game.tickRate()][];
    statesBySlot = new int[ring.length];
  }

  void record(ServerWorld world) {
    boolean recording = always || draining;
    while (size > 0 && (!recording || size == ring.length || (states > MAX_STATES && !draining))) {
      dropOldest();
    }
    newestTick = world.tick();
    if (!recording) {
      return;
    }
    Column[] columns = new Column[kinds.size()];
    int added = 0;
    for (int kind = 0; kind < columns.length; kind++) {
      columns[kind] = new Column(world.entities(kinds.get(kind).schema().type()));
      added += columns[kind].states.length;
    }
    ring[slot(newestTick)] = columns;
    statesBySlot[slot(newestTick)] = added;
    states += added;
    size++;
  }

  boolean has(long tick) {
    return tick <= newestTick && newestTick - tick < size;
  }

  <S> @Nullable S stateAt(long tick, long id, Kind<S> kind) {
    if (!has(tick)) {
      throw new IllegalArgumentException(
          "The server's states of tick %d are not kept. The match has the %d ticks up to tick %d."
              .formatted(tick, size, newestTick));
    }
    return kind.schema().type().cast(ring[slot(tick)][kind.index()].find(id));
  }

  private void dropOldest() {
    int slot = slot(newestTick - --size);
    states -= statesBySlot[slot];
    ring[slot] = new Column[0];
  }

  private int slot(long tick) {
    return Math.floorMod(tick, ring.length);
  }

  private static final class Column {
    final List<? extends ServerEntity<?>> entities;
    final Object[] states;

    Column(List<? extends ServerEntity<?>> entities) {
      this.entities = entities;
      states = new Object[entities.size()];
      for (int index = 0; index < entities.size(); index++) {
        states[index] = entities.get(index).state();
      }
    }

    @Nullable Object find(long id) {
      int low = 0;
      int high = entities.size();
      while (low < high) {
        int middle = (low + high) >>> 1;
        long found = entities.get(middle).id().value();
        if (found == id) {
          return states[middle];
        }
        low = found < id ? middle + 1 : low;
        high = found < id ? high : middle;
      }
      return null;
    }
  }
}
