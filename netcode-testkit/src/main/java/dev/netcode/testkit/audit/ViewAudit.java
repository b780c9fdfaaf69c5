package dev.netcode.testkit.audit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.Internals;
import dev.netcode.client.Departure;
import dev.netcode.client.EntityView;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.server.ServerEntity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A view always shows the same entity, and a spawn whose press the server carried out keeps the
 * view that was predicted for it.
 */
final class ViewAudit implements ClientAudit {
  // The server carries out a press up to this late.
  private static final double LATE_PRESS_SECONDS = 0.25;
  private static final int REMEMBERED_SECONDS = 2;

  /** A predicted spawn that the server has yet to confirm. */
  private record Spawn(EntityType<?> kind, long id, long tick, boolean ofPress) {}

  private final AuditedClient client;
  private final Map<EntityView<?>, Long> ids = new HashMap<>();
  private final Map<EntityView<?>, Spawn> unconfirmed = new LinkedHashMap<>();
  private final List<Spawn> justVanished = new ArrayList<>();

  // The predicted spawns of presses that vanished on a later snapshot, by their spawn keys.
  private final Map<Integer, Spawn> refused = new HashMap<>();
  private long newestTick = Long.MIN_VALUE;
  private long restartTick = Long.MIN_VALUE;

  ViewAudit(AuditedClient client) {
    this.client = client;
  }

  @Override
  public void appeared(EntityType<?> kind, EntityView<?> view) {
    long id = view.id().value();
    ClientInspection inspection = client.inspection();
    if (id >= Internals.FIRST_PROVISIONAL_ID) {
      unconfirmed.put(
          view,
          new Spawn(
              kind, id, inspection.frame().simulatedTick(), inspection.isSpawnOfNewestPress(id)));
      return;
    }
    ids.put(view, id);
    ServerEntity<?> entity = refused.isEmpty() || !view.isPredicted() ? null : onServer(kind, view);
    Spawn spawn = entity == null ? null : refused.remove(Internals.spawnKey(entity));
    if (entity != null
        && spawn != null
        && (double) (Internals.birthTick(entity) - spawn.tick())
            <= LATE_PRESS_SECONDS * client.model.tickRate()) {
      client.fail(
          "On %s the spawn of the press at tick %d vanished, and came back as a new view: %s"
              .formatted(client, spawn.tick(), view));
    }
  }

  @Override
  public void disappeared(EntityView<?> view, Departure why) {
    Spawn spawn = unconfirmed.remove(view);
    Long id = ids.remove(view);
    if (id != null && id != view.id().value()) {
      client.fail("On %s the view of entity %d became that of %s".formatted(client, id, view));
    }
    // One that is still predicted was removed by its own motor.
    if (spawn != null
        && spawn.ofPress()
        && spawn.id() == view.id().value()
        && !client.inspection().predicts(spawn.id())) {
      justVanished.add(spawn);
    }
  }

  @Override
  public void ticked(TickReport report) {
    if (report.outcome() == Outcome.RESET
        || report.outcome() == Outcome.ADOPT
        || report.inputTick() != newestTick + 1) {
      restartTick = Math.max(newestTick, report.inputTick());
    }
    newestTick = report.inputTick();
    for (Spawn spawn : justVanished) {
      // A replay from before the press may rightly find that it spawns nothing.
      if (spawn.tick() > restartTick && report.serverTick() >= spawn.tick()) {
        refused.put(Internals.spawnKey(spawn.id()), spawn);
      }
    }
    justVanished.clear();
    long oldestTick = newestTick - (long) REMEMBERED_SECONDS * client.model.tickRate();
    refused.values().removeIf(spawn -> spawn.tick() < oldestTick);
  }

  @Override
  public void frameEnded(Object input) {
    unconfirmed.entrySet().removeIf(entry -> isConfirmed(entry.getKey(), entry.getValue()));
  }

  private boolean isConfirmed(EntityView<?> view, Spawn spawn) {
    long id = view.id().value();
    if (id == spawn.id()) {
      return false;
    }
    ids.put(view, id);
    ServerEntity<?> entity = onServer(spawn.kind(), view);
    if (id >= Internals.FIRST_PROVISIONAL_ID
        || (entity != null && Internals.spawnKey(entity) != Internals.spawnKey(spawn.id()))) {
      client.fail(
          "On %s the view of a spawn at tick %d became that of another: %s"
              .formatted(client, spawn.tick(), view));
    }
    return true;
  }

  private @Nullable ServerEntity<?> onServer(EntityType<?> kind, EntityView<?> view) {
    return client.world().find(view.id(), kind.type());
  }
}
