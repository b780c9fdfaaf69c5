package dev.netcode.prediction;

import dev.netcode.history.TickRing;
import dev.netcode.report.HistoryLoss;
import dev.netcode.report.HistoryLoss.Reason;
import dev.netcode.report.Outcome;
import dev.netcode.smoothing.RenderFrame;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Predicts one tick at a time, and compares each snapshot with the stored prediction of its tick.
 * There are four outcomes:
 *
 * <ul>
 *   <li>keep: the prediction was within tolerance, and stands;
 *   <li>replay: it takes the server's states, and simulates the later inputs again;
 *   <li>reset: the history does not reach the snapshot, so it takes the states and clears the
 *       history;
 *   <li>adopt: it takes the states while the history refills after a reset.
 * </ul>
 */
public final class Reconciler<I> {
  private final PredictedWorld<I> world;
  private final PredictionLifecycle bodies;
  private final PredictionLifecycle.Observer drawing;
  private final RenderFrame frame;
  private final EventLedger events;
  private final CorrectionReporter reporter;
  private final int historyTicks;
  // A tick's input and its resulting states are stored together, so this ring also says which ticks
  // have states.
  private final TickRing<I> inputs;
  // The serial of the press in each of those inputs, or 0.
  private final long[] presses;
  private long tick;
  private long reconciledTick = Long.MIN_VALUE;
  private boolean refilling;
  private boolean jumped;
  private long jumpedTicks;
  private @Nullable HistoryLoss lastLoss;

  public Reconciler(
      PredictedWorld<I> world,
      EventLedger events,
      CorrectionReporter reporter,
      PredictionLifecycle.Observer drawing,
      RenderFrame frame) {
    this.drawing = drawing;
    this.frame = frame;
    this.world = world;
    this.events = events;
    this.reporter = reporter;
    bodies = world.bodies;
    historyTicks = bodies.historyTicks();
    presses = new long[historyTicks];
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
  public void start(AuthoritativeSnapshot authority, long lastTick, I idleInput) {
    reconciledTick = authority.tick;
    frame.basisTick = authority.tick;
    bodies.identify(authority);
    takeState(authority);
    tick = authority.tick;
    refilling = lastTick < tick || lastTick - tick >= historyTicks;
    if (refilling) {
      tick = lastTick;
      frame.simulatedTick = tick;
      lastLoss = explainLoss(authority.tick);
    } else {
      events.simulatingOnTime();
      inputs.put(tick, idleInput);
      world.store(tick);
      while (tick < lastTick) {
        predict(idleInput, 0);
      }
    }
    reporter.reconciled(authority, Outcome.NONE, 0);
  }

  /** Predicts the next tick, whose input has the press of a serial, or 0 for none. */
  public void predict(I input, long press) {
    inputs.put(++tick, input);
    presses[slot(tick)] = press;
    world.step(tick, input, press);
  }

  /** Follows a jump of the clock. The history no longer leads up to the present. */
  public void jumpTo(long lastTick) {
    reporter.jumpedFrom(tick);
    jumpedTicks += lastTick - tick;
    tick = lastTick;
    jumped = true;
    events.jumpTo(lastTick);
    world.delayed.undoAfter(lastTick);
    events.simulatingFrom(reconciledTick);
    frame.simulatedTick = tick;
    bodies.forgetSpawnsAfter(lastTick);
    clearRings();
  }

  public void reconcile(AuthoritativeSnapshot authority) {
    long serverTick = authority.tick;
    if (serverTick <= reconciledTick) {
      return;
    }
    reconciledTick = serverTick;
    bodies.identify(authority);
    boolean covered = !jumped && inputs.has(serverTick);
    if (covered && !refilling && bodies.agrees(authority)) {
      frame.basisTick = serverTick;
      bodies.keep(authority);
      reporter.kept(authority, bodies);
      return;
    }
    drawing.correcting();
    frame.basisTick = serverTick;
    reporter.beginCorrection(authority, bodies, covered && !refilling);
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
      reporter.lackedHistory(lastLoss);
    }
    refilling = !covered;
    jumped = false;
    jumpedTicks = 0;
    reporter.endCorrection();
    // While the history is too short, each snapshot moves the entity a long way, and fading those
    // moves would only add lag.
    drawing.corrected(covered || (lastLoss != null && lastLoss.reason() == Reason.CLOCK_JUMP));
    reporter.reconciled(authority, outcome, covered ? 0 : 1);
  }

  /** Tells the game what the ticks and the reconciliation since the last call brought. */
  public void publish() {
    bodies.announce();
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

  private void replay(AuthoritativeSnapshot authority) {
    long serverTick = authority.tick;
    assert inputs.has(serverTick) && inputs.has(tick);
    events.simulatingOnTime();
    events.rewind(serverTick);
    world.delayed.undoAfter(serverTick);
    bodies.beginReplay(authority);
    if (serverTick == tick) {
      // No tick is replayed, so nothing else would leave two states to draw between.
      world.replaceNewest(tick);
    } else {
      world.store(serverTick);
    }
    for (long replayed = serverTick + 1; replayed <= tick; replayed++) {
      reporter.replayed(replayed);
      world.step(replayed, Objects.requireNonNull(inputs.get(replayed)), presses[slot(replayed)]);
    }
    bodies.endReplay();
  }

  private void takeState(AuthoritativeSnapshot authority) {
    events.simulatingFrom(authority.tick);
    bodies.adopt(authority);
  }

  private void clearRings() {
    inputs.clear();
    for (int rank = 0; rank < bodies.size(); rank++) {
      bodies.at(rank).clearHistory();
    }
  }

  private int slot(long inputTick) {
    return (int) Math.floorMod(inputTick, (long) presses.length);
  }
}
