package dev.netcode.prediction;

import dev.netcode.bits.MalformedException;
import dev.netcode.bridge.PredictionProbe;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.schema.Schema;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.FaultReporter;
import dev.netcode.simulation.SimulatedWorld;
import dev.netcode.simulation.Simulator;
import dev.netcode.simulation.SpawnOrigin;
import dev.netcode.simulation.TickEffects;
import dev.netcode.smoothing.RenderFrame;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a tick on the entities that a client predicts, and stores their states. */
public final class PredictedWorld<I> implements TickEffects<PredictedBody<?>> {
  final PredictionLifecycle bodies;
  final DelayedEntities delayed;
  private final Schema<I> inputSchema;
  private final Simulator<PredictedBody<?>> simulator;
  private final EventLedger events;
  private final RenderFrame frame;
  private final UnaryOperator<EntityId> resolveId;
  public PredictionProbe probe = new PredictionProbe() {};

  /** The id of this client's player, from which the keys of its spawns are derived. */
  public long playerId;

  private long tick;
  private long press;

  public PredictedWorld(
      Catalog<I> catalog,
      SimulatedWorld<PredictedBody<?>> world,
      PredictionLifecycle bodies,
      DelayedEntities delayed,
      EventLedger events,
      FaultReporter faults,
      RenderFrame frame) {
    this.bodies = bodies;
    this.delayed = delayed;
    this.events = events;
    this.frame = frame;
    inputSchema = catalog.input();
    resolveId = bodies::resolve;
    simulator = new Simulator<>(catalog, world, this, faults);
  }

  /**
   * Simulates one tick and stores the resulting states. The serial is that of the press in the
   * input, or 0.
   */
  void step(long newTick, I input, long pressSerial) {
    tick = newTick;
    press = pressSerial;
    frame.simulatedTick = tick - 1;
    for (int rank = 0; rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      if (body.isControlled()) {
        body.holdInput(withPresentIds(input));
        body.press(playerId, press);
      }
    }
    probe.simulating(tick, input);
    simulator.tick(tick);
    store(tick);
  }

  /** Stores the present states as those of a tick. */
  void store(long stateTick) {
    frame.simulatedTick = stateTick;
    for (int rank = 0; rank < bodies.size(); rank++) {
      if (bodies.at(rank).isLive()) {
        bodies.at(rank).store(stateTick);
      }
    }
  }

  /** Stores the present states in place of those of the newest tick. */
  void replaceNewest(long newestTick) {
    for (int rank = 0; rank < bodies.size(); rank++) {
      if (bodies.at(rank).isLive()) {
        bodies.at(rank).replaceNewest(newestTick);
      }
    }
  }

  /** An input may name a spawn that has been confirmed since. */
  private I withPresentIds(I input) {
    try {
      return inputSchema.mapIds(input, resolveId);
    } catch (MalformedException refusedByItsConstructor) {
      return inputSchema.blank();
    }
  }

  @Override
  public void changed(PredictedBody<?> body) {
    // Every live entity is stored after each tick, changed or not.
  }

  @Override
  public <S> @Nullable PredictedBody<?> spawned(
      PredictedBody<?> parent, EntityKind<S> kind, SpawnOrigin spawnOrigin, int spawnKey, S state) {
    return bodies.spawn(parent, press, kind, spawnOrigin, spawnKey, state);
  }

  @Override
  public void removed(PredictedBody<?> body) {
    bodies.end(body, tick, press);
  }

  @Override
  public void emitted(PredictedBody<?> body, Object event, byte[] encoded) {
    events.predicted(event, body.id().value(), body.eventOrigin(), tick);
  }

  @Override
  public <S> @Nullable List<Entity<S>> seenBy(PredictedBody<?> body, EntityKind<S> kind) {
    List<Entity<S>> seen = body.isControlled() ? delayed.seen(kind, tick) : null;
    if (seen != null) {
      probe.saw(tick, kind.schema().type(), seen);
    }
    return seen;
  }

  @Override
  public <S> void changedDelayed(Body<S> body, S state, boolean teleported) {
    delayed.changed(body, state, teleported, tick, press);
  }

  @Override
  public void removedDelayed(Body<?> body) {
    delayed.removed(body, tick, press);
  }

  @Override
  public void emittedDelayed(Body<?> body, Object event) {
    events.predicted(event, body.id().value(), body.id().value(), tick);
  }
}
