package dev.netcode.prediction;

import dev.netcode.history.IdTable;
import dev.netcode.history.TickRing;
import dev.netcode.report.HistoryLoss;
import dev.netcode.report.HistoryLoss.Reason;
import dev.netcode.report.Outcome;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Predicts tick by tick and, for each snapshot, keeps, replays, resets or adopts. */
public final class Reconciler<I> {
  private final PredictedWorld world;
  private final IdTable<PredictedBody<?>> bodies;
  private final EventLedger events;
  private final TickLog log;
  private final int historyTicks;
  // A tick's input and the states after it are stored together, so this ring speaks for both.
  private final TickRing<I> inputs;
  private long tick;
  private long reconciledTick = Long.MIN_VALUE;
  private boolean refilling;
  private boolean jumped;
  private long jumpedTicks;
  private @Nullable HistoryLoss lastLoss;

  public Reconciler(PredictedWorld world, EventLedger events, TickLog log, int historyTicks) {
    this.world = world;
    this.events = events;
    this.log = log;
    this.historyTicks = historyTicks;
    bodies = world.bodies;
    inputs = new TickRing<>(historyTicks);
  }

  /** Returns the newest predicted tick. */
  public long tick() {
    return tick;
  }

  public long reconciledTick() {
    return reconciledTick;
  }

  /**
   * Starts from the first snapshot. Up to {@code lastTick} the server will have no input from this
   * client, so the history can be filled with what it will use instead.
   */
  public void start(Authority authority, long lastTick, I idleInput) {
    reconciledTick = authority.tick;
    world.identify(authority);
    takeState(authority);
    tick = authority.tick;
    refilling = lastTick < tick || lastTick - tick >= historyTicks;
    if (refilling) {
      tick = lastTick;
      lastLoss = explainLoss(authority.tick);
    } else {
      events.simulatingOnTime();
      inputs.put(tick, idleInput);
      storeAll(tick);
      while (tick < lastTick) {
        predict(idleInput);
      }
    }
    log.reconciled(authority, Outcome.NONE, 0);
  }

  public void predict(I input) {
    inputs.put(++tick, input);
    world.step(tick, input);
  }

  /** Follows a jump of the clock. The history no longer leads up to the present. */
  public void jumpTo(long lastTick) {
    log.jumpedFrom(tick);
    jumpedTicks += lastTick - tick;
    tick = lastTick;
    jumped = true;
    events.jumpTo(lastTick);
    events.simulatingFrom(reconciledTick);
    // The server may make these spawns at any earlier tick now, and they would be shown twice.
    for (PredictedBody<?> body : bodies.list()) {
      if (body.isProvisional() && body.lineage().birthTick() > lastTick) {
        world.drop(body);
      }
    }
    clearRings();
  }

  public void reconcile(Authority authority) {
    long serverTick = authority.tick;
    if (serverTick <= reconciledTick) {
      return;
    }
    reconciledTick = serverTick;
    world.identify(authority);
    boolean covered = !jumped && inputs.has(serverTick);
    if (covered && !refilling && agrees(authority)) {
      forgetEnded(authority);
      log.reconciled(authority, Outcome.KEEP, 0);
      return;
    }
    log.beginCorrection(authority, bodies, covered && !refilling);
    Outcome outcome;
    if (covered) {
      outcome = Outcome.REPLAY;
      replay(authority);
    } else if (refilling && !jumped && serverTick <= tick && !inputs.isFull()) {
      outcome = Outcome.ADOPT;
      takeState(authority);
    } else {
      outcome = Outcome.RESET;
      lastLoss = explainLoss(serverTick);
      takeState(authority);
      clearRings();
    }
    if (refilling || !covered) {
      log.lackedHistory(lastLoss);
    }
    refilling = !covered;
    jumped = false;
    jumpedTicks = 0;
    log.endCorrection(covered);
    log.reconciled(authority, outcome, covered ? 0 : 1);
  }

  /** Tells the game what the ticks and the reconciliation since the last call brought. */
  public void publish() {
    world.announce();
    events.publish(reconciledTick);
  }

  private HistoryLoss explainLoss(long serverTick) {
    if (jumped) {
      return new HistoryLoss(Reason.CLOCK_JUMP, jumpedTicks, historyTicks);
    }
    return serverTick > tick
        ? new HistoryLoss(Reason.SNAPSHOT_AHEAD, serverTick - tick, historyTicks)
        : new HistoryLoss(Reason.SNAPSHOT_TOO_OLD, tick - serverTick, historyTicks);
  }

  private boolean agrees(Authority authority) {
    for (int rank = 0; rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      Known known = body.known;
      boolean existed = body.stateAt(authority.tick) != null;
      if (known == null
          ? existed && !awaitsWord(body, authority)
          : known.current ? !body.agrees(known, authority.tick) : isNew(body) || body.controlled) {
        return false;
      }
    }
    return true;
  }

  private void replay(Authority authority) {
    long serverTick = authority.tick;
    events.simulatingOnTime();
    events.rewind(serverTick);
    // A spawn of the former body may be one that the server had the new body make.
    boolean handedOver = lostControl();
    for (int rank = bodies.size() - 1; rank >= 0; rank--) {
      PredictedBody<?> body = bodies.at(rank);
      Known known = body.known;
      boolean existed = body.stateAt(serverTick) != null;
      if (known != null && (known.current || isNew(body) || (body.alive && !existed))) {
        take(body, known);
      } else if (existed && (known != null || (awaitsWord(body, authority) && !handedOver))) {
        body.rewind(serverTick);
        // Every snapshot says who is controlled, even one that lacks the other entities.
        body.release();
        world.revive(body);
      } else if (known == null) {
        world.drop(body);
      }
    }
    storeAll(serverTick);
    for (long replayed = serverTick + 1; replayed <= tick; replayed++) {
      log.replayed(replayed);
      world.step(replayed, Objects.requireNonNull(inputs.get(replayed)));
    }
  }

  private boolean lostControl() {
    for (int rank = 0; rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      if (body.controlled && (body.known == null || !body.known.controlled)) {
        return true;
      }
    }
    return false;
  }

  private void takeState(Authority authority) {
    events.simulatingFrom(authority.tick);
    for (int rank = bodies.size() - 1; rank >= 0; rank--) {
      PredictedBody<?> body = bodies.at(rank);
      Known known = body.known;
      if (known != null) {
        take(body, known);
        body.show();
      } else if (!body.isProvisional() || body.lineage().birthTick() <= authority.tick) {
        world.drop(body);
      }
    }
  }

  private void take(PredictedBody<?> body, Known known) {
    body.take(known.state, known.teleports);
    body.controlled = known.controlled;
    body.drive(known.input);
    world.revive(body);
  }

  /** Drops the bodies that both sides agree were gone by the snapshot. */
  private void forgetEnded(Authority authority) {
    for (int rank = bodies.size() - 1; rank >= 0; rank--) {
      PredictedBody<?> body = bodies.at(rank);
      if (body.known == null
          && body.stateAt(authority.tick) == null
          && (!body.isProvisional() || body.lineage().birthTick() <= authority.tick)) {
        world.drop(body);
      }
    }
  }

  private void storeAll(long stateTick) {
    for (int rank = 0; rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      if (body.alive) {
        body.store(stateTick);
        body.pose.restart();
      }
    }
  }

  private void clearRings() {
    inputs.clear();
    for (int rank = 0; rank < bodies.size(); rank++) {
      bodies.at(rank).clearHistory();
    }
  }

  /** A spawn is not refused by a snapshot of which a part is missing. */
  private static boolean awaitsWord(PredictedBody<?> body, Authority authority) {
    return body.isProvisional() && !body.overtaken && !authority.complete;
  }

  private static boolean isNew(PredictedBody<?> body) {
    return !body.everAlive;
  }
}
