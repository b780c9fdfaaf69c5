package dev.netcode.bridge;

import dev.netcode.recording.WorldChange;
import dev.netcode.simulation.SpawnOrigin;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A world with no network, on which the motors can try a tick without changing it. It has one set
 * of motors, as an endpoint does. A world motor that keeps an engine finds changed only the
 * entities that differ from how it left them, however the world was loaded. Not thread-safe.
 */
public final class TrialWorld implements AutoCloseable {
  private final GameModel<?> game;
  private final Object blankInput;
  private final NavigableMap<Long, TrialEntity> entities = new TreeMap<>();
  // Made on first use, because reading a recording needs no motor.
  private @Nullable TrialEndpoint endpoint;
  private long lastId;

  public TrialWorld(GameModel<?> game) {
    this.game = game;
    blankInput = game.catalog.input().blank();
  }

  /** Returns the entities in id order. */
  public List<TrialEntity> entities() {
    return List.copyOf(entities.values());
  }

  public boolean contains(long id) {
    return entities.containsKey(id);
  }

  public TrialEntity entity(long id) {
    return Objects.requireNonNull(entities.get(id));
  }

  /** Replaces the entities, and keeps the motors. */
  public void load(List<TrialEntity> newEntities) {
    entities.clear();
    newEntities.forEach(this::put);
  }

  /** Adds an entity with the next id, as the code of a server with a seed would in a tick. */
  public void spawn(Object state, long tick, long seed) {
    long id = lastId + 1;
    apply(new WorldChange.Spawned(id, 0, SpawnOrigin.root(id, tick, seed), state, 0));
  }

  public void setInput(long id, Object input) {
    put(entity(id).withInput(input));
  }

  public void remove(long id) {
    entities.remove(id);
  }

  /** Runs the motors for a tick as a server does, and leaves the world as it was. */
  public TickResult attempt(long tick) {
    return attempt(tick, entity -> false);
  }

  /**
   * Runs a tick as a client does, on which the motors read some entities but do not predict them.
   */
  public TickResult attempt(long tick, Predicate<TrialEntity> delayed) {
    return endpoint().run(entities, delayed, lastId, new TickResult(tick, List.of()));
  }

  /**
   * Runs the tick of an earlier result again. Spawns get the ids that they had, and motors are told
   * that players saw what they saw then.
   */
  TickResult attemptAgain(TickResult earlier) {
    return endpoint().run(entities, entity -> false, lastId, earlier);
  }

  /** Moves the world on to the end of a tick. */
  public void apply(TickResult result) {
    result.changes.forEach(this::apply);
  }

  /** Compares two results of the tick that this world stands before. */
  public @Nullable Mismatch compare(TickResult expected, TickResult actual) {
    return new ResultComparison(game, entities, entity -> true, Objects::deepEquals)
        .firstMismatch(expected, actual);
  }

  /**
   * Loads a world, runs a tick on it again, and compares what happens to some entities with an
   * earlier result. A fault of one of those, or a throw by a world motor, is a mismatch too.
   *
   * @param same says whether an expected and an actual field agree
   */
  public @Nullable Mismatch rerun(
      List<TrialEntity> before,
      TickResult expected,
      Predicate<TrialEntity> judged,
      BiPredicate<Object, Object> same) {
    load(before);
    TickResult actual = attemptAgain(expected);
    for (TickResult.Fault fault : actual.faults()) {
      TrialEntity entity = fault.entity();
      if (entity == null ? !before.isEmpty() : judged.test(entity)) {
        return new Mismatch(
            entity == null ? before.get(0) : entity,
            fault.worldMotor(),
            "",
            "a result",
            String.valueOf(fault.thrown()),
            fault.thrown());
      }
    }
    return new ResultComparison(game, entities, judged, same).firstMismatch(expected, actual);
  }

  /** Closes the motors, and logs what they throw. */
  @Override
  public void close() {
    if (endpoint != null) {
      endpoint.close();
      endpoint = null;
    }
  }

  void apply(WorldChange change) {
    long id = change.id();
    if (change instanceof WorldChange.Spawned spawned) {
      put(TrialEntity.of(spawned, blankInput));
    } else if (change instanceof WorldChange.Moved moved) {
      put(entity(id).after(moved));
    } else if (change instanceof WorldChange.Driven driven) {
      setInput(id, driven.input());
    } else if (change instanceof WorldChange.Controlled controlled) {
      put(entity(id).withPlayer(controlled.player()));
    } else if (change instanceof WorldChange.Removed) {
      remove(id);
    }
  }

  private void put(TrialEntity entity) {
    entities.put(entity.id(), entity);
    lastId = Math.max(lastId, entity.id());
  }

  private TrialEndpoint endpoint() {
    if (endpoint == null) {
      endpoint = new TrialEndpoint(game);
    }
    return endpoint;
  }
}
