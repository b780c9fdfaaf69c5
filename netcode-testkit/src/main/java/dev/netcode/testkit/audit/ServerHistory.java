package dev.netcode.testkit.audit;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.Internals;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The states of the server's entities at the end of each recent tick. */
public final class ServerHistory {
  private static final int SECONDS = 4;
  private static final int MAX_STATES = 500_000;

  private final List<EntityType<?>> kinds;
  private final boolean always;
  // For each tick, a column for each kind.
  private final Column[][] ring;
  private final int[] statesBySlot;
  private long newestTick;
  private int size;
  private long states;

  private boolean draining;
  private boolean outdated;

  ServerHistory(GameModel<?> game, boolean always) {
    this.always = always;
    kinds = game.kinds();
    ring = new Column[SECONDS * game.tickRate()][];
    statesBySlot = new int[ring.length];
  }

  /** During a drain every tick is recorded, and only age limits what is kept. */
  public void setDraining(boolean value) {
    draining = value;
  }

  /** Notes that leave hooks, which may change the world, have run since the last record. */
  void markOutdated() {
    outdated = true;
  }

  public void record(ServerWorld world) {
    outdated = false;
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
      columns[kind] = new Column(world.entities(kinds.get(kind).type()));
      added += columns[kind].states.length;
    }
    ring[slot(newestTick)] = columns;
    statesBySlot[slot(newestTick)] = added;
    states += added;
    size++;
  }

  /** Records the newest tick again, if it is outdated. */
  void amend(ServerWorld world) {
    if (outdated && size > 0 && newestTick == world.tick()) {
      states -= statesBySlot[slot(newestTick)];
      size--;
      newestTick--;
      record(world);
    }
  }

  /** Returns what is known of an entity at a tick, or null if it did not exist or is forgotten. */
  @Nullable EntityAtTick entityAt(long tick, long id, EntityType<?> kind) {
    if (!has(tick)) {
      return null;
    }
    Column column = ring[slot(tick)][kind.index()];
    int index = column.indexOf(id);
    return index < 0
        ? null
        : new EntityAtTick(column.states[index], column.teleports[index], column.players[index]);
  }

  boolean has(long tick) {
    return tick <= newestTick && newestTick - tick < size;
  }

  public <S> @Nullable S stateAt(long tick, long id, EntityType<S> kind) {
    if (!has(tick)) {
      throw new IllegalArgumentException(
          "The server's states of tick %d are not kept. The match has the %d ticks up to tick %d."
              .formatted(tick, size, newestTick));
    }
    EntityAtTick onServer = entityAt(tick, id, kind);
    return onServer == null ? null : kind.type().cast(onServer.state());
  }

  private void dropOldest() {
    int slot = slot(newestTick - --size);
    states -= statesBySlot[slot];
    ring[slot] = new Column[0];
  }

  private int slot(long tick) {
    return Math.floorMod(tick, ring.length);
  }

  /** An entity at the end of a tick. The id of its player is 0 if it has none. */
  record EntityAtTick(Object state, byte teleports, long playerId) {}

  private static final class Column {
    final List<? extends ServerEntity<?>> entities;
    final Object[] states;
    final byte[] teleports;
    final long[] players;

    Column(List<? extends ServerEntity<?>> entities) {
      this.entities = entities;
      states = new Object[entities.size()];
      teleports = new byte[states.length];
      players = new long[states.length];
      for (int index = 0; index < entities.size(); index++) {
        ServerEntity<?> entity = entities.get(index);
        Player player = entity.player();
        states[index] = entity.state();
        teleports[index] = (byte) Internals.teleports(entity);
        players[index] = player == null ? 0 : player.id();
      }
    }

    int indexOf(long id) {
      int low = 0;
      int high = entities.size();
      while (low < high) {
        int middle = (low + high) >>> 1;
        long found = entities.get(middle).id().value();
        if (found == id) {
          return middle;
        }
        low = found < id ? middle + 1 : low;
        high = found < id ? high : middle;
      }
      return -1;
    }
  }
}
