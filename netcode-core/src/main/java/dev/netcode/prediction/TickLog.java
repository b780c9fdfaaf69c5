package dev.netcode.prediction;

import dev.netcode.catalog.Drive;
import dev.netcode.history.IdTable;
import dev.netcode.report.Correction;
import dev.netcode.report.Correction.Cause;
import dev.netcode.report.HistoryLoss;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Watches reconciliation: it measures and explains corrections, and has them smoothed. */
public final class TickLog {
  private final boolean explaining;
  private final List<PredictedBody<?>> correcting = new ArrayList<>();
  private final List<Suspect> suspects = new ArrayList<>();
  private final List<Correction> corrections = new ArrayList<>();
  private Outcome outcome = Outcome.NONE;
  private long serverTick;
  // The last tick at which both sides held exactly the same controlled state.
  private long agreedTick = Long.MIN_VALUE;
  private long lastTickBeforeJump = Long.MIN_VALUE;
  private Cause lastControlledCause = Cause.SERVER_CHANGE;
  private double distance;
  private int replayed;
  private long firstReplayedTick = -1;
  private int misses;
  private @Nullable HistoryLoss historyLoss;
  private long totalCorrections;
  private long totalResets;

  /** Explaining costs allocations, so it is done only for a client with a listener. */
  public TickLog(boolean explaining) {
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

  void reconciled(Authority authority, Outcome newOutcome, int newMisses) {
    outcome = newOutcome;
    serverTick = authority.tick;
    misses = newMisses;
    totalResets += outcome == Outcome.RESET ? 1 : 0;
    if (outcome != Outcome.KEEP || !keepsAnError(authority)) {
      agreedTick = serverTick;
    }
  }

  /** Notes how things stand before the server's state is taken. */
  void beginCorrection(Authority authority, IdTable<PredictedBody<?>> bodies, boolean comparable) {
    boolean disagreed = false;
    for (int rank = 0; rank < bodies.size(); rank++) {
      PredictedBody<?> body = bodies.at(rank);
      if (!body.alive) {
        continue;
      }
      body.pose.beginCorrection();
      correcting.add(body);
      Known known = body.known;
      if (known != null && known.current && !(comparable && body.agrees(known, authority.tick))) {
        disagreed |= comparable;
        if (explaining) {
          Cause cause = comparable ? cause(body, known, authority) : Cause.LOST_HISTORY;
          lastControlledCause = body.controlled ? cause : lastControlledCause;
          suspects.add(new Suspect(body, fields(body, known, authority.tick), cause));
        }
      }
    }
    totalCorrections += disagreed ? 1 : 0;
  }

  void endCorrection(boolean smoothed) {
    for (int index = 0; index < correcting.size(); index++) {
      PredictedBody<?> body = correcting.get(index);
      if (body.alive) {
        distance = Math.max(distance, body.pose.correctionDistance());
        if (smoothed) {
          body.pose.hideCorrection();
        } else {
          body.pose.snap();
        }
      }
    }
    correcting.clear();
    for (int index = 0; index < suspects.size(); index++) {
      Suspect suspect = suspects.get(index);
      PredictedBody<?> body = suspect.body();
      double moved = body.alive ? body.pose.correctionDistance() : 0;
      corrections.add(new Correction(body.id(), moved, suspect.fields(), suspect.cause()));
    }
    suspects.clear();
  }

  private Cause cause(PredictedBody<?> body, Known known, Authority authority) {
    if (body.controlled && (!known.controlled || authority.serverChangeTick > agreedTick)) {
      return Cause.SERVER_CHANGE;
    }
    if (body.controlled && authority.asClaimed) {
      // The first prediction was right after all, so this undoes the last correction.
      return lastControlledCause;
    }
    if (body.owned && authority.lateInputTick > agreedTick) {
      return Cause.LATE_INPUT;
    }
    if (body.lastReadOthersTick() > agreedTick
        || (!body.owned && body.kind().drive() == Drive.INPUT)) {
      return Cause.OTHER_ENTITY;
    }
    if (!body.controlled) {
      return Cause.SERVER_CHANGE;
    }
    // After a jump back, a late input leaves no gap: the server runs the older one for that tick.
    return lastTickBeforeJump > agreedTick ? Cause.LATE_INPUT : Cause.MOTOR;
  }

  private boolean keepsAnError(Authority authority) {
    if (!explaining || authority.size() == 0) {
      return false;
    }
    Known first = authority.get(0);
    return first.controlled
        && first.body != null
        && !first.state.equals(first.body.stateAt(authority.tick));
  }

  private static <S> List<Correction.Field> fields(PredictedBody<S> body, Known known, long tick) {
    S predicted = body.stateAt(tick);
    if (predicted == null) {
      return List.of();
    }
    S actual = body.kind().schema().type().cast(known.state);
    return body.kind().schema().differences(predicted, actual).stream()
        .map(field -> new Correction.Field(field.field(), field.predicted(), field.actual()))
        .toList();
  }

  private record Suspect(PredictedBody<?> body, List<Correction.Field> fields, Cause cause) {}
}
