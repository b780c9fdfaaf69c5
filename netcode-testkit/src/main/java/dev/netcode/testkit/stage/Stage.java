package dev.netcode.testkit.stage;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Kind;
import dev.netcode.game.GameFault;
import dev.netcode.recording.Change;
import dev.netcode.simulation.Effects;
import dev.netcode.simulation.Faults;
import dev.netcode.simulation.Lineage;
import dev.netcode.simulation.Simulator;
import dev.netcode.simulation.World;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A world that changes only as it is told, with one set of motors that can try a tick on it. */
public final class Stage implements AutoCloseable {
  /** What the motors did in a tick, as a server would record it, and what they threw. */
  public record Trial(List<Change> changes, List<GameFault> faults) {}

  private final Catalog<?> catalog;
  private final World<Actor<?>> world;
  private final NavigableMap<Long, Actor<?>> actors = new TreeMap<>();
  private final List<Change> results = new ArrayList<>();
  private final List<GameFault> faults = new ArrayList<>();
  private final Faults reporter;
  // Made on first use: reading a recording needs no motor.
  private @Nullable Simulator<Actor<?>> simulator;
  private long lastId;

  public Stage(Catalog<?> catalog) {
    this.catalog = catalog;
    world = new World<>(catalog);
    reporter = new Faults(catalog.tickRate(), List.of(faults::add));
  }

  public Catalog<?> catalog() {
    return catalog;
  }

  /** Returns the entities in id order. */
  public Collection<Actor<?>> actors() {
    return actors.values();
  }

  public @Nullable Actor<?> find(long id) {
    return actors.get(id);
  }

  public Actor<?> actor(long id) {
    return Objects.requireNonNull(actors.get(id));
  }

  /** Returns what {@link #load} needs to build this world again. */
  public List<Change> save() {
    List<Change> changes = new ArrayList<>();
    for (Actor<?> actor : actors()) {
      changes.add(Change.Spawned.of(actor, 0));
      Object input = actor.input();
      if (input != null) {
        changes.add(new Change.Driven(actor.id().value(), input));
      }
    }
    return changes;
  }

  /** Replaces the world, and keeps the motors. */
  public void load(List<Change> changes) {
    actors().forEach(world::remove);
    actors.clear();
    apply(changes);
  }

  public void apply(List<Change> changes) {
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

  private void apply(Change change) {
    long id = change.id();
    if (change instanceof Change.Spawned spawned) {
      Actor<?> actor = new Actor<>(catalog.kindOf(spawned.state()), spawned);
      actors.put(id, actor);
      world.add(actor);
      lastId = Math.max(lastId, id);
    } else if (change instanceof Change.Moved moved) {
      actor(id).settle(moved);
    } else if (change instanceof Change.Driven driven) {
      actor(id).drive(driven.input());
    } else if (change instanceof Change.Controlled controlled) {
      actor(id).player = controlled.player();
    } else if (change instanceof Change.Removed) {
      world.remove(actor(id));
      actors.remove(id);
    }
  }

  private final class Collector implements Effects<Actor<?>> {
    @Override
    public void changed(Actor<?> actor) {
      results.add(Change.Moved.of(actor));
      actor.settle(actor.settled());
    }

    @Override
    public <S> void spawned(Actor<?> parent, Kind<S> kind, Lineage lineage, int spawnKey, S state) {
      results.add(new Change.Spawned(++lastId, parent.id().value(), lineage, state, 0));
    }

    @Override
    public void removed(Actor<?> actor) {
      results.add(new Change.Removed(actor.id().value()));
    }

    @Override
    public void emitted(Actor<?> actor, Object event, byte[] encoded) {
      results.add(new Change.Emitted(actor.id().value(), encoded));
    }
  }
}
