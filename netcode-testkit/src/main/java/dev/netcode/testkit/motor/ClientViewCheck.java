package dev.netcode.testkit.motor;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.Internals;
import dev.netcode.bridge.Mismatch;
import dev.netcode.bridge.RecordType.Precision;
import dev.netcode.bridge.TrialEntity;
import dev.netcode.report.Correction;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import dev.netcode.testkit.motor.ReferenceRun.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs the ticks of a reference run again as the clients that predict them would. On a client the
 * {@code @OwnerOnly} fields of other owners read zero, and unconfirmed spawns have provisional ids.
 *
 * <p>Each entity of the starting world stands for a different owner. That entity and all that it
 * spawns are called a family here, and one client predicts one family.
 */
final class ClientViewCheck {
  // Each family costs a run of the whole tick, so in a crowd they are checked in rotation.
  private static final int MAX_OTHER_FAMILIES_PER_TICK = 3;
  // Far above any id that a run reaches.
  private static final long RIVAL_ID_OFFSET = 1L << 40;
  private static final int MAX_RIVAL_LAG_TICKS = 8;
  private static final int MAX_ID_OFFSET = 1 << 20;
  private static final int MAX_ID_STRIDE = 4;

  private final ReferenceRun run;
  private final GameModel<?> game;
  private final SplittableRandom random;
  private final List<Class<?>> kindsWithHiddenFields;

  ClientViewCheck(ReferenceRun run, long seed) {
    this.run = run;
    game = run.game;
    random = new SplittableRandom(seed);
    kindsWithHiddenFields =
        game.kinds().stream()
            .filter(
                kind -> kind.lanes(Precision.SHARED).size() < kind.lanes(Precision.EXACT).size())
            .<Class<?>>map(EntityType::type)
            .toList();
  }

  @Nullable MotorProblem findProblem() {
    MotorProblem problem = kindsWithHiddenFields.isEmpty() ? null : findHiddenFieldRead();
    return problem != null ? problem : findProvisionalIdUse();
  }

  private @Nullable MotorProblem findHiddenFieldRead() {
    try (ClientTrial client = new ClientTrial(game)) {
      for (int index = 0; index < run.frames.size(); index++) {
        Frame frame = run.frames.get(index);
        for (long family : predictedFamilies(frame)) {
          MotorProblem problem = checkHidden(client, frame.tick(), frame.world(), family);
          if (problem != null) {
            return problem;
          }
        }

        MotorProblem problem =
            checkHidden(client, frame.tick(), withRival(index), ReferenceRun.SUBJECT);
        if (problem != null) {
          return problem;
        }
      }
      return null;
    }
  }

  /**
   * Adds a second player, who is where the subject and its spawns were a moment ago. A check that
   * starts with one entity would otherwise have no other owner's fields to read. That player does
   * nothing, because a client cannot foresee their input whatever fields it has.
   */
  private List<TrialEntity> withRival(int index) {
    List<TrialEntity> earlier =
        run.frames.get(Math.max(0, index - 1 - index % MAX_RIVAL_LAG_TICKS)).world();
    Set<Long> family = family(earlier, ReferenceRun.SUBJECT);
    List<TrialEntity> world = new ArrayList<>(run.frames.get(index).world());
    for (TrialEntity entity : earlier) {
      if (family.contains(entity.id())) {
        world.add(
            entity
                .mapIds(game, id -> family.contains(id) ? id + RIVAL_ID_OFFSET : id)
                .withInput(run.start.get(0).input()));
      }
    }
    return world;
  }

  private @Nullable MotorProblem checkHidden(
      ClientTrial client, long tick, List<TrialEntity> world, long family) {
    Predicate<TrialEntity> own = entity -> entity.origin() == family;
    List<TrialEntity> seen =
        world.stream().map(entity -> own.test(entity) ? entity : hide(entity)).toList();
    if (seen.equals(world) || client.compare(tick, world, seen, own) == null) {
      return null;
    }
    // Hiding one field after another finds the one that matters.
    List<TrialEntity> partly = new ArrayList<>(world);
    for (int at = 0; at < world.size(); at++) {
      for (Object state : stepsBetween(world.get(at).state(), seen.get(at).state())) {
        TrialEntity before = partly.set(at, world.get(at).withState(state));
        Mismatch found = client.compare(tick, world, partly, own);
        if (found != null) {
          return run.problem(Cause.HIDDEN_FIELD, describeHiding(before, state), tick, found);
        }
      }
    }
    return null;
  }

  private TrialEntity hide(TrialEntity entity) {
    return kindsWithHiddenFields.contains(entity.state().getClass())
        ? entity.withState(game.kindOf(entity.state()).copy(Precision.SHARED, entity.state()))
        : entity;
  }

  /** Returns the states that lead from one to another a lane at a time, the last included. */
  private List<Object> stepsBetween(Object from, Object to) {
    EntityType<?> kind = game.kindOf(from);
    long[] lanes = kind.pack(Precision.EXACT, from);
    long[] target = kind.pack(Precision.EXACT, to);
    List<Object> states = new ArrayList<>();
    for (int index = 0; index < lanes.length; index++) {
      if (lanes[index] != target[index]) {
        lanes[index] = target[index];
        // If the record refuses this mixture, the next step covers both lanes.
        Optional.ofNullable(kind.tryUnpack(Precision.EXACT, lanes)).ifPresent(states::add);
      }
    }
    return states;
  }

  private String describeHiding(TrialEntity entity, Object state) {
    List<Correction.Field> hidden = game.kindOf(state).differences(entity.state(), state);
    return "the result differs when %s%s of %s reads zero"
        .formatted(
            state.getClass().getSimpleName(),
            hidden.isEmpty() ? "" : "." + hidden.get(0).name(),
            entity.id() > RIVAL_ID_OFFSET ? "another player" : "entity " + entity.id());
  }

  private @Nullable MotorProblem findProvisionalIdUse() {
    try (ClientTrial client = new ClientTrial(game)) {
      long newest = run.start.size();
      for (Frame frame : run.frames) {
        newest = Math.max(newest, frame.result().lastSpawnId());
        MotorProblem problem = newest > run.start.size() ? checkIds(client, frame, newest) : null;
        if (problem != null) {
          return problem;
        }
      }
      return null;
    }
  }

  /** The new ids keep their order, so a motor that only stores and compares ids is unaffected. */
  private @Nullable MotorProblem checkIds(ClientTrial client, Frame frame, long newest) {
    long first = Internals.FIRST_PROVISIONAL_ID + random.nextInt(MAX_ID_OFFSET);
    int stride = random.nextInt(1, MAX_ID_STRIDE + 1);
    LongUnaryOperator all = id -> id > run.start.size() && id <= newest ? first + id * stride : id;
    for (long family :
        predictedFamilies(
            frame)) { // Renaming every spawn keeps their order, and renaming the owner's alone is
      // what a client
      // does. Only a result that differs both ways depends on the value of a provisional id.
      Set<Long> strangers =
          frame.world().stream()
              .filter(entity -> entity.origin() != family)
              .map(TrialEntity::id)
              .collect(Collectors.toSet());
      LongUnaryOperator own = id -> strangers.contains(id) ? id : all.applyAsLong(id);
      Mismatch found = rerunRenamed(client, frame, family, all);
      if (found != null && rerunRenamed(client, frame, family, own) != null) {
        TrialEntity author =
            found.entity().mapIds(game, id -> id >= first ? (id - first) / stride : id);
        return run.problem(
            Cause.PROVISIONAL_ID,
            "the result differs when spawns have provisional ids",
            frame.tick(),
            found.withEntity(author));
      }
    }
    return null;
  }

  private @Nullable Mismatch rerunRenamed(
      ClientTrial client, Frame frame, long family, LongUnaryOperator newId) {
    return client.compare(
        frame,
        frame.world().stream().map(entity -> entity.mapIds(game, newId)).toList(),
        newId,
        entity -> entity.origin() == family);
  }

  /**
   * Returns the origins of the subject's family and a few others. Motors that no client runs may
   * read anything.
   */
  private List<Long> predictedFamilies(Frame frame) {
    List<Long> others =
        frame.world().stream()
            .filter(entity -> isPredicted(game.kindOf(entity.state())))
            .map(TrialEntity::origin)
            .filter(origin -> origin != ReferenceRun.SUBJECT)
            .distinct()
            .toList();
    List<Long> families = new ArrayList<>(List.of(ReferenceRun.SUBJECT));
    for (int turn = 0; turn < Math.min(MAX_OTHER_FAMILIES_PER_TICK, others.size()); turn++) {
      int index = Math.floorMod(frame.tick() * MAX_OTHER_FAMILIES_PER_TICK + turn, others.size());
      families.add(others.get(index));
    }
    return families;
  }

  private static Set<Long> family(List<TrialEntity> world, long origin) {
    return world.stream()
        .filter(entity -> entity.origin() == origin)
        .map(TrialEntity::id)
        .collect(Collectors.toSet());
  }

  private static boolean isPredicted(EntityType<?> kind) {
    return kind.takesInput() || kind.isPredictedEverywhere() || kind.isPredictedByDistance();
  }
}
