package dev.netcode.testkit.motor;

import dev.netcode.bridge.Mismatch;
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

  private final ReferenceRun run;
  private final SplittableRandom random;
  private @Nullable MotorProblem earliest;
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
    return earliest == null || earliest.first() == null
        ? earliest
        : explained(earliest, repeatsWhenFresh);
  }

  private void rerunFresh(int from, int to, String evidence) {
    try (TrialWorld world = new TrialWorld(run.game)) {
      rerun(world, from, to, evidence);
    }
  }

  /** A difference lowers {@link #end}, so that later reruns look only for earlier ones. */
  private void rerun(TrialWorld world, int from, int to, String evidence) {
    for (int index = from; index < to; index++) {
      Frame frame = run.frames.get(index);
      Mismatch mismatch =
          world.rerun(frame.world(), frame.result(), id -> true, Objects::deepEquals);
      if (mismatch != null) {
        earliest = run.problem(Cause.STATIC_STATE, evidence, frame.tick(), mismatch);
        end = index;
        return;
      }
    }
  }

  private MotorProblem explained(MotorProblem problem, boolean repeatsWhenFresh) {
    ImpurityScanner impurities =
        new ImpurityScanner(new MotorCode(run.game.kindOf(problem.state())));
    // If a fresh motor repeats the run, a clock or randomness is the less likely cause.
    List<Cause> suspects =
        repeatsWhenFresh
            ? List.of(Cause.INSTANCE_STATE, Cause.STATIC_STATE, Cause.WALL_CLOCK, Cause.RANDOMNESS)
            : List.of(Cause.WALL_CLOCK, Cause.RANDOMNESS, Cause.STATIC_STATE, Cause.INSTANCE_STATE);
    Cause cause =
        suspects.stream()
            .filter(suspect -> impurities.of(suspect) != null)
            .findFirst()
            .orElse(repeatsWhenFresh ? Cause.INSTANCE_STATE : Cause.STATIC_STATE);
    String code = impurities.of(cause);
    return new MotorProblem(
        cause,
        problem.evidence() + (code == null ? "" : "; " + code),
        problem.tick(),
        problem.entity(),
        problem.field(),
        problem.first(),
        problem.second(),
        problem.state(),
        problem.input(),
        problem.seed(),
        null);
  }

  /** A short run could otherwise run twice within one reading of a coarse clock. */
  private static void awaitNextMillisecond() {
    long startMillis = System.currentTimeMillis();
    while (System.currentTimeMillis() == startMillis) {
      Thread.onSpinWait();
    }
  }
}
