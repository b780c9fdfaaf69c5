package dev.netcode.testkit.audit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.Internals;
import dev.netcode.bridge.RecordType.Precision;
import dev.netcode.client.EntityView;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares one client with the server, in a world that may keep moving. States are compared at the
 * same tick. The client must have what has been in its view for a while, and may have what was
 * there a short while ago.
 */
final class StateComparison {
  // Longer than the server takes to notice that an entity has come into view.
  private static final double SHORTEST_SECONDS = 0.25;
  // On a full link spawns and despawns queue, so their grace period grows with the time waited.
  private static final int WAIT_PER_GRACE = 20;

  private final AuditedClient client;
  private final ClientInspection inspection;
  private final ServerHistory history;
  private final List<EntityType<?>> kinds;
  private final long startTick;
  private final long shortestTicks;
  private final Map<ServerEntity<?>, Long> requiredSince = new LinkedHashMap<>();
  private final Map<Long, Long> lastAllowed = new HashMap<>();
  private final Set<Long> earlySpawns = new HashSet<>();
  private long rationedTick = Long.MIN_VALUE;

  StateComparison(AuditedClient client) {
    this.client = client;
    inspection = client.inspection();
    history = client.history;
    kinds = client.model.kinds();
    startTick = client.world().tick();
    shortestTicks = (long) Math.ceil(SHORTEST_SECONDS * client.model.tickRate());
    for (EntityType<?> kind : kinds) {
      for (EntityView<?> view : client.game().entities(kind.type())) {
        earlySpawns.add(view.id().value());
      }
    }
  }

  /** Notes what is in the player's view. Call it after each snapshot. */
  void noteView(Player player) {
    Long tick = client.world().tick();
    rationedTick = Internals.ofPlayer(player).isRationed() ? tick : rationedTick;
    requiredSince.keySet().removeIf(ServerEntity::isRemoved);
    for (EntityType<?> kind : kinds) {
      for (ServerEntity<?> entity : client.world().entities(kind.type())) {
        if (Internals.ofPlayer(player).maySee(entity)) {
          lastAllowed.put(entity.id().value(), tick);
        }
        if (Internals.ofPlayer(player).mustSee(entity)) {
          requiredSince.putIfAbsent(entity, tick);
        } else {
          requiredSince.remove(entity);
        }
      }
    }
  }

  /** Returns the first difference, or null if there is none. */
  @Nullable String difference() {
    long tick = client.outcomes.serverTick;
    boolean linkIsFull = rationedTick >= startTick;
    long graceTicks = Math.max(shortestTicks, linkIsFull ? (tick - startTick) / WAIT_PER_GRACE : 0);
    long settledTick = Math.min(tick, (long) client.game().viewTick()) - graceTicks;
    if (settledTick < startTick || !history.has(tick)) {
      return "lags, having reconciled tick %d and drawn tick %.0f"
          .formatted(tick, client.game().viewTick());
    }
    for (Map.Entry<ServerEntity<?>, Long> required : requiredSince.entrySet()) {
      ServerEntity<?> entity = required.getKey();
      if (required.getValue() <= settledTick
          && client.game().find(entity.id(), entity.state().getClass()) == null
          && inspection.predictedAt(entity.id().value(), tick) == null
          && !inspection.isPredictedGone(entity.id().value())) {
        return "lacks %s, which has been in its view since tick %d"
            .formatted(entity, required.getValue());
      }
    }
    String difference = null;
    for (int index = 0; index < kinds.size() && difference == null; index++) {
      difference = difference(kinds.get(index), tick, settledTick);
    }
    return difference;
  }

  private <S> @Nullable String difference(EntityType<S> kind, long tick, long settledTick) {
    for (EntityView<S> view : client.game().entities(kind.type())) {
      long id = view.id().value();
      String difference;
      if (id >= Internals.FIRST_PROVISIONAL_ID) {
        difference = earlySpawns.contains(id) ? "the server never confirmed this spawn" : null;
      } else if (lastAllowed.getOrDefault(id, Long.MIN_VALUE) < settledTick) {
        difference = "it is gone or out of view on the server";
      } else {
        difference = view.isPredicted() ? predicted(kind, view, tick) : observed(kind, id, tick);
        if (difference == null && kind.showsPlayer()) {
          difference = player(kind, view, settledTick);
        }
      }
      if (difference != null) {
        return "differs in %s at tick %d: %s".formatted(view, tick, difference);
      }
    }
    return null;
  }

  /** The view must name a player whom the entity has had since a tick. */
  private @Nullable String player(EntityType<?> kind, EntityView<?> view, long sinceTick) {
    long onServer = 0;
    for (long tick = sinceTick; tick <= client.world().tick(); tick++) {
      ServerHistory.EntityAtTick entity = history.entityAt(tick, view.id().value(), kind);
      if (entity == null || entity.playerId() == view.playerId()) {
        return null;
      }
      onServer = entity.playerId();
    }
    return describe("its player", view.playerId(), onServer);
  }

  private <S> @Nullable String predicted(EntityType<S> kind, EntityView<S> view, long tick) {
    S actual = history.stateAt(tick, view.id().value(), kind);
    S predicted = kind.type().cast(inspection.predictedAt(view.id().value(), tick));
    if (actual == null || predicted == null) {
      return "only one side has a state of that tick";
    }
    ServerEntity<S> entity = client.world().find(view.id(), kind.type());
    Player owner = entity == null ? null : entity.player();
    S shared = kind.copy(Precision.PREDICTED, actual);
    boolean owned = owner != null && owner.id() == client.game().playerId();
    S expected = owned ? actual : shared;
    // Whose it was is no longer known once the server has removed it.
    return kind.withinTolerance(predicted, expected)
            || (entity == null && kind.withinTolerance(predicted, actual))
        ? null
        : describe(kind, predicted, expected);
  }

  private <S> @Nullable String observed(EntityType<S> kind, long id, long tick) {
    ClientInspection.Sample sample = inspection.receivedBy(id, tick);
    S expected = rounded(kind, id, tick);
    if (sample == null || expected == null) {
      // It has just come or gone, and the drawing runs behind.
      return null;
    }
    S received = kind.type().cast(sample.state());
    // With too little bandwidth, an entity that keeps moving is always waiting for its turn.
    boolean awaitsTurn =
        sample.tick() >= startTick
            && rationedTick > sample.tick()
            && isCurrent(kind, id, received, sample.tick())
            && !expected.equals(rounded(kind, id, tick - shortestTicks));
    return awaitsTurn || isCurrent(kind, id, received, tick)
        ? null
        : describe(kind, received, expected);
  }

  /** Says whether a state is the server's at a tick, apart from fields that cannot keep up. */
  private <S> boolean isCurrent(EntityType<S> kind, long id, S received, long tick) {
    S expected = rounded(kind, id, tick);
    if (expected == null || received.equals(expected)) {
      return expected != null;
    }
    List<Object> held = kind.streamedFields(received);
    List<Object> wanted = kind.streamedFields(expected);
    return !held.equals(wanted)
        && Arrays.equals(kind.pose(received), kind.pose(expected))
        && IntStream.range(0, held.size())
            .allMatch(
                field ->
                    held.get(field).equals(wanted.get(field))
                        || isOutrun(kind, id, field, held.get(field), tick));
  }

  /**
   * A field that changes faster than it streams is always behind. It must hold a value that the
   * server has had during this comparison, and has replaced at least twice, the last time lately.
   */
  private <S> boolean isOutrun(EntityType<S> kind, long id, int field, Object held, long tick) {
    Object later = null;
    int changes = 0;
    for (long past = tick; past >= startTick; past--) {
      S state = rounded(kind, id, past);
      if (state == null || (changes == 0 && tick - past > client.model.tickRate())) {
        return false;
      }
      Object value = kind.streamedFields(state).get(field);
      changes += later == null || value.equals(later) ? 0 : 1;
      if (value.equals(held)) {
        return changes >= 2;
      }
      later = value;
    }
    return false;
  }

  private <S> @Nullable S rounded(EntityType<S> kind, long id, long tick) {
    S state = history.has(tick) ? history.stateAt(tick, id, kind) : null;
    return state == null ? null : kind.copy(Precision.ROUNDED, state);
  }

  static <S> String describe(EntityType<S> kind, S onClient, S onServer) {
    return kind.differences(onClient, onServer).stream()
        .map(field -> describe(field.name(), field.predicted(), field.actual()))
        .collect(Collectors.joining(", "));
  }

  static String describe(String field, Object onClient, Object onServer) {
    return "%s is %s on the client and %s on the server".formatted(field, onClient, onServer);
  }
}
