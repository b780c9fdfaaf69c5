package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.prediction.AuthoritativeSnapshot;
import dev.netcode.prediction.CorrectionReporter;
import dev.netcode.prediction.DelayedEntities;
import dev.netcode.prediction.EventLedger;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.prediction.PredictedWorld;
import dev.netcode.prediction.PredictionLifecycle;
import dev.netcode.prediction.Reconciler;
import dev.netcode.report.Emitted;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.EntityIdentity;
import dev.netcode.simulation.FaultReporter;
import dev.netcode.simulation.SimulatedWorld;
import dev.netcode.simulation.SpawnOrigin;
import dev.netcode.smoothing.RenderFrame;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/**
 * Prediction alone, for a state of twelve fields and a motor that only swaps two ready states. No
 * public call does so little, so this one benchmark reaches into the core.
 */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class PredictionBenchmark extends Timed {
  private static final int HISTORY_TICKS = 120;
  private static final int REPLAYED_TICKS = 12;

  private final Runner left = Runner.at(new Vec3(-1, 0, 0));
  private final Runner right = Runner.at(new Vec3(1, 0, 0));
  private final Runner shoved = Runner.at(new Vec3(0, 1, 0));
  private final Move move = new Move(1, 0, 0, 0, false, false);
  private final Catalog<Move> catalog =
      Game.builder("prediction", Move.class)
          .entity(Runner.class, () -> (runner, input, step) -> step.tick() % 2 == 0 ? left : right)
          .build()
          .catalog();
  private final EntityIdentity identity = EntityIdentity.ofRoot(1, SpawnOrigin.root(1, 0, 0));
  private final AuthoritativeSnapshot authority = new AuthoritativeSnapshot();
  private final CorrectionReporter log = new CorrectionReporter(false, false);
  private final Reconciler<Move> reconciler;

  /** Starts twelve ticks ahead of the server. */
  public PredictionBenchmark() {
    Deaf deaf = new Deaf();
    EventLedger events = new EventLedger(catalog, deaf);
    FaultReporter faults = new FaultReporter(catalog.tickRate(), List.of());
    SimulatedWorld<PredictedBody<?>> entities = new SimulatedWorld<>(catalog);
    RenderFrame frame = new RenderFrame(50_000_000, 5);
    PredictionLifecycle bodies = new PredictionLifecycle(catalog, entities, HISTORY_TICKS, deaf);
    PredictedWorld<Move> world =
        new PredictedWorld<>(catalog, entities, bodies, deaf, events, faults, frame);
    reconciler = new Reconciler<>(world, events, log, deaf, frame);
    reconciler.start(snapshot(0, left), REPLAYED_TICKS, move);
  }

  /** A predicted tick, and a snapshot that agrees. */
  @Benchmark
  public void predictedTick() {
    long serverTick = reconciler.tick() + 1 - REPLAYED_TICKS;
    tick(serverTick, serverTick % 2 == 0 ? left : right, 0);
  }

  /** A predicted tick, and a snapshot that causes twelve to be replayed . */
  @Benchmark
  public void twelveTickReplay() {
    tick(reconciler.tick() + 1 - REPLAYED_TICKS, shoved, 1);
  }

  private void tick(long serverTick, Runner state, int corrections) {
    long expected = log.totalCorrections() + corrections;
    reconciler.predict(move, 0);
    reconciler.reconcile(snapshot(serverTick, state));
    reconciler.publish();
    log.nextTick();
    Rig.require(log.totalCorrections() == expected, "The snapshot had another outcome.");
  }

  private AuthoritativeSnapshot snapshot(long tick, Runner state) {
    authority.begin(tick, Long.MAX_VALUE);
    authority.add(identity, catalog.kind(Runner.class), state, 0, 0);
    return authority;
  }

  private static final class Deaf
      implements DelayedEntities, EventLedger.Listener, PredictionLifecycle.Observer {
    @Override
    public void played(Emitted<?> emitted) {}

    @Override
    public void confirmed(Emitted<?> emitted) {}

    @Override
    public void confirmed(PredictedBody<?> body, long provisionalId) {}

    @Override
    public void cancelled(Emitted<?> emitted) {}

    @Override
    public void presenceChanged(PredictedBody<?> body) {}

    @Override
    public <S> void changed(Body<S> body, S state, boolean teleported, long tick, long press) {}

    @Override
    public void removed(Body<?> body, long tick, long press) {}

    @Override
    public void undoAfter(long tick) {}

    @Override
    public <S> @Nullable List<Entity<S>> seen(EntityKind<S> kind, long tick) {
      return null;
    }

    @Override
    public void released(PredictedBody<?> body) {}

    @Override
    public void correcting() {}

    @Override
    public void corrected(boolean fading) {}

    @Override
    public boolean predictsForOthers(EntityKind<?> kind) {
      return false;
    }
  }
}
