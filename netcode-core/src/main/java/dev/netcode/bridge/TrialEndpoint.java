package dev.netcode.bridge;

import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Entity;
import dev.netcode.game.GameFault;
import dev.netcode.recording.WorldChange;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.EntityIdentity;
import dev.netcode.simulation.FaultReporter;
import dev.netcode.simulation.SimulatedWorld;
import dev.netcode.simulation.Simulator;
import dev.netcode.simulation.SpawnOrigin;
import dev.netcode.simulation.TickEffects;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The motors and bodies with which a {@link TrialWorld} runs a tick. It applies each effect at once
 * and lists it, as a recording server does. Bodies outlive a tick, because world motors keep them.
 */
final class TrialEndpoint implements TickEffects<TrialEndpoint.TrialBody<?>> {
  private final GameModel<?> game;
  private final Object blankInput;
  private final SimulatedWorld<TrialBody<?>> world;
  private final Map<Long, TrialBody<?>> bodies = new HashMap<>();
  private final FaultReporter reporter;
  private final Simulator<TrialBody<?>> simulator;

  // The rest belongs to the tick in progress.
  private final List<WorldChange> changes = new ArrayList<>();
  private final List<TickResult.Fault> faults = new ArrayList<>();
  private final List<Boolean> exact = new ArrayList<>();
  private final Map<Long, Deque<Long>> earlierSpawnsByParent = new HashMap<>();
  private TickResult earlier = new TickResult(0, List.of());
  private long lastId;

  TrialEndpoint(GameModel<?> game) {
    this.game = game;
    blankInput = game.catalog.input().blank();
    world = new SimulatedWorld<>(game.catalog);
    reporter = new FaultReporter(game.tickRate(), List.of(this::note));
    simulator = new Simulator<>(game.catalog, world, this, reporter);
  }

  /**
   * Brings the bodies into line with some entities, and runs a tick.
   *
   * @param earlierResult another run of that tick, or a result that holds only the tick's number
   */
  TickResult run(
      Map<Long, TrialEntity> entities,
      Predicate<TrialEntity> delayed,
      long lastUsedId,
      TickResult earlierResult) {
    restore(entities, delayed);
    changes.clear();
    faults.clear();
    exact.clear();
    earlierSpawnsByParent.clear();
    earlier = earlierResult;
    lastId = Math.max(lastUsedId, earlier.lastSpawnId());
    for (WorldChange change : earlier.changes) {
      if (change instanceof WorldChange.Spawned spawn) {
        earlierSpawnsByParent
            .computeIfAbsent(spawn.parent(), parent -> new ArrayDeque<>())
            .add(spawn.id());
      }
    }
    simulator.tick(earlier.tick);
    return new TickResult(earlier.tick, changes, faults, exact);
  }

  void close() {
    reporter.closeMotors(0);
  }

  @Override
  public void worldMotorBegins(boolean isExact) {
    if (!exact.isEmpty() && !exact.get(exact.size() - 1)) {
      cancelDrift();
    }
    exact.add(isExact);
    changes.add(WorldChange.Motors.WORLD);
  }

  @Override
  public void changed(TrialBody<?> body) {
    changes.add(WorldChange.Moved.of(body));
  }

  @Override
  public <S> TrialBody<?> spawned(
      TrialBody<?> parent, EntityKind<S> kind, SpawnOrigin spawnOrigin, int spawnKey, S state) {
    Deque<Long> ids = earlierSpawnsByParent.get(parent.id().value());
    long id = ids == null || ids.isEmpty() ? ++lastId : ids.remove();
    WorldChange.Spawned spawn =
        new WorldChange.Spawned(id, parent.id().value(), spawnOrigin, state, 0);
    changes.add(spawn);
    return add(kind, TrialEntity.of(spawn, blankInput), true);
  }

  @Override
  public void removed(TrialBody<?> body) {
    if (bodies.remove(body.id().value(), body)) {
      world.remove(body);
      changes.add(new WorldChange.Removed(body.id().value()));
    }
  }

  @Override
  public void emitted(TrialBody<?> body, Object event, byte[] encoded) {
    changes.add(new WorldChange.Emitted(body.id().value(), encoded));
  }

  @Override
  public <S> @Nullable List<Entity<S>> seenBy(TrialBody<?> body, EntityKind<S> kind) {
    return earlier.seenBy(body.id().value(), kind, exact.size());
  }

  private void restore(Map<Long, TrialEntity> entities, Predicate<TrialEntity> delayed) {
    for (TrialBody<?> body : List.copyOf(bodies.values())) {
      TrialEntity entity = entities.get(body.id().value());
      if (entity == null || !body.canStandFor(entity) || body.simulated == delayed.test(entity)) {
        bodies.remove(body.id().value());
        world.remove(body);
      }
    }
    for (TrialEntity entity : entities.values()) {
      TrialBody<?> body = bodies.get(entity.id());
      if (body == null) {
        add(game.catalog.kindOf(entity.state()), entity, !delayed.test(entity));
      } else {
        body.take(entity);
      }
    }
  }

  private <S> TrialBody<S> add(EntityKind<S> kind, TrialEntity entity, boolean simulated) {
    TrialBody<S> body = new TrialBody<>(kind, entity, simulated);
    bodies.put(entity.id(), body);
    if (simulated) {
      world.add(body);
    } else {
      world.show(body);
    }
    return body;
  }

  /**
   * Gives the bodies the states that they had in the earlier run after the inexact motor that has
   * just ended, where those are within tolerance. The next motor can then be compared bit for bit.
   */
  private void cancelDrift() {
    if (earlier.parts().size() != game.worldMotors().size() + 1) {
      return;
    }
    Map<Long, Object> states = new HashMap<>();
    for (List<WorldChange> part : earlier.parts().subList(0, exact.size() + 1)) {
      for (WorldChange change : part) {
        if (change instanceof WorldChange.Moved move) {
          states.put(move.id(), move.state());
        } else if (change instanceof WorldChange.Spawned spawn) {
          states.put(spawn.id(), spawn.state());
        }
      }
    }
    for (TrialBody<?> body : bodies.values()) {
      Object state = states.getOrDefault(body.id().value(), body.before.state());
      if (state != body.state()
          && state.getClass() == body.state().getClass()
          && game.kindOf(state).beyondTolerance(state, body.state()).isEmpty()) {
        body.setState(state, body.teleports());
      }
    }
  }

  private void note(GameFault fault) {
    TrialBody<?> body = bodies.get(fault.entity().value());
    faults.add(
        new TickResult.Fault(
            exact.size(),
            body == null ? null : body.before,
            Objects.requireNonNull(fault.getCause())));
  }

  static final class TrialBody<S> extends Body<S> {
    private final boolean simulated;
    // The entity before the tick in progress, or as it was spawned in that tick.
    private TrialEntity before;

    TrialBody(EntityKind<S> kind, TrialEntity entity, boolean simulated) {
      super(
          EntityIdentity.ofRoot(entity.id(), entity.spawnOrigin()),
          kind,
          kind.schema().type().cast(entity.state()));
      this.simulated = simulated;
      before = entity;
      take(entity);
    }

    @Override
    public boolean isSimulated() {
      return simulated;
    }

    private boolean canStandFor(TrialEntity entity) {
      return kind().schema().type().isInstance(entity.state())
          && spawnOrigin().equals(entity.spawnOrigin());
    }

    private void take(TrialEntity entity) {
      before = entity;
      holdInput(entity.input());
      setState(entity.state(), entity.teleports());
    }

    private void setState(Object state, int teleports) {
      if (state != state() || teleports != teleports()) {
        place(kind().schema().type().cast(state), teleports);
      }
    }
  }
}
