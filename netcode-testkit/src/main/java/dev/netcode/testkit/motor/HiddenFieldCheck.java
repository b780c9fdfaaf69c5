package dev.netcode.testkit.motor;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.recording.WorldChange;
import dev.netcode.schema.Difference;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import dev.netcode.testkit.motor.ReferenceRun.Frame;
import dev.netcode.testkit.stage.Mismatch;
import dev.netcode.testkit.stage.TrialWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs an episode's ticks again as an owner's client sees them, where the {@code @OwnerOnly} fields
 * of everyone else read zero.
 */
final class HiddenFieldCheck {
  // Far above any id that an episode reaches.
  private static final long RIVAL_ID_OFFSET = 1L << 40;
  private static final int MAX_RIVAL_LAG_TICKS = 8;

  private final Catalog<?> catalog;
  private final ReferenceRun episode;

  HiddenFieldCheck(Catalog<?> catalog, ReferenceRun episode) {
    this.catalog = catalog;
    this.episode = episode;
  }

  @Nullable MotorProblem findProblem() {
    if (catalog.kinds().stream().noneMatch(kind -> hasHidden(kind.schema()))) {
      return null;
    }
    try (TrialWorld stage = new TrialWorld(catalog)) {
      for (int index = 0; index < episode.frames.size(); index++) {
        Frame frame = episode.frames.get(index);
        for (Set<Long> family : PredictedOwners.predictedIn(catalog, frame)) {
          MotorProblem problem = check(stage, frame.tick(), frame.world(), family);
          if (problem != null) {
            return problem;
          }
        }
        Set<Long> subjects = PredictedOwners.family(frame.world(), ReferenceRun.SUBJECT);
        MotorProblem problem = check(stage, frame.tick(), withRival(index), subjects);
        if (problem != null) {
          return problem;
        }
      }
      return null;
    }
  }

  /**
   * Adds a second player, who is where the subject and its spawns were a moment ago. A check that
   * starts with one entity would otherwise have nobody to read.
   */
  private List<WorldChange> withRival(int index) {
    List<WorldChange> earlier =
        episode.frames.get(Math.max(0, index - 1 - index % MAX_RIVAL_LAG_TICKS)).world();
    Set<Long> family = PredictedOwners.family(earlier, ReferenceRun.SUBJECT);
    IdRenaming renaming =
        new IdRenaming(catalog, id -> family.contains(id) ? id + RIVAL_ID_OFFSET : id);
    List<WorldChange> world = new ArrayList<>(episode.frames.get(index).world());
    earlier.stream()
        .filter(change -> family.contains(change.id()))
        .map(renaming::apply)
        .forEach(world::add);
    return world;
  }

  private @Nullable MotorProblem check(
      TrialWorld stage, long tick, List<WorldChange> world, Set<Long> family) {
    List<WorldChange> seen =
        world.stream().map(change -> family.contains(change.id()) ? change : hide(change)).toList();
    if (seen.equals(world)) {
      return null;
    }
    stage.load(world);
    TrialWorld.Trial truth = stage.attempt(tick);
    // The first run had no fault, so this one comes from a rival that the game does not expect.
    if (Mismatch.ofFaults(truth, family::contains) != null) {
      return null;
    }
    List<WorldChange> expected = PredictedOwners.resultsOf(family, truth.changes());
    if (compare(stage, tick, seen, family, expected) == null) {
      return null;
    }
    // Hiding one field after another finds the one that matters.
    List<WorldChange> partly = new ArrayList<>(world);
    for (int at = 0; at < world.size(); at++) {
      if (world.get(at) instanceof WorldChange.Spawned entity
          && seen.get(at) instanceof WorldChange.Spawned hidden) {
        Schema<Object> schema = catalog.kindOf(entity.state()).schema();
        Object before = entity.state();
        for (Object state : stepsBetween(schema, entity.state(), hidden.state())) {
          partly.set(at, with(entity, state));
          Mismatch found = compare(stage, tick, partly, family, expected);
          if (found != null) {
            String evidence = describe(entity, schema.differences(before, state));
            return episode.problem(Cause.HIDDEN_FIELD, evidence, tick, stage, found);
          }
          before = state;
        }
      }
    }
    return null;
  }

  private static String describe(WorldChange.Spawned entity, List<Difference> hidden) {
    String kind = entity.state().getClass().getSimpleName();
    return "the result differs when %s%s of %s reads zero"
        .formatted(
            kind,
            hidden.isEmpty() ? "" : "." + hidden.get(0).field(),
            entity.id() > RIVAL_ID_OFFSET ? "another player" : "entity " + entity.id());
  }

  private static @Nullable Mismatch compare(
      TrialWorld stage,
      long tick,
      List<WorldChange> world,
      Set<Long> family,
      List<WorldChange> expected) {
    stage.load(world);
    TrialWorld.Trial trial = stage.attempt(tick);
    Mismatch fault = Mismatch.ofFaults(trial, family::contains);
    return fault != null
        ? fault
        : Mismatch.between(stage, expected, PredictedOwners.resultsOf(family, trial.changes()));
  }

  /** Returns the states that lead from one to another a lane at a time, the last included. */
  private static List<Object> stepsBetween(Schema<Object> schema, Object from, Object to) {
    long[] lanes = lanesOf(schema.exact(), from);
    long[] target = lanesOf(schema.exact(), to);
    List<Object> states = new ArrayList<>();
    for (int index = 0; index < lanes.length; index++) {
      if (lanes[index] != target[index]) {
        lanes[index] = target[index];
        try {
          states.add(schema.exact().unpack(lanes, 0));
        } catch (MalformedException refused) {
          // The record refuses this mixture, so the next step covers both lanes.
        }
      }
    }
    return states;
  }

  private WorldChange hide(WorldChange change) {
    if (change instanceof WorldChange.Spawned entity) {
      Schema<Object> schema = catalog.kindOf(entity.state()).schema();
      if (hasHidden(schema)) {
        return with(entity, schema.shared().unpack(lanesOf(schema.shared(), entity.state()), 0));
      }
    }
    return change;
  }

  private static boolean hasHidden(Schema<?> schema) {
    return schema.shared().size() < schema.exact().size();
  }

  private static long[] lanesOf(Layout<Object> layout, Object state) {
    long[] lanes = new long[layout.size()];
    layout.pack(state, lanes, 0);
    return lanes;
  }

  private static WorldChange with(WorldChange.Spawned entity, Object state) {
    return new WorldChange.Spawned(entity.id(), 0, entity.spawnOrigin(), state, entity.teleports());
  }
}
