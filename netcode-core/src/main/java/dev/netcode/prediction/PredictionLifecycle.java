package dev.netcode.prediction;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.history.IdTable;
import dev.netcode.simulation.EntityIdentity;
import dev.netcode.simulation.SimulatedWorld;
import dev.netcode.simulation.SpawnKeys;
import dev.netcode.simulation.SpawnOrigin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which entities a client predicts, and the one place where they move between {@linkplain Phase
 * phases}.
 *
 * <pre>
 * from     to       when
 * -        LISTED   a snapshot lists an entity that the client did not foresee
 * -        LIVE     a motor spawns it
 * LIVE     ENDED    its motor removes it
 * any      LIVE     a correction starts from a tick at which it existed
 * any      UNDONE   a replay starts from a tick at which this unconfirmed spawn did not exist
 * UNDONE   LIVE     the replay makes the same spawn again
 * any      GONE     the server does not have it, and is not about to
 * </pre>
 *
 * <p>A spawn has a provisional id until a snapshot lists an entity with its {@linkplain SpawnKeys
 * key}. That changes its id and not its phase.
 */
public final class PredictionLifecycle {
  /** The most entities that are predicted at once. Spawns beyond it wait for the server. */
  static final int MAX_BODIES = 4096;

  // A press may arrive 250 ms late, and then wait a few ticks behind others.
  private static final double LATE_PRESS_SECONDS = 0.3;

  // Departures come first, so that a game never has two views of one thing.
  private static final Comparator<PredictedBody<?>> ANNOUNCING_ORDER =
      Comparator.<PredictedBody<?>, Boolean>comparing(PredictedBody::isLive)
          .thenComparingLong(body -> body.id().value());

  /** Where an entity is in its life on this client. */
  enum Phase {
    /** A snapshot has it, but the prediction does not yet. */
    LISTED,
    /** It exists at the newest predicted tick. */
    LIVE,
    /** The prediction has removed it, and the server may still have it. */
    ENDED,
    /** It is a spawn that the replay in progress has yet to make again. */
    UNDONE,
    /** It is forgotten. */
    GONE
  }

  /** What the client takes an entity's state at a snapshot's tick to be. */
  private enum Basis {
    /** The state that the server gave. */
    SERVER,
    /** Its own prediction, because the server's state of it is out of date or has yet to come. */
    PREDICTION,
    /** None, because it did not exist. */
    ABSENT
  }

  private final SimulatedWorld<PredictedBody<?>> world;
  private final Observer observer;
  private final int historyTicks;
  private final long latePressTicks;
  // Every entity that is not GONE.
  private final IdTable<PredictedBody<?>> bodies = new IdTable<>();
  private final IdTable<PredictedBody<?>> spawnsByKey = new IdTable<>();
  private final List<PredictedBody<?>> unannounced = new ArrayList<>();
  private long spawnOrder;

  public PredictionLifecycle(
      Catalog<?> catalog,
      SimulatedWorld<PredictedBody<?>> world,
      int historyTicks,
      Observer observer) {
    this.world = world;
    this.historyTicks = historyTicks;
    this.observer = observer;
    latePressTicks = (long) Math.ceil(LATE_PRESS_SECONDS * catalog.tickRate());
  }

  /** Returns for how many ticks after its own a press may still happen. */
  public long latePressTicks() {
    return latePressTicks;
  }

  public int historyTicks() {
    return historyTicks;
  }

  /** Returns an entity that is predicted, even if its motor has removed it, or null. */
  public @Nullable PredictedBody<?> find(long id) {
    return bodies.get(id);
  }

  /** Returns the id that a spawn has now, given any that it had. Any other id stays as it is. */
  public EntityId resolve(EntityId id) {
    PredictedBody<?> spawn =
        SpawnKeys.isProvisional(id.value())
            ? spawnsByKey.get(SpawnKeys.inProvisionalId(id.value()))
            : null;
    return spawn == null || spawn.id().equals(id) ? id : spawn.id();
  }

  /** Returns every entity that is predicted, even if its motor has removed it, in id order. */
  public List<PredictedBody<?>> all() {
    return bodies.list();
  }

  int size() {
    return bodies.size();
  }

  /** Returns the entity of a rank in id order. */
  PredictedBody<?> at(int rank) {
    return bodies.at(rank);
  }

  /**
   * Finds the body of each entity that a snapshot lists: the one with its id, a predicted spawn
   * with its key, or a new one.
   */
  void identify(AuthoritativeSnapshot authority) {
    for (int rank = 0; rank < bodies.size(); rank++) {
      bodies.at(rank).listed = null;
    }
    for (int index = 0; index < authority.size(); index++) {
      AuthoritativeState serverState = authority.get(index);
      PredictedBody<?> body = bodies.get(serverState.identity.id());
      body = body != null ? body : confirmOrAdd(serverState);
      if (body.listed == null && body.kind() == serverState.kind) {
        body.listed = serverState;
        body.remember(serverState);
      }
    }
  }

  /** Says whether the prediction can stand as it is. */
  boolean agrees(AuthoritativeSnapshot authority) {
    for (int rank = 0; rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      boolean agrees =
          switch (basis(body, authority)) {
            case SERVER -> body.agrees(Objects.requireNonNull(body.listed), authority.tick);
            // Every snapshot has the present state of the main controlled entity, so the client has
            // lost control of this one.
            case PREDICTION -> !body.isMainControlled();
            case ABSENT -> body.stateAt(authority.tick) == null;
          };
      if (!agrees) {
        return false;
      }
    }
    return true;
  }

  /** Forgets the entities that both sides agree were gone by a snapshot. */
  void keep(AuthoritativeSnapshot authority) {
    for (int rank = bodies.size() - 1; rank >= 0; rank--) {
      PredictedBody<?> body = bodies.at(rank);
      if (body.listed == null
          && body.stateAt(authority.tick) == null
          && !isYetToCome(body, authority)) {
        moveTo(Phase.GONE, body);
      }
    }
  }

  /**
   * Puts every entity as it was at a snapshot's tick. {@link #endReplay} must follow the replay.
   */
  void beginReplay(AuthoritativeSnapshot authority) {
    for (int rank = 0; rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      switch (basis(body, authority)) {
        case SERVER -> takeListed(body, authority);
        case PREDICTION -> {
          body.rewind(authority.tick);
          if (body.isMainControlled()) {
            body.reason = PredictionReason.OWNED;
            body.holdInput(null);
          }
          moveTo(Phase.LIVE, body);
        }
        case ABSENT -> {
          // One that has already ended must not return as new when the server gets to it.
          boolean remembered =
              body.listed != null
                  || (body.spawnOrigin().birthTick() <= authority.tick
                      && awaitsPress(body, authority));
          moveTo(remembered ? Phase.ENDED : Phase.UNDONE, body);
        }
      }
    }
  }

  void endReplay() {
    for (int rank = bodies.size() - 1; rank >= 0; rank--) {
      if (bodies.at(rank).phase == Phase.UNDONE) {
        moveTo(Phase.GONE, bodies.at(rank));
      }
    }
  }

  /** Takes a snapshot's states as the present ones, where there is no history to replay. */
  void adopt(AuthoritativeSnapshot authority) {
    for (int rank = bodies.size() - 1; rank >= 0; rank--) {
      PredictedBody<?> body = bodies.at(rank);
      if (body.listed != null) {
        takeListed(body, authority);
      } else if (!isYetToCome(body, authority)) {
        moveTo(Phase.GONE, body);
      }
    }
  }

  /** Forgets the unconfirmed spawns after a tick to which the clock has jumped back. */
  void forgetSpawnsAfter(long tick) {
    for (PredictedBody<?> body : bodies.list()) {
      if (body.isProvisional() && body.spawnOrigin().birthTick() > tick) {
        moveTo(Phase.GONE, body);
      }
    }
  }

  /**
   * Takes a motor's spawn. One that was predicted before keeps its body, and so its view.
   *
   * @param press the serial of the press in this tick's input, or 0
   */
  <S> @Nullable PredictedBody<?> spawn(
      PredictedBody<?> parent,
      long press,
      EntityKind<S> kind,
      SpawnOrigin spawnOrigin,
      int key,
      S state) {
    boolean shared = parent.reason == PredictionReason.SHARED;
    PredictedBody<?> body = spawnsByKey.get(key);
    if (shared && !observer.predictsForOthers(kind)) {
      return null;
    } else if (body == null && bodies.size() < MAX_BODIES) {
      body =
          add(
              new EntityIdentity(SpawnKeys.provisionalId(spawnOrder++, key), spawnOrigin, key),
              kind,
              state);
    } else if (body != null && body.isProvisional() && body.kind() == kind) {
      body.rename(new EntityIdentity(body.id().value(), spawnOrigin, key));
      body.clearHistory();
    } else {
      // There is no room, or the server has made this spawn already.
      return null;
    }
    body.reason = shared ? PredictionReason.SHARED : PredictionReason.OWNED;
    body.shownPlayerId = parent.shownPlayerId;
    body.causingPress =
        parent.isControlled() ? press : parent.isProvisional() ? parent.causingPress : 0;
    body.take(state, 0, 0);
    moveTo(Phase.LIVE, body);
    return body;
  }

  /** Takes a motor's removal in a tick, whose input has the press of a serial, or 0. */
  void end(PredictedBody<?> body, long tick, long press) {
    body.endedTick = tick;
    body.endingPress = body.isControlled() ? 0 : press;
    moveTo(Phase.ENDED, body);
  }

  /** Shows the observer each entity that may have come or gone since the last call. */
  void announce() {
    if (!unannounced.isEmpty()) {
      unannounced.sort(ANNOUNCING_ORDER);
      unannounced.forEach(observer::presenceChanged);
      unannounced.clear();
    }
  }

  private Basis basis(PredictedBody<?> body, AuthoritativeSnapshot authority) {
    boolean existed = body.stateAt(authority.tick) != null;
    if (body.listed == null) {
      // An incomplete snapshot cannot show that the server refused a spawn.
      boolean awaited =
          (body.isProvisional() && !authority.isComplete()) || awaitsPress(body, authority);
      return existed && awaited ? Basis.PREDICTION : Basis.ABSENT;
    }
    if (body.hasEnded() && !existed && isUnsettled(body.endingPress, body.endedTick, authority)) {
      // The server may yet remove it, when the press arrives.
      return Basis.ABSENT;
    }
    if (body.listed.tick == authority.tick || (!existed && body.phase != Phase.ENDED)) {
      return Basis.SERVER;
    }
    return existed ? Basis.PREDICTION : Basis.ABSENT;
  }

  /** Says whether a spawn's press has yet to reach the server, and still can. */
  private boolean awaitsPress(PredictedBody<?> body, AuthoritativeSnapshot authority) {
    return body.isProvisional()
        && isUnsettled(body.causingPress, body.spawnOrigin().birthTick(), authority);
  }

  private boolean isUnsettled(long press, long pressTick, AuthoritativeSnapshot authority) {
    return press > authority.settledPress && authority.tick - pressTick <= latePressTicks;
  }

  private boolean isYetToCome(PredictedBody<?> body, AuthoritativeSnapshot authority) {
    return (body.isProvisional() && body.spawnOrigin().birthTick() > authority.tick)
        || awaitsPress(body, authority);
  }

  private PredictedBody<?> confirmOrAdd(AuthoritativeState serverState) {
    PredictedBody<?> spawn =
        serverState.identity.isSpawn() ? spawnsByKey.get(serverState.identity.spawnKey()) : null;
    if (spawn == null || !spawn.isProvisional() || spawn.kind() != serverState.kind) {
      return add(serverState.identity, serverState.kind, serverState.state);
    }
    long provisionalId = spawn.id().value();
    world.remove(spawn);
    bodies.remove(provisionalId, spawn);
    spawn.rename(serverState.identity);
    bodies.put(serverState.identity.id(), spawn);
    if (spawn.isLive()) {
      world.add(spawn);
    }
    observer.confirmed(spawn, provisionalId);
    return spawn;
  }

  private <S> PredictedBody<S> add(EntityIdentity identity, EntityKind<S> kind, Object state) {
    PredictedBody<S> body =
        new PredictedBody<>(identity, kind, kind.schema().type().cast(state), historyTicks);
    bodies.put(identity.id(), body);
    if (identity.isSpawn()) {
      spawnsByKey.put(identity.spawnKey(), body);
    }
    return body;
  }

  private void takeListed(PredictedBody<?> body, AuthoritativeSnapshot authority) {
    // A motor that reads no other entity cannot be what carries a rider.
    if (body.isMainControlled()
        && authority.serverChangeTick >= authority.tick
        && body.lastReadOthersTick() < authority.tick) {
      body.movedByServerAt = authority.tick;
    }
    AuthoritativeState serverState = Objects.requireNonNull(body.listed);
    body.take(serverState.state, serverState.teleports, serverState.spawnCount);
    body.reason = serverState.reason;
    body.holdInput(serverState.input);
    moveTo(Phase.LIVE, body);
  }

  private void moveTo(Phase phase, PredictedBody<?> body) {
    assert body.phase != Phase.GONE && phase != Phase.LISTED;
    if (body.isLive() != (phase == Phase.LIVE)) {
      if (phase == Phase.LIVE) {
        world.add(body);
      } else {
        world.remove(body);
      }
      unannounced.add(body);
    } else if (phase == Phase.GONE) {
      unannounced.add(body);
    }
    body.phase = phase;
    if (phase == Phase.GONE) {
      bodies.remove(body.id().value(), body);
      spawnsByKey.remove(body.identity().spawnKey(), body);
    }
    if (phase == Phase.UNDONE || phase == Phase.GONE) {
      observer.released(body);
    }
  }

  /** Hears of the changes that the drawing must follow. */
  public interface Observer {
    /** The entity may have become live, ceased to be, or been forgotten. */
    void presenceChanged(PredictedBody<?> body);

    void confirmed(PredictedBody<?> body, long provisionalId);

    /** The entity is no longer predicted, so the next motors should find it delayed if it is. */
    void released(PredictedBody<?> body);

    /** The predicted states are about to change other than by running a tick. */
    void correcting();

    /** They have changed. The difference either fades from the screen or shows at once. */
    void corrected(boolean fading);

    /** Says whether this client predicts other players' entities of a kind. */
    boolean predictsForOthers(EntityKind<?> kind);
  }
}
