package dev.netcode.testkit.motor;

import dev.netcode.catalog.Catalog;
import dev.netcode.recording.Change;
import dev.netcode.testkit.motor.Episode.Frame;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import dev.netcode.testkit.stage.Mismatch;
import dev.netcode.testkit.stage.Stage;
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
final class ProvisionalIds {
  private static final int MAX_OFFSET = 1 << 20;
  private static final int MAX_STRIDE = 4;

  private final Catalog<?> catalog;
  private final Episode episode;
  private final SplittableRandom random;

  ProvisionalIds(Catalog<?> catalog, Episode episode, long seed) {
    this.catalog = catalog;
    this.episode = episode;
    random = new SplittableRandom(seed);
  }

  @Nullable MotorProblem findProblem() {
    try (Stage stage = new Stage(catalog)) {
      long newest = episode.start.size();
      for (Frame frame : episode.frames) {
        newest = frame.world().stream().mapToLong(Change::id).reduce(newest, Math::max);
        MotorProblem problem = newest > episode.start.size() ? check(stage, frame, newest) : null;
        if (problem != null) {
          return problem;
        }
      }
      return null;
    }
  }

  private @Nullable MotorProblem check(Stage stage, Frame frame, long newest) {
    long first = Catalog.FIRST_PROVISIONAL_ID + random.nextInt(MAX_OFFSET);
    int stride = random.nextInt(1, MAX_STRIDE + 1);
    LongPredicate spawned = id -> id > episode.start.size() && id <= newest;
    Renaming all = new Renaming(catalog, id -> spawned.test(id) ? first + id * stride : id);
    for (Set<Long> family : Owners.predictedIn(catalog, frame)) {
      // Renaming every spawn keeps their order, and renaming the owner's alone is what a client
      // does. Only a result that differs both ways depends on the value of a provisional id.
      Renaming own =
          new Renaming(catalog, id -> family.contains(id) ? all.newId().applyAsLong(id) : id);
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
      Stage stage, Frame frame, Set<Long> family, Renaming renaming) {
    Set<Long> authors =
        family.stream().map(renaming.newId()::applyAsLong).collect(Collectors.toSet());
    stage.load(frame.world().stream().map(renaming::apply).toList());
    Stage.Trial trial = stage.attempt(frame.tick());
    Mismatch fault = Mismatch.ofFaults(trial, authors::contains);
    List<Change> expected =
        Owners.resultsOf(family, frame.results()).stream().map(renaming::applyToAuthor).toList();
    List<Change> actual = Owners.resultsOf(authors, trial.changes());
    return fault != null ? fault : Mismatch.between(stage, expected, actual, renaming::isSame);
  }
}
