package dev.netcode.testkit.motor;

import dev.netcode.catalog.Catalog;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import dev.netcode.testkit.motor.ReferenceRun.Frame;
import dev.netcode.testkit.stage.Mismatch;
import dev.netcode.testkit.stage.TrialWorld;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Runs an episode's ticks again, in the ways that clients do, and explains the first difference.
 */
final class RerunCheck {
  private static final int MAX_REWIND_TICKS = 8;

  private final Catalog<?> catalog;
  private final ReferenceRun episode;
  private final SplittableRandom random;
  private @Nullable MotorProblem earliest;
  private int end;

  RerunCheck(Catalog<?> catalog, ReferenceRun episode, long seed) {
    this.catalog = catalog;
    this.episode = episode;
    random = new SplittableRandom(seed);
    end = episode.frames.size();
  }

  @Nullable MotorProblem findProblem() {
    awaitNextMillisecond();
    rerunFresh(0, end, "a fresh motor gave another result");
    boolean repeatsWhenFresh = earliest == null;
    rerun(episode.original, 0, end, "the same motor gave another result");
    try (TrialWorld client = new TrialWorld(catalog)) {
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
    try (TrialWorld stage = new TrialWorld(catalog)) {
      rerun(stage, from, to, evidence);
    }
  }

  /** A difference lowers {@link #end}, so that later reruns look only for earlier ones. */
  private void rerun(TrialWorld stage, int from, int to, String evidence) {
    for (int index = from; index < to; index++) {
      Frame frame = episode.frames.get(index);
      stage.load(frame.world());
      TrialWorld.Trial trial = stage.attempt(frame.tick());
      Mismatch mismatch =
          trial.faults().isEmpty()
              ? Mismatch.between(stage, frame.results(), trial.changes())
              : Mismatch.ofFaults(trial, id -> true);
      if (mismatch != null) {
        earliest = episode.problem(Cause.STATIC_STATE, evidence, frame.tick(), stage, mismatch);
        end = index;
        return;
      }
    }
  }

  private MotorProblem explained(MotorProblem problem, boolean repeatsWhenFresh) {
    ImpurityScanner impurities =
        new ImpurityScanner(new MotorCode(catalog.kindOf(problem.state())));
    // What a fresh motor repeats can hardly come from a clock or from dice.
    List<Cause> suspects =
        repeatsWhenFresh
            ? List.of(Cause.INSTANCE_STATE, Cause.STATIC_STATE, Cause.WALL_CLOCK, Cause.RANDOMNESS)
            : List.of(Cause.WALL_CLOCK, Cause.RANDOMNESS, Cause.STATIC_STATE, Cause.INSTANCE_STATE);
    Cause cause =
        suspects.stream()
            .filter(suspect -> impurities.of(suspect) != null)
            .findFirst()
            .orElse(repeatsWhenFresh ? Cause.INSTANCE_STATE : Cause.STATIC_STATE);
    String clue = impurities.of(cause);
    return new MotorProblem(
        cause,
        problem.evidence() + (clue == null ? "" : "; " + clue),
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

  /** A short episode could otherwise run twice within one reading of a coarse clock. */
  private static void awaitNextMillisecond() {
    long startMillis = System.currentTimeMillis();
    while (System.currentTimeMillis() == startMillis) {
      Thread.onSpinWait();
    }
  }
}
