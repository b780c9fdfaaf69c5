package dev.netcode.testkit.motor;

import dev.netcode.catalog.Catalog;
import dev.netcode.recording.WorldChange;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import dev.netcode.testkit.motor.ReferenceRun.Frame;
import dev.netcode.testkit.stage.Mismatch;
import dev.netcode.testkit.stage.TrialWorld;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs an episode's ticks again with provisional ids for what motors spawned. The new ids keep
 * their order, so a motor that only stores and compares ids gives the same results.
 */
final class ProvisionalIdCheck {
  private static final int MAX_OFFSET = 1 << 20;
  private static final int MAX_STRIDE = 4;

  private final Catalog<?> catalog;
  private final ReferenceRun episode;
  private final SplittableRandom random;

  ProvisionalIdCheck(Catalog<?> catalog, ReferenceRun episode, long seed) {
    this.catalog = catalog;
    this.episode = episode;
    random = new SplittableRandom(seed);
  }

  @Nullable MotorProblem findProblem() {
    try (TrialWorld stage = new TrialWorld(catalog)) {
      long newest = episode.start.size();
      for (Frame frame : episode.frames) {
        newest = frame.world().stream().mapToLong(WorldChange::id).reduce(newest, Math::max);
        MotorProblem problem = newest > episode.start.size() ? check(stage, frame, newest) : null;
        if (problem != null) {
          return problem;
        }
      }
      return null;
    }
  }

  private @Nullable MotorProblem check(TrialWorld stage, Frame frame, long newest) {
    long first = Catalog.FIRST_PROVISIONAL_ID + random.nextInt(MAX_OFFSET);
    int stride = random.nextInt(1, MAX_STRIDE + 1);
    LongPredicate spawned = id -> id > episode.start.size() && id <= newest;
    IdRenaming all = new IdRenaming(catalog, id -> spawned.test(id) ? first + id * stride : id);
    for (Set<Long> family : PredictedOwners.predictedIn(catalog, frame)) {
      // Renaming every spawn keeps their order, and renaming the owner's alone is what a client
      // does. Only a result that differs both ways depends on the value of a provisional id.
      IdRenaming own =
          new IdRenaming(catalog, id -> family.contains(id) ? all.newId().applyAsLong(id) : id);
      Mismatch found = compare(stage, frame, family, all);
      if (found != null && compare(stage, frame, family, own) != null) {
        long author =
            family.stream()
                .filter(id -> all.newId().applyAsLong(id) == found.entity())
                .findFirst()
                .orElseThrow();
        stage.load(frame.world());
        return episode.problem(
            Cause.PROVISIONAL_ID,
            "the result differs when spawns have provisional ids",
            frame.tick(),
            stage,
            new Mismatch(author, found.field(), found.expected(), found.actual()));
      }
    }
    return null;
  }

  private static @Nullable Mismatch compare(
      TrialWorld stage, Frame frame, Set<Long> family, IdRenaming renaming) {
    Set<Long> authors =
        family.stream().map(renaming.newId()::applyAsLong).collect(Collectors.toSet());
    stage.load(frame.world().stream().map(renaming::apply).toList());
    TrialWorld.Trial trial = stage.attempt(frame.tick());
    Mismatch fault = Mismatch.ofFaults(trial, authors::contains);
    List<WorldChange> expected =
        PredictedOwners.resultsOf(family, frame.results()).stream()
            .map(renaming::applyToAuthor)
            .toList();
    List<WorldChange> actual = PredictedOwners.resultsOf(authors, trial.changes());
    return fault != null ? fault : Mismatch.between(stage, expected, actual, renaming::isSame);
  }
}
