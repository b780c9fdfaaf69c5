package dev.netcode.testkit.motor;

import dev.netcode.bridge.Mismatch;
import dev.netcode.bridge.RecordType;
import dev.netcode.bridge.TrialWorld;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import dev.netcode.testkit.motor.ReferenceRun.Frame;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Runs the ticks of a reference run again, in the ways that clients do, and explains the first
 * difference.
 */
final class RerunCheck {
  private static final int MAX_REWIND_TICKS = 8;
  private static final int TICKS_BETWEEN_DISTURBANCES = 10;
  private static final int COLD_STARTS = 50;

  private record Finding(Frame frame, Mismatch mismatch, String evidence) {}

  private final ReferenceRun run;
  private final SplittableRandom random;
  private @Nullable Finding earliest;
  private int end;

  RerunCheck(ReferenceRun run, long seed) {
    this.run = run;
    random = new SplittableRandom(seed);
    end = run.frames.size();
  }

  @Nullable MotorProblem findProblem() {
    awaitNextMillisecond();
    rerunFresh(0, end, "a fresh motor gave another result");
    boolean repeatsWhenFresh = earliest == null;
    rerun(run.original, 0, end, "the same motor gave another result");
    try (TrialWorld client = new TrialWorld(run.game)) {
      for (int now = 1; now <= end; now++) {
        int from = Math.max(0, now - random.nextInt(1, MAX_REWIND_TICKS + 1));
        rerun(client, from, now, "a motor gave another result after a rewind");
      }
    }
    rerunFresh(end / 2, end, "a motor that joined late gave another result");
    if (earliest == null && !run.game.worldMotors().isEmpty()) {
      rerunAfterDisturbances();
    }
    return earliest == null ? null : explained(earliest, repeatsWhenFresh);
  }

  private void rerunFresh(int from, int to, String evidence) {
    try (TrialWorld world = new TrialWorld(run.game)) {
      rerun(world, from, to, evidence);
    }
  }

  /**
   * Now and then runs a tick in which entities are out of view, and one in which they are back but
   * too far away to be predicted. The ticks after those must be right again.
   */
  private void rerunAfterDisturbances() {
    try (TrialWorld client = new TrialWorld(run.game)) {
      for (int from = 0; from < end; from += TICKS_BETWEEN_DISTURBANCES) {
        Frame frame = run.frames.get(from);
        client.load(
            frame.world().stream()
                .filter(each -> ReferenceRun.isOwn(each) || random.nextBoolean())
                .toList());
        client.attempt(frame.tick());
        client.load(frame.world());
        client.attempt(
            frame.tick(),
            each ->
                !ReferenceRun.isOwn(each) && run.game.kindOf(each.state()).isPredictedByDistance());
        rerun(
            client,
            from,
            Math.min(end, from + TICKS_BETWEEN_DISTURBANCES),
            "a motor gave another result after entities had been out of view, or not predicted");
      }
    }
  }

  /** A difference lowers {@link #end}, so that later reruns look only for earlier ones. */
  private void rerun(TrialWorld world, int from, int to, String evidence) {
    for (int index = from; index < to; index++) {
      Frame frame = run.frames.get(index);
      Mismatch mismatch = rerun(world, frame);
      if (mismatch != null) {
        earliest = new Finding(frame, mismatch, evidence);
        end = index;
        return;
      }
    }
  }

  private static @Nullable Mismatch rerun(TrialWorld world, Frame frame) {
    return world.rerun(frame.world(), frame.result(), entity -> true, Objects::deepEquals);
  }

  private MotorProblem explained(Finding finding, boolean repeatsWhenFresh) {
    Mismatch mismatch = finding.mismatch();
    MotorCode code =
        mismatch.worldMotor() == 0
            ? new MotorCode(run.game.kindOf(mismatch.entity().state()))
            : new MotorCode(run.game, mismatch.worldMotor());
    ImpurityScanner impurities = new ImpurityScanner(code);
    Cause cause =
        mismatch.worldMotor() == 0
            ? causeInEntityMotor(impurities, repeatsWhenFresh)
            : causeInWorldMotor(finding, code.isExact(), impurities, repeatsWhenFresh);
    String culprit = impurities.of(cause == Cause.ENGINE_MEMORY ? Cause.INSTANCE_STATE : cause);
    String evidence = finding.evidence() + (culprit == null ? "" : "; " + culprit);
    return run.problem(cause, evidence, finding.frame().tick(), mismatch);
  }

  private static Cause causeInEntityMotor(ImpurityScanner impurities, boolean repeatsWhenFresh) {
    // If a fresh motor repeats the run, a clock or randomness is the less likely cause.
    List<Cause> suspects =
        repeatsWhenFresh
            ? List.of(Cause.INSTANCE_STATE, Cause.STATIC_STATE, Cause.WALL_CLOCK, Cause.RANDOMNESS)
            : List.of(Cause.WALL_CLOCK, Cause.RANDOMNESS, Cause.STATIC_STATE, Cause.INSTANCE_STATE);
    return Objects.requireNonNullElse(
        firstFound(impurities, suspects),
        repeatsWhenFresh ? Cause.INSTANCE_STATE : Cause.STATIC_STATE);
  }

  /** A world motor may have fields, so how it behaves says more than its code does. */
  private Cause causeInWorldMotor(
      Finding finding, boolean exact, ImpurityScanner impurities, boolean repeatsWhenFresh) {
    Cause impurity =
        firstFound(
            impurities,
            repeatsWhenFresh
                ? List.of(Cause.RANDOMNESS)
                : List.of(Cause.WALL_CLOCK, Cause.RANDOMNESS, Cause.STATIC_STATE));
    if (impurity != null || (exact && !repeatsWhenFresh)) {
      return Objects.requireNonNullElse(impurity, Cause.STATIC_STATE);
    }
    Mismatch mismatch = finding.mismatch();
    Object state = mismatch.entity().state();
    if (!exact
        && RecordType.isFloating(mismatch.expected())
        && !run.game.kindOf(state).hasTolerance(state, mismatch.field())) {
      return Cause.MISSING_TOLERANCE;
    }
    if (statesSuffice(finding.frame())) {
      return Cause.STALE_ENGINE;
    }
    return exact ? Cause.ENGINE_MEMORY : Cause.BEYOND_TOLERANCE;
  }

  /** Says whether new motors, which remember nothing, get a tick and a sample of others right. */
  private boolean statesSuffice(Frame failed) {
    for (int start = 0; start <= COLD_STARTS; start++) {
      try (TrialWorld world = new TrialWorld(run.game)) {
        Frame frame =
            start == COLD_STARTS ? failed : run.frames.get(start * run.frames.size() / COLD_STARTS);
        if (rerun(world, frame) != null) {
          return false;
        }
      }
    }
    return true;
  }

  private static @Nullable Cause firstFound(ImpurityScanner impurities, List<Cause> suspects) {
    return suspects.stream().filter(each -> impurities.of(each) != null).findFirst().orElse(null);
  }

  /** A short run could otherwise run twice within one reading of a coarse clock. */
  private static void awaitNextMillisecond() {
    long startMillis = System.currentTimeMillis();
    while (System.currentTimeMillis() == startMillis) {
      Thread.onSpinWait();
    }
  }
}
