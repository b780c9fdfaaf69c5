package dev.netcode.prediction;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.catalog.ControlMode;
import dev.netcode.report.Correction;
import dev.netcode.report.Correction.Cause;
import dev.netcode.report.HistoryLoss;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.schema.MutablePoint;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Measures each correction, works out its likely cause, and builds the {@link TickReport}. */
public final class CorrectionReporter {
  private final boolean explaining;
  private final boolean hasWorldMotors;
  private final List<PredictedBody<?>> correcting = new ArrayList<>();
  private final List<Object> statesBefore = new ArrayList<>();
  private final List<Disagreement> disagreements = new ArrayList<>();
  private final List<Correction> corrections = new ArrayList<>();
  private Outcome outcome = Outcome.NONE;
  private long serverTick;
  // The last tick at which both sides held exactly the same controlled state.
  private long agreedTick = Long.MIN_VALUE;
  private long lastTickBeforeJump = Long.MIN_VALUE;
  private Cause lastControlledCause = Cause.SERVER_CHANGE;
  // Whether the snapshot in hand shows that another player's input has changed.
  private boolean othersActed;
  private double distance;
  private int replayed;
  private long firstReplayedTick = -1;
  private int misses;
  private @Nullable HistoryLoss historyLoss;
  private long totalCorrections;
  private long totalResets;

  /** Explaining costs allocations, so it is done only for a client with a listener. */
  public CorrectionReporter(boolean explaining, boolean hasWorldMotors) {
    this.hasWorldMotors = hasWorldMotors;
    this.explaining = explaining;
  }

  public TickReport report(long inputTick) {
    return new TickReport(
        inputTick,
        serverTick,
        outcome,
        distance,
        replayed,
        firstReplayedTick,
        misses,
        List.copyOf(corrections),
        historyLoss);
  }

  public boolean hasOutcome() {
    return outcome != Outcome.NONE;
  }

  public void nextTick() {
    outcome = Outcome.NONE;
    distance = 0;
    replayed = 0;
    firstReplayedTick = -1;
    misses = 0;
    historyLoss = null;
    corrections.clear();
  }

  /** Returns how many snapshots disagreed with the prediction so far. */
  public long totalCorrections() {
    return totalCorrections;
  }

  public long totalResets() {
    return totalResets;
  }

  void jumpedFrom(long tick) {
    lastTickBeforeJump = Math.max(lastTickBeforeJump, tick);
  }

  void lackedHistory(@Nullable HistoryLoss why) {
    historyLoss = why;
  }

  void replayed(long tick) {
    if (replayed++ == 0) {
      firstReplayedTick = tick;
    }
  }

  void reconciled(AuthoritativeSnapshot authority, Outcome newOutcome, int newMisses) {
    outcome = newOutcome;
    serverTick = authority.tick;
    misses = newMisses;
    totalResets += outcome == Outcome.RESET ? 1 : 0;

    if (outcome != Outcome.KEEP && !authority.partial) {
      agreedTick = serverTick;
    }
  }

  /** Notes a snapshot that was within tolerance. */
  void kept(AuthoritativeSnapshot authority, PredictionLifecycle bodies) {
    reconciled(authority, Outcome.KEEP, 0);
    if (!authority.partial && !keepsAnError(authority, bodies)) {
      agreedTick = serverTick;
    }
  }

  /** Notes how things stand before the server's state is taken. */
  void beginCorrection(
      AuthoritativeSnapshot authority, PredictionLifecycle bodies, boolean comparable) {
    boolean disagreed = false;
    othersActed = false;
    for (int rank = 0; explaining && rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      othersActed |=
          !body.isControlled()
              && body.listed != null
              && !Objects.equals(body.input(), body.listed.input);
    }
    for (int rank = 0; rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      if (!body.isLive()) {
        continue;
      }
      correcting.add(body);
      statesBefore.add(body.state());
      AuthoritativeState serverState = body.listed;
      if (serverState != null
          && serverState.tick == authority.tick
          && !(comparable && body.agrees(serverState, authority.tick))) {
        disagreed |= comparable;
        if (explaining) {
          Cause cause = comparable ? cause(body, serverState, authority) : Cause.LOST_HISTORY;
          lastControlledCause = body.isMainControlled() ? cause : lastControlledCause;
          disagreements.add(
              new Disagreement(
                  body, body.state(), fields(body, serverState, authority.tick), cause));
        }
      }
    }
    totalCorrections += disagreed ? 1 : 0;
  }

  void endCorrection() {
    for (int index = 0; index < correcting.size(); index++) {
      distance = Math.max(distance, moved(correcting.get(index), statesBefore.get(index)));
    }
    correcting.clear();
    statesBefore.clear();
    for (int index = 0; index < disagreements.size(); index++) {
      Disagreement disagreement = disagreements.get(index);
      double moved = moved(disagreement.body(), disagreement.stateBefore());
      corrections.add(
          new Correction(
              disagreement.body().id(), moved, disagreement.fields(), disagreement.cause()));
    }
    disagreements.clear();
  }

  private static <S> double moved(PredictedBody<S> body, Object stateBefore) {
    Schema<S> schema = body.kind().schema();
    return body.isLive()
        ? schema
            .position(schema.type().cast(stateBefore), new MutablePoint())
            .distance(body.position(new MutablePoint()))
        : 0;
  }

  private Cause cause(
      PredictedBody<?> body, AuthoritativeState serverState, AuthoritativeSnapshot authority) {
    boolean owned = serverState.reason != PredictionReason.SHARED;
    if (body.isControlled()
        && (serverState.reason != body.reason || authority.serverChangeTick > agreedTick)) {
      return Cause.SERVER_CHANGE;
    }
    if (body.isMainControlled() && !authority.causesKnown) {
      // The first prediction was right after all, so this undoes the last correction.
      return lastControlledCause;
    }
    if (owned && authority.lateInputTick > agreedTick) {
      return Cause.LATE_INPUT;
    }
    boolean byWorldMotor =
        body.lastWorldMotorTick() > agreedTick
            || isMeantForWorldMotors(body)
            || (body.isMainControlled() && authority.worldMotorTick > agreedTick);
    if ((!owned && body.kind().controlMode() == ControlMode.INPUT)
        || (byWorldMotor ? othersActed : body.lastReadOthersTick() > agreedTick)) {
      return Cause.OTHER_ENTITY;
    }
    if (byWorldMotor) {
      return body.lastInexactTick() > agreedTick && hasDrifted(body, serverState)
          ? Cause.APPROXIMATION
          : Cause.WORLD_MOTOR;
    }
    if (!body.isControlled()) {
      return Cause.SERVER_CHANGE;
    }
    // After a jump back, a late input leaves no gap: the server runs the older one for that tick.
    if (lastTickBeforeJump > agreedTick) {
      return Cause.LATE_INPUT;
    }
    // The server says whether its code changed the main entity, but not whether it changed the
    // others.
    return body.isMainControlled() ? Cause.MOTOR : Cause.SERVER_CHANGE;
  }

  /**
   * The server does not say what changed an entity that the client does not control. A kind that is
   * predicted by distance and that no input drives is there for the world motors, if the game has
   * any.
   */
  private boolean isMeantForWorldMotors(PredictedBody<?> body) {
    return hasWorldMotors && body.isNearby() && body.kind().controlMode() != ControlMode.INPUT;
  }

  private static <S> boolean hasDrifted(PredictedBody<S> body, AuthoritativeState serverState) {
    Schema<S> schema = body.kind().schema();
    S predicted = body.stateAt(serverState.tick);
    return predicted != null
        && Drift.explains(schema, predicted, schema.type().cast(serverState.state));
  }

  private boolean keepsAnError(AuthoritativeSnapshot authority, PredictionLifecycle bodies) {
    if (!explaining || authority.size() == 0) {
      return false;
    }
    AuthoritativeState first = authority.get(0);
    PredictedBody<?> body = bodies.find(first.identity.id());
    return body != null && body.isControlled() && !first.state.equals(body.stateAt(authority.tick));
  }

  private static <S> List<Correction.Field> fields(
      PredictedBody<S> body, AuthoritativeState serverState, long tick) {
    S predicted = body.stateAt(tick);
    if (predicted == null) {
      return List.of();
    }
    S actual = body.kind().schema().type().cast(serverState.state);
    return body.kind().schema().differences(predicted, actual).stream()
        .map(field -> new Correction.Field(field.field(), field.predicted(), field.actual()))
        .collect(toImmutableList());
  }

  private record Disagreement(
      PredictedBody<?> body, Object stateBefore, List<Correction.Field> fields, Cause cause) {}
}
