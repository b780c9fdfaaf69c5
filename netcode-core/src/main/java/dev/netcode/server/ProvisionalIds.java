package dev.netcode.server;

import dev.netcode.field.EntityId;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.SpawnKeys;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/** Turns the provisional id by which a client knows a predicted spawn into the server's own. */
final class ProvisionalIds {
  // A client may name a spawn until it hears of its end, and the message may wait after that.
  private static final int SECONDS_KEPT_AFTER_REMOVAL = 10;

  private final long keptTicks;
  private final Map<Integer, EntityId> byKey = new HashMap<>();
  private final ArrayDeque<Removal> removals = new ArrayDeque<>();

  ProvisionalIds(int tickRate) {
    keptTicks = (long) SECONDS_KEPT_AFTER_REMOVAL * tickRate;
  }

  /** Notes a spawn that a client may have predicted. */
  void spawned(Body<?> body) {
    byKey.put(body.identity().spawnKey(), body.id());
  }

  void removed(Body<?> body, long tick) {
    while (!removals.isEmpty() && removals.getFirst().tick() < tick - keptTicks) {
      Removal old = removals.removeFirst();
      byKey.remove(old.key(), old.id());
    }
    if (body.identity().isSpawn()) {
      removals.addLast(new Removal(body.identity().spawnKey(), body.id(), tick));
    }
  }

  /** Returns the same instance unless it is the provisional id of a spawn that the server made. */
  EntityId resolve(EntityId id) {
    return SpawnKeys.isProvisional(id.value())
        ? byKey.getOrDefault(SpawnKeys.inProvisionalId(id.value()), id)
        : id;
  }

  private record Removal(int key, EntityId id, long tick) {}
}
