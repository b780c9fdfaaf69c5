package dev.netcode.testkit.stage;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.game.GameFault;
import dev.netcode.recording.WorldChange;
import dev.netcode.simulation.FaultReporter;
import dev.netcode.simulation.SimulatedWorld;
import dev.netcode.simulation.Simulator;
import dev.netcode.simulation.SpawnOrigin;
import dev.netcode.simulation.TickEffects;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A world that changes only as it is told, with one set of motors that can try a tick on it. */
public final class TrialWorld implements AutoCloseable {
  /** What the motors did in a tick, as a server would record it, and what they threw. */
  public record Trial(List<WorldChange> changes, List<GameFault> faults) {}

  private final Catalog<?> catalog;
  private final SimulatedWorld<TrialEntity<?>> world;
  private final NavigableMap<Long, TrialEntity<?>> actors = new TreeMap<>();
  private final List<WorldChange> results = new ArrayList<>();
  private final List<GameFault> faults = new ArrayList<>();
  private final FaultReporter reporter;
  // Made on first use: reading a recording needs no motor.
  private @Nullable Simulator<TrialEntity<?>> simulator;
  private long lastId;

  public TrialWorld(Catalog<?> catalog) {
    this.catalog = catalog;
    world = new SimulatedWorld<>(catalog);
    reporter = new FaultReporter(catalog.tickRate(), List.of(faults::add));
  }

  public Catalog<?> catalog() {
    return catalog;
  }

  /** Returns the entities in id order. */
  public Collection<TrialEntity<?>> actors() {
    return actors.values();
  }

  public @Nullable TrialEntity<?> find(long id) {
    return actors.get(id);
  }

  public TrialEntity<?> actor(long id) {
    return Objects.requireNonNull(actors.get(id));
  }

  /** Returns what {@link #load} needs to build this world again. */
  public List<WorldChange> save() {
    List<WorldChange> changes = new ArrayList<>();
    for (TrialEntity<?> actor : actors()) {
      changes.add(WorldChange.Spawned.of(actor, 0));
      Object input = actor.input();
      if (input != null) {
        changes.add(new WorldChange.Driven(actor.id().value(), input));
      }
    }
    return changes;
  }

  /** Replaces the world, and keeps the motors. */
  public void load(List<WorldChange> changes) {
    actors().forEach(world::remove);
    actors.clear();
    apply(changes);
  }

  public void apply(List<WorldChange> changes) {
    changes.forEach(this::apply);
  }

  /** Runs the motors for a tick, and leaves the world as it was. */
  public Trial attempt(long tick) {
    if (simulator == null) {
      simulator = new Simulator<>(catalog, world, new Collector(), reporter);
    }
    results.clear();
    faults.clear();
    simulator.tick(tick);
    return new Trial(List.copyOf(results), List.copyOf(faults));
  }

  /** Closes the motors, and logs what they throw. */
  @Override
  public void close() {
    reporter.closeMotors(0);
    simulator = null;
  }

  private void apply(WorldChange change) {
    long id = change.id();
    if (change instanceof WorldChange.Spawned spawned) {
      TrialEntity<?> actor = new TrialEntity<>(catalog.kindOf(spawned.state()), spawned);
      actors.put(id, actor);
      world.add(actor);
      lastId = Math.max(lastId, id);
    } else if (change instanceof WorldChange.Moved moved) {
      actor(id).settle(moved);
    } else if (change instanceof WorldChange.Driven driven) {
      actor(id).setInput(driven.input());
    } else if (change instanceof WorldChange.Controlled controlled) {
      actor(id).player = controlled.player();
    } else if (change instanceof WorldChange.Removed) {
      world.remove(actor(id));
      actors.remove(id);
    }
  }

  private final class Collector implements TickEffects<TrialEntity<?>> {
    @Override
    public void changed(TrialEntity<?> actor) {
      results.add(WorldChange.Moved.of(actor));
      actor.settle(actor.settled());
    }

    @Override
    public <S> void spawned(
        TrialEntity<?> parent, EntityKind<S> kind, SpawnOrigin spawnOrigin, int spawnKey, S state) {
      results.add(new WorldChange.Spawned(++lastId, parent.id().value(), spawnOrigin, state, 0));
    }

    @Override
    public void removed(TrialEntity<?> actor) {
      results.add(new WorldChange.Removed(actor.id().value()));
    }

    @Override
    public void emitted(TrialEntity<?> actor, Object event, byte[] encoded) {
      results.add(new WorldChange.Emitted(actor.id().value(), encoded));
    }
  }
}
