package dev.netcode.bridge;

import dev.netcode.catalog.Catalog;
import dev.netcode.recording.WorldChange;
import dev.netcode.report.Correction;
import dev.netcode.schema.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The first field in which two results of one tick differ. Tolerances play no part.
 *
 * @param entity the entity whose motor ran, as it was before the tick
 * @param field a path in its state, or {@code (event)}, {@code (spawn)}, {@code (removal)} or
 *     {@code (teleport)}; empty if the motor threw
 * @param thrown what the motor threw, or null
 */
public record Mismatch(
    TrialEntity entity, String field, Object expected, Object actual, @Nullable Throwable thrown) {

  /** Compares what one entity's motor did in two results, with a test of whether fields agree. */
  record Finder(
      Catalog<?> catalog,
      TrialEntity entity,
      BiPredicate<Object, Object> same,
      @Nullable Throwable thrown) {
    @Nullable Mismatch compare(List<WorldChange> expectedChanges, List<WorldChange> actualChanges) {
      Deque<WorldChange> expected = new ArrayDeque<>(expectedChanges);
      Deque<WorldChange> actual = new ArrayDeque<>(actualChanges);
      WorldChange.Moved one = takeMove(expected);
      WorldChange.Moved other = takeMove(actual);
      Mismatch found =
          compareRecords(catalog.kindOf(entity.state()).schema(), "", one.state(), other.state());
      if (found == null && one.teleports() != other.teleports()) {
        boolean teleported = one.teleports() != entity.teleports();
        return new Mismatch(entity, "(teleport)", teleported, !teleported, thrown);
      }
      while (found == null && !(expected.isEmpty() && actual.isEmpty())) {
        found = compareEffects(expected.poll(), actual.poll());
      }
      return found;
    }

    /** A result lists an entity's move, if it has one, before its events, spawns and removal. */
    private WorldChange.Moved takeMove(Deque<WorldChange> changes) {
      return changes.peek() instanceof WorldChange.Moved
          ? (WorldChange.Moved) changes.remove()
          : new WorldChange.Moved(entity.id(), entity.state(), entity.teleports());
    }

    private @Nullable Mismatch compareEffects(
        @Nullable WorldChange expected, @Nullable WorldChange actual) {
      WorldChange either = Objects.requireNonNullElse(expected, actual);
      boolean spawn = either instanceof WorldChange.Spawned;
      String noun =
          spawn ? "(spawn)" : either instanceof WorldChange.Emitted ? "(event)" : "(removal)";
      Object one = valueOf(expected);
      Object other = valueOf(actual);
      if (expected == null
          || actual == null
          || expected.getClass() != actual.getClass()
          || one.getClass() != other.getClass()) {
        return new Mismatch(entity, noun, one, other, thrown);
      }
      if (either instanceof WorldChange.Removed) {
        return null;
      }
      Schema<?> schema =
          spawn
              ? catalog.kindOf(one).schema()
              : catalog.events().schemas().get(catalog.events().indexOf(one.getClass()));
      return compareRecords(schema, noun + " " + one.getClass().getSimpleName() + ".", one, other);
    }

    private @Nullable Mismatch compareRecords(
        Schema<?> schema, String prefix, Object expected, Object actual) {
      for (Correction.Field field : new RecordType<>(schema).differences(expected, actual)) {
        // Byte arrays with equal contents are listed as differences too.
        if (!same.test(field.predicted(), field.actual())) {
          return new Mismatch(
              entity, prefix + field.name(), field.predicted(), field.actual(), thrown);
        }
      }
      return null;
    }

    private Object valueOf(@Nullable WorldChange effect) {
      if (effect instanceof WorldChange.Emitted event) {
        return catalog.events().decode(event.encoded(), 0, event.encoded().length);
      }
      if (effect instanceof WorldChange.Spawned spawn) {
        return spawn.state();
      }
      return effect == null ? "nothing" : "removal";
    }
  }
}
