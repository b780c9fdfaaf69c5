package dev.netcode.prediction;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Kind;
import dev.netcode.history.IdTable;
import dev.netcode.simulation.Effects;
import dev.netcode.simulation.Faults;
import dev.netcode.simulation.Lineage;
import dev.netcode.simulation.Simulator;
import dev.netcode.simulation.World;
import dev.netcode.smoothing.Frame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entities that a client predicts: it steps them together and keeps their identities. */
public final class PredictedWorld implements Effects<PredictedBody<?>> {
  /** The most entities that are predicted at once. Spawns beyond it wait for the server. */
  static final int MAX_BODIES = 4096;

  private final World<PredictedBody<?>> world;
  private final Simulator<PredictedBody<?>> simulator;
  private final EventLedger events;
  private final Nearness nearness;
  private final int historyTicks;
  private final Frame frame;
  private final Observer observer;
  // Includes those that a motor removed, until the server agrees.
  final IdTable<PredictedBody<?>> bodies = new IdTable<>();
  // Spawns that a rewind took back. A replay that repeats one gets the same body.
  private final List<PredictedBody<?>> dropped = new ArrayList<>();
  public Probe probe = new Probe() {};
  private long nextProvisionalId = Catalog.FIRST_PROVISIONAL_ID;
  private long tick;
  private boolean castChanged;

  public PredictedWorld(
      Catalog<?> catalog,
      World<PredictedBody<?>> world,
      EventLedger events,
      Faults faults,
      int historyTicks,
      Frame frame,
      Observer observer) {
    this.world = world;
    this.events = events;
    this.historyTicks = historyTicks;
    this.frame = frame;
    this.observer = observer;
    nearness = new Nearness(catalog.tickRate());
    simulator = new Simulator<>(catalog, world, this, faults);
  }

  public int historyTicks() {
    return historyTicks;
  }

  /** Returns an entity's stored state of a tick, or null if there is none. */
  public @Nullable Object stateAt(long id, long stateTick) {
    PredictedBody<?> body = bodies.get(id);
    return body == null ? null : body.stateAt(stateTick);
  }

  /** Simulates one tick and stores its states. */
  void step(long newTick, Object input) {
    tick = newTick;
    for (int rank = 0; rank < bodies.size(); rank++) {
      if (bodies.at(rank).controlled) {
        bodies.at(rank).drive(input);
      }
    }
    probe.simulating(tick, input);
    simulator.tick(tick);
    for (int rank = 0; rank < bodies.size(); rank++) {
      if (bodies.at(rank).alive) {
        bodies.at(rank).store(tick);
      }
    }
  }

  /** Gives each entity that the server listed its body: the same as before, a spawn, or new. */
  void identify(Authority authority) {
    for (int rank = 0; rank < bodies.size(); rank++) {
      bodies.at(rank).known = null;
    }
    // Spawns that came exactly as predicted go first, so that a late one cannot take their bodies.
    for (int pass = 0; pass < 2; pass++) {
      for (int index = 0; index < authority.size(); index++) {
        Known known = authority.get(index);
        if (known.body == null) {
          identify(known, authority.tick, pass == 0);
        }
      }
    }
  }

  private void identify(Known known, long serverTick, boolean onlyExact) {
    PredictedBody<?> body = bodies.get(known.id);
    if (body == null) {
      body = nearestSpawn(known, onlyExact);
      if (!onlyExact || (body != null && !body.agrees(known, serverTick))) {
        overtakeSpawnsBefore(known);
      }
      if (body != null) {
        confirm(body, known);
      } else if (!onlyExact) {
        body = newBody(known.id, known.kind, known.lineage, known.state);
        bodies.put(known.id, body);
      }
    }
    known.body = body;
    if (body != null && body.known == null && body.kind() == known.kind) {
      body.known = known;
      body.owned = known.owned;
      body.remember(known);
    }
  }

  private @Nullable PredictedBody<?> nearestSpawn(Known known, boolean onlyExact) {
    PredictedBody<?> best = null;
    int bestRank = Nearness.FAR;
    for (int rank = bodies.rankOf(Catalog.FIRST_PROVISIONAL_ID); rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      int likeness = nearness.confirmed(body.lineage().birthTick(), known.lineage.birthTick());
      if (likeness < bestRank
          && isSibling(body, known.kind, known.lineage)
          && (!onlyExact || body.lineage().equals(known.lineage))) {
        best = body;
        bestRank = likeness;
      }
    }
    return best;
  }

  /**
   * A spawn that is not as predicted may be any of the earlier ones, so none of them may stay
   * beside it.
   */
  private void overtakeSpawnsBefore(Known known) {
    for (int rank = bodies.rankOf(Catalog.FIRST_PROVISIONAL_ID); rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      // A late press may have been carried out by the player's next entity.
      boolean related =
          isSibling(body, known.kind, known.lineage)
              || (body.owned && known.owned && body.kind() == known.kind);
      body.overtaken |= related && body.lineage().birthTick() <= known.lineage.birthTick();
    }
  }

  private void confirm(PredictedBody<?> body, Known known) {
    long provisionalId = body.id().value();
    world.remove(body);
    bodies.remove(provisionalId, body);
    body.rename(known.id, known.lineage);
    bodies.put(known.id, body);
    if (body.alive) {
      world.add(body);
    }
    observer.confirmed(body, provisionalId);
  }

  void revive(PredictedBody<?> body) {
    if (!body.alive) {
      body.alive = true;
      body.everAlive = true;
      castChanged = true;
      world.add(body);
    }
  }

  /** Forgets a body, unless it is a spawn that the coming replay repeats. */
  void drop(PredictedBody<?> body) {
    removed(body);
    bodies.remove(body.id().value(), body);
    dropped.add(body);
  }

  /** Reports who came and went since the last call, leaving out what a replay put back. */
  void announce() {
    if (!castChanged) {
      return;
    }
    castChanged = false;
    dropped.forEach(this::announce);
    dropped.clear();
    bodies.list().forEach(this::announce);
  }

  private void announce(PredictedBody<?> body) {
    if (body.announced != body.alive) {
      body.announced = body.alive;
      if (body.alive) {
        body.pose.snap();
        observer.entered(body);
      } else {
        observer.left(body);
      }
    }
  }

  @Override
  public void changed(PredictedBody<?> body) {
    // Every living body is stored after each tick, changed or not.
  }

  @Override
  public <S> void spawned(PredictedBody<?> parent, Kind<S> kind, Lineage lineage, S state) {
    if (!(parent.owned || kind.predictedEverywhere()) || bodies.size() >= MAX_BODIES) {
      return;
    }
    PredictedBody<?> body = takeUndoneSpawn(kind, lineage);
    if (body == null) {
      body = newBody(nextProvisionalId++, kind, lineage, state);
    } else {
      body.rename(body.id().value(), lineage);
      body.clearHistory();
    }
    body.owned = parent.owned;
    body.overtaken = false;
    body.take(state, 0);
    body.store(tick);
    bodies.put(body.id().value(), body);
    revive(body);
  }

  private @Nullable PredictedBody<?> takeUndoneSpawn(Kind<?> kind, Lineage lineage) {
    int best = -1;
    int bestRank = Nearness.FAR;
    for (int index = 0; index < dropped.size(); index++) {
      PredictedBody<?> body = dropped.get(index);
      int likeness = nearness.repredicted(body.lineage().birthTick(), lineage.birthTick());
      if (likeness < bestRank && body.isProvisional() && isSibling(body, kind, lineage)) {
        best = index;
        bestRank = likeness;
      }
    }
    return best < 0 ? null : dropped.remove(best);
  }

  @Override
  public void removed(PredictedBody<?> body) {
    body.alive = false;
    castChanged = true;
    world.remove(body);
  }

  @Override
  public void emitted(PredictedBody<?> body, Object event, byte[] encoded) {
    events.predicted(event, body.id().value(), body.lineage().origin(), tick);
  }

  private <S> PredictedBody<S> newBody(long id, Kind<S> kind, Lineage lineage, Object state) {
    return new PredictedBody<>(
        id, kind, lineage, kind.schema().type().cast(state), historyTicks, frame);
  }

  private static boolean isSibling(PredictedBody<?> body, Kind<?> kind, Lineage lineage) {
    return body.kind() == kind && body.lineage().origin() == lineage.origin();
  }

  /** Learns which bodies there are to draw. */
  public interface Observer {
    void entered(PredictedBody<?> body);

    void left(PredictedBody<?> body);

    void confirmed(PredictedBody<?> body, long provisionalId);
  }
}
