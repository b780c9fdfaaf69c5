package dev.netcode.testkit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.Internals;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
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
 * A view stays one entity, and a spawn whose press the server carried out keeps the view that was
 * predicted for it.
 */
final class ViewAudit<I> implements Audit<I> {
  // The server carries out a press up to this late.
  private static final double LATE_PRESS_SECONDS = 0.25;
  private static final int REMEMBERED_SECONDS = 2;

  private final List<Views> byClient = new ArrayList<>();

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    Views views = new Views(client);
    byClient.add(client.index(), views);
    builder.onTick(views::ticked);
    for (EntityType<?> kind : new GameModel<>(builder.game()).kinds()) {
      builder.onAppear(kind.type(), view -> views.appeared(kind, view));
      builder.onDisappear(kind.type(), (view, why) -> views.disappeared(view));
    }
  }

  @Override
  public void frameEnded(MatchClient<I> client, I input) {
    byClient.get(client.index()).drawn();
  }

  /** A predicted spawn that the server has yet to confirm. */
  private record Spawn(EntityType<?> kind, long id, long tick, boolean ofPress) {}

  private static final class Views {
    private final MatchClient<?> client;
    private final Map<EntityView<?>, Long> ids = new HashMap<>();
    private final Map<EntityView<?>, Spawn> unconfirmed = new LinkedHashMap<>();
    private final List<Spawn> justVanished = new ArrayList<>();

    // The spawns of presses that a snapshot of a later tick took away, by their keys.
    private final Map<Integer, Spawn> refused = new HashMap<>();
    private long newestTick = Long.MIN_VALUE;
    private long restartTick = Long.MIN_VALUE;

    Views(MatchClient<?> client) {
      this.client = client;
    }

    void appeared(EntityType<?> kind, EntityView<?> view) {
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
      ServerEntity<?> entity =
          refused.isEmpty() || !view.isPredicted() ? null : onServer(kind, view);
      Spawn spawn = entity == null ? null : refused.remove(Internals.spawnKey(entity));
      if (entity != null
          && spawn != null
          && (double) (Internals.birthTick(entity) - spawn.tick())
              <= LATE_PRESS_SECONDS * client.match.game().tickRate()) {
        client.match.reportFailure(
            "On %s the spawn of the press at tick %d vanished, and came back as a new view: %s"
                .formatted(client, spawn.tick(), view));
      }
    }

    void disappeared(EntityView<?> view) {
      Spawn spawn = unconfirmed.remove(view);
      Long id = ids.remove(view);
      if (id != null && id != view.id().value()) {
        client.match.reportFailure(
            "On %s the view of entity %d became that of %s".formatted(client, id, view));
      }
      // One that is still predicted was removed by its own motor.
      if (spawn != null
          && spawn.ofPress()
          && spawn.id() == view.id().value()
          && !client.inspection().predicts(spawn.id())) {
        justVanished.add(spawn);
      }
    }

    void ticked(TickReport report) {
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
      long oldestTick = newestTick - (long) REMEMBERED_SECONDS * client.match.game().tickRate();
      refused.values().removeIf(spawn -> spawn.tick() < oldestTick);
    }

    void drawn() {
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
        client.match.reportFailure(
            "On %s the view of a spawn at tick %d became that of another: %s"
                .formatted(client, spawn.tick(), view));
      }
      return true;
    }

    private @Nullable ServerEntity<?> onServer(EntityType<?> kind, EntityView<?> view) {
      return client.match.world().find(view.id(), kind.type());
    }
  }
}
