package dev.netcode.bridge;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.catalog.RecordTypes;
import dev.netcode.recording.WorldChange;
import dev.netcode.report.Correction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One comparison of two results of a tick, motor by motor and entity by entity. The work of an
 * inexact world motor must agree within the fields' tolerances, and all else bit for bit.
 */
final class ResultComparison {
  private record Difference(String field, Object expected, Object actual) {}

  private final GameModel<?> game;
  private final Map<Long, TrialEntity> before;
  private final Predicate<TrialEntity> judged;
  private final BiPredicate<Object, Object> same;
  private final Map<Long, TrialEntity> spawns = new HashMap<>();
  // The last move of each entity in the parts that have been compared.
  private final Map<Long, WorldChange.Moved> moves = new HashMap<>();

  /**
   * Prepares to compare what happens to some of a world's entities.
   *
   * @param same says whether an expected and an actual field agree
   */
  ResultComparison(
      GameModel<?> game,
      Map<Long, TrialEntity> before,
      Predicate<TrialEntity> judged,
      BiPredicate<Object, Object> same) {
    this.game = game;
    this.before = before;
    this.judged = judged;
    this.same = same;
  }

  @Nullable Mismatch firstMismatch(TickResult expected, TickResult actual) {
    assert expected.parts().size() == actual.parts().size();
    for (int part = 0; part < expected.parts().size(); part++) {
      List<WorldChange> expectedPart = expected.parts().get(part);
      for (WorldChange change : expectedPart) {
        if (change instanceof WorldChange.Spawned spawn) {
          spawns.put(spawn.id(), TrialEntity.of(spawn, game.catalog.input().blank()));
        }
      }
      Map<Long, List<WorldChange>> one = byAuthor(expectedPart);
      Map<Long, List<WorldChange>> other = byAuthor(actual.parts().get(part));
      Set<Long> authors = new TreeSet<>(one.keySet());
      authors.addAll(other.keySet());
      for (Long id : authors) {
        // A spawn that only the actual result has is a difference of its parent.
        TrialEntity entity = before.containsKey(id) ? before.get(id) : spawns.get(id);
        if (entity == null || !judged.test(entity)) {
          continue;
        }
        Difference found =
            compare(
                entity,
                one.getOrDefault(id, List.of()),
                other.getOrDefault(id, List.of()),
                actual.isExact(part));
        if (found != null) {
          return new Mismatch(
              entity, part, found.field(), found.expected(), found.actual(), actual.thrownBy(id));
        }
      }
    }
    return null;
  }

  private static Map<Long, List<WorldChange>> byAuthor(List<WorldChange> part) {
    return part.stream().collect(Collectors.groupingBy(TickResult::authorOf));
  }

  private @Nullable Difference compare(
      TrialEntity entity, List<WorldChange> expected, List<WorldChange> actual, boolean exact) {
    WorldChange.Moved start =
        moves.getOrDefault(
            entity.id(), new WorldChange.Moved(entity.id(), entity.state(), entity.teleports()));
    List<WorldChange> expectedEffects = new ArrayList<>();
    List<WorldChange> actualEffects = new ArrayList<>();
    WorldChange.Moved one = lastMove(start, expected, expectedEffects);
    WorldChange.Moved other = lastMove(start, actual, actualEffects);
    moves.put(entity.id(), one);
    Difference found = compareStates("", one.state(), other.state(), exact);
    if (found == null && one.teleports() != other.teleports()) {
      boolean teleported = one.teleports() != start.teleports();
      return new Difference("(teleport)", teleported, !teleported);
    }
    int count = Math.max(expectedEffects.size(), actualEffects.size());
    for (int index = 0; found == null && index < count; index++) {
      found =
          compareEffects(
              index < expectedEffects.size() ? expectedEffects.get(index) : null,
              index < actualEffects.size() ? actualEffects.get(index) : null,
              exact);
    }
    return found;
  }

  /** Returns where some changes leave an entity, and adds those that are not moves to a list. */
  private static WorldChange.Moved lastMove(
      WorldChange.Moved start, List<WorldChange> changes, List<WorldChange> effects) {
    WorldChange.Moved last = start;
    for (WorldChange change : changes) {
      if (change instanceof WorldChange.Moved move) {
        last = move;
      } else {
        effects.add(change);
      }
    }
    return last;
  }

  private @Nullable Difference compareEffects(
      @Nullable WorldChange expected, @Nullable WorldChange actual, boolean exact) {
    WorldChange either = Objects.requireNonNullElse(expected, actual);
    boolean spawn = either instanceof WorldChange.Spawned;
    String noun =
        spawn ? "(spawn)" : either instanceof WorldChange.Emitted ? "(event)" : "(removal)";
    Object one = valueOf(expected);
    Object other = valueOf(actual);
    if (expected == null
        || actual == null
        || expected.getClass() != actual.getClass()
        || RecordTypes.classOf(one) != RecordTypes.classOf(other)) {
      return new Difference(noun, one, other);
    }
    if (either instanceof WorldChange.Removed) {
      return null;
    }
    String prefix = noun + " " + RecordTypes.classOf(one).getSimpleName() + ".";
    if (spawn) {
      return compareStates(prefix, one, other, exact);
    }
    RecordTypes events = game.catalog.events();
    List<Correction.Field> fields =
        new RecordType<>(events.schemas().get(events.indexOf(RecordTypes.classOf(one))))
            .differences(one, other);
    // An event has no tolerances, so an inexact motor's floating-point numbers cannot be judged.
    return first(
        prefix,
        fields.stream()
            .filter(field -> exact || !RecordType.isFloating(field.actual()))
            .collect(toImmutableList()));
  }

  private @Nullable Difference compareStates(
      String prefix, Object expected, Object actual, boolean exact) {
    if (expected.getClass() != actual.getClass()) {
      return new Difference("(spawn)", expected, actual);
    }
    EntityType<?> kind = game.kindOf(expected);
    return first(
        prefix,
        exact ? kind.differences(expected, actual) : kind.beyondTolerance(expected, actual));
  }

  private @Nullable Difference first(String prefix, List<Correction.Field> fields) {
    for (Correction.Field field : fields) {
      // Byte arrays with equal contents are listed as differences too.
      if (!same.test(field.predicted(), field.actual())) {
        return new Difference(prefix + field.name(), field.predicted(), field.actual());
      }
    }
    return null;
  }

  private Object valueOf(@Nullable WorldChange effect) {
    if (effect instanceof WorldChange.Emitted event) {
      return game.catalog.events().decode(event.encoded(), 0, event.encoded().length);
    }
    if (effect instanceof WorldChange.Spawned spawn) {
      return spawn.state();
    }
    return effect == null ? "nothing" : "removal";
  }
}
