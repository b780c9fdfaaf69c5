package dev.netcode.testkit.stage;

import dev.netcode.catalog.Catalog;
import dev.netcode.recording.WorldChange;
import dev.netcode.schema.Difference;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The first thing in which two accounts of one tick differ. Tolerances play no part. */
public record Mismatch(long entity, String field, Object expected, Object actual) {
  private static final String NOTHING = "nothing";

  /** Compares two results of the motors, on a stage that stands just before them. */
  public static @Nullable Mismatch between(
      TrialWorld stage, List<WorldChange> expected, List<WorldChange> actual) {
    return between(stage, expected, actual, Objects::deepEquals);
  }

  /** Compares two results, with a test of whether an expected and an actual field are the same. */
  public static @Nullable Mismatch between(
      TrialWorld stage,
      List<WorldChange> expected,
      List<WorldChange> actual,
      BiPredicate<Object, Object> same) {
    Map<Long, Sides> byEntity = new TreeMap<>();
    for (WorldChange change : expected) {
      byEntity.computeIfAbsent(authorOf(change), id -> new Sides()).expected.add(change);
    }
    for (WorldChange change : actual) {
      byEntity.computeIfAbsent(authorOf(change), id -> new Sides()).actual.add(change);
    }
    for (Map.Entry<Long, Sides> each : byEntity.entrySet()) {
      Sides sides = each.getValue();
      Mismatch found = sides.compare(stage.catalog(), stage.actor(each.getKey()), same);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** Compares two states of one kind. */
  public static @Nullable Mismatch ofStates(
      Catalog<?> catalog, long entity, Object expected, Object actual) {
    return ofRecords(
        catalog.kindOf(expected).schema(), entity, "", expected, actual, Objects::deepEquals);
  }

  /** Returns the first throw by the motor of one of some entities, where a result was expected. */
  public static @Nullable Mismatch ofFaults(TrialWorld.Trial trial, LongPredicate entities) {
    return trial.faults().stream()
        .filter(fault -> entities.test(fault.entity().value()))
        .map(
            fault ->
                new Mismatch(
                    fault.entity().value(), "", "a result", String.valueOf(fault.getCause())))
        .findFirst()
        .orElse(null);
  }

  /** Returns the entity whose motor made a change. */
  public static long authorOf(WorldChange change) {
    return change instanceof WorldChange.Spawned spawned ? spawned.parent() : change.id();
  }

  private static <R> @Nullable Mismatch ofRecords(
      Schema<R> schema,
      long entity,
      String prefix,
      Object expected,
      Object actual,
      BiPredicate<Object, Object> same) {
    for (Difference difference :
        schema.differences(schema.type().cast(expected), schema.type().cast(actual))) {
      // An event's byte arrays are listed unless they are the same array.
      if (!same.test(difference.predicted(), difference.actual())) {
        return new Mismatch(
            entity, prefix + difference.field(), difference.predicted(), difference.actual());
      }
    }
    return null;
  }

  private static @Nullable Mismatch ofEffects(
      Catalog<?> catalog,
      long entity,
      @Nullable WorldChange expected,
      @Nullable WorldChange actual,
      BiPredicate<Object, Object> same) {
    WorldChange either = Objects.requireNonNullElse(expected, actual);
    String noun =
        either instanceof WorldChange.Spawned
            ? "(spawn)"
            : either instanceof WorldChange.Emitted ? "(event)" : "(removal)";
    Object one = valueOf(catalog, expected);
    Object other = valueOf(catalog, actual);
    if (expected == null
        || actual == null
        || expected.getClass() != actual.getClass()
        || one.getClass() != other.getClass()) {
      return new Mismatch(entity, noun, one, other);
    }
    if (either instanceof WorldChange.Removed) {
      return null;
    }
    Schema<?> schema =
        either instanceof WorldChange.Spawned
            ? catalog.kindOf(one).schema()
            : catalog.events().schemas().get(catalog.events().indexOf(one.getClass()));
    return ofRecords(
        schema, entity, noun + " " + one.getClass().getSimpleName() + ".", one, other, same);
  }

  private static Object valueOf(Catalog<?> catalog, @Nullable WorldChange effect) {
    if (effect instanceof WorldChange.Emitted event) {
      return catalog.events().decode(event.encoded(), 0, event.encoded().length);
    }
    if (effect instanceof WorldChange.Spawned spawn) {
      return spawn.state();
    }
    return effect == null ? NOTHING : "removal";
  }

  /** What one entity's motor did, in each account. */
  private static final class Sides {
    final List<WorldChange> expected = new ArrayList<>();
    final List<WorldChange> actual = new ArrayList<>();

    @Nullable Mismatch compare(
        Catalog<?> catalog, TrialEntity<?> actor, BiPredicate<Object, Object> same) {
      long id = actor.id().value();
      WorldChange.Moved one = takeMove(expected, actor);
      WorldChange.Moved other = takeMove(actual, actor);
      Mismatch found = ofRecords(actor.kind().schema(), id, "", one.state(), other.state(), same);
      if (found == null && one.teleports() != other.teleports()) {
        boolean teleported = one.teleports() != actor.teleports();
        return new Mismatch(id, "(teleport)", teleported, !teleported);
      }
      for (int at = 0; found == null && at < Math.max(expected.size(), actual.size()); at++) {
        found =
            ofEffects(
                catalog,
                id,
                at < expected.size() ? expected.get(at) : null,
                at < actual.size() ? actual.get(at) : null,
                same);
      }
      return found;
    }

    /** A tick lists an entity's move, if it has one, before its effects. */
    private static WorldChange.Moved takeMove(List<WorldChange> changes, TrialEntity<?> actor) {
      return !changes.isEmpty() && changes.get(0) instanceof WorldChange.Moved
          ? (WorldChange.Moved) changes.remove(0)
          : actor.settled();
    }
  }
}
