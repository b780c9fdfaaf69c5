package dev.netcode.bridge;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.game.GameFault;
import dev.netcode.recording.WorldChange;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.EntityIdentity;
import dev.netcode.simulation.FaultReporter;
import dev.netcode.simulation.SimulatedWorld;
import dev.netcode.simulation.Simulator;
import dev.netcode.simulation.SpawnOrigin;
import dev.netcode.simulation.TickEffects;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A world with no network, on which a {@link Simulator} can try a tick without changing it. It has
 * one set of motors, as an endpoint does. Not thread-safe.
 */
public final class TrialWorld implements AutoCloseable {
  private final Catalog<?> catalog;
  private final Object blankInput;
  private final SimulatedWorld<TrialBody<?>> world;
  private final NavigableMap<Long, TrialBody<?>> bodies = new TreeMap<>();
  private final List<WorldChange> changes = new ArrayList<>();
  private final List<GameFault> faults = new ArrayList<>();
  private final FaultReporter reporter;
  // Made on first use, because reading a recording needs no motor.
  private @Nullable Simulator<TrialBody<?>> simulator;
  private long lastId;

  public TrialWorld(GameModel<?> game) {
    catalog = game.catalog;
    blankInput = catalog.input().blank();
    world = new SimulatedWorld<>(catalog);
    reporter = new FaultReporter(catalog.tickRate(), List.of(faults::add));
  }

  /** Returns the entities in id order. */
  public List<TrialEntity> entities() {
    return bodies.values().stream().map(TrialBody::toEntity).toList();
  }

  public boolean contains(long id) {
    return bodies.containsKey(id);
  }

  public TrialEntity entity(long id) {
    return body(id).toEntity();
  }

  /** Replaces the entities, and keeps the motors. */
  public void load(List<TrialEntity> entities) {
    bodies.values().forEach(world::remove);
    bodies.clear();
    for (TrialEntity entity : entities) {
      apply(entity.toSpawn());
      setInput(entity.id(), entity.input());
    }
  }

  /** Adds an entity with the next id, as the code of a server with a seed would in a tick. */
  public void spawn(Object state, long tick, long seed) {
    long id = lastId + 1;
    apply(new WorldChange.Spawned(id, 0, SpawnOrigin.root(id, tick, seed), state, 0));
  }

  public void setInput(long id, Object input) {
    body(id).holdInput(input);
  }

  public void remove(long id) {
    world.remove(body(id));
    bodies.remove(id);
  }

  /** Runs the motors for a tick, and leaves the world as it was. */
  public TickResult attempt(long tick) {
    if (simulator == null) {
      simulator = new Simulator<>(catalog, world, new ChangeCollector(), reporter);
    }
    changes.clear();
    faults.clear();
    simulator.tick(tick);
    return new TickResult(tick, changes, faults);
  }

  /** Moves the world on to the end of a tick. */
  public void apply(TickResult result) {
    result.changes.forEach(this::apply);
  }

  /** Compares two results of the tick that this world stands before. */
  public @Nullable Mismatch compare(TickResult expected, TickResult actual) {
    return compare(expected, actual, id -> true, Objects::deepEquals);
  }

  /**
   * Loads a world, runs a tick on it again, and compares what some entities' motors do with an
   * earlier result. A throw by one of those motors is a mismatch too.
   *
   * @param same says whether an expected and an actual field agree
   */
  public @Nullable Mismatch rerun(
      List<TrialEntity> before,
      TickResult expected,
      LongPredicate authors,
      BiPredicate<Object, Object> same) {
    load(before);
    TickResult actual = attempt(expected.tick);
    for (GameFault fault : actual.faults()) {
      if (authors.test(fault.entity().value())) {
        Throwable thrown = fault.getCause();
        return new Mismatch(
            entity(fault.entity().value()), "", "a result", String.valueOf(thrown), thrown);
      }
    }
    return compare(expected, actual, authors, same);
  }

  /** Closes the motors, and logs what they throw. */
  @Override
  public void close() {
    reporter.closeMotors(0);
    simulator = null;
  }

  void apply(WorldChange change) {
    long id = change.id();
    if (change instanceof WorldChange.Spawned spawned) {
      TrialBody<?> body = new TrialBody<>(catalog.kindOf(spawned.state()), spawned);
      bodies.put(id, body);
      world.add(body);
      lastId = Math.max(lastId, id);
    } else if (change instanceof WorldChange.Moved moved) {
      body(id).settle(moved);
    } else if (change instanceof WorldChange.Driven driven) {
      setInput(id, driven.input());
    } else if (change instanceof WorldChange.Controlled controlled) {
      body(id).player = controlled.player();
    } else if (change instanceof WorldChange.Removed) {
      remove(id);
    }
  }

  private @Nullable Mismatch compare(
      TickResult expected,
      TickResult actual,
      LongPredicate authors,
      BiPredicate<Object, Object> same) {
    Map<Long, List<WorldChange>> one = expected.byAuthor();
    Map<Long, List<WorldChange>> other = actual.byAuthor();
    for (Long id : bodies.keySet()) {
      if (authors.test(id) && (one.containsKey(id) || other.containsKey(id))) {
        Mismatch found =
            new Mismatch.Finder(catalog, entity(id), same, actual.thrownBy(id))
                .compare(one.getOrDefault(id, List.of()), other.getOrDefault(id, List.of()));
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private TrialBody<?> body(long id) {
    return Objects.requireNonNull(bodies.get(id));
  }

  private final class TrialBody<S> extends Body<S> {
    // The state to go back to after a tick has been tried.
    WorldChange.Moved settled;
    long player;

    TrialBody(EntityKind<S> kind, WorldChange.Spawned spawn) {
      super(
          EntityIdentity.ofRoot(spawn.id(), spawn.spawnOrigin()),
          kind,
          kind.schema().type().cast(spawn.state()));
      settled = new WorldChange.Moved(spawn.id(), spawn.state(), spawn.teleports());
      settle(settled);
    }

    void settle(WorldChange.Moved move) {
      settled = move;
      place(kind().schema().type().cast(move.state()), move.teleports());
    }

    TrialEntity toEntity() {
      SpawnOrigin from = spawnOrigin();
      Object input = Objects.requireNonNullElse(input(), blankInput);
      return new TrialEntity(
          id().value(),
          from.origin(),
          from.birthTick(),
          from.seed(),
          state(),
          teleports(),
          input,
          player);
    }
  }

  /** Lists a tick's effects as a server would record them, and undoes the moves. */
  private final class ChangeCollector implements TickEffects<TrialBody<?>> {
    @Override
    public void changed(TrialBody<?> body) {
      changes.add(WorldChange.Moved.of(body));
      body.settle(body.settled);
    }

    @Override
    public <S> @Nullable TrialBody<?> spawned(
        TrialBody<?> parent, EntityKind<S> kind, SpawnOrigin spawnOrigin, int spawnKey, S state) {
      changes.add(new WorldChange.Spawned(++lastId, parent.id().value(), spawnOrigin, state, 0));
      return null;
    }

    @Override
    public void removed(TrialBody<?> body) {
      changes.add(new WorldChange.Removed(body.id().value()));
    }

    @Override
    public void emitted(TrialBody<?> body, Object event, byte[] encoded) {
      changes.add(new WorldChange.Emitted(body.id().value(), encoded));
    }
  }
}
