package dev.netcode.bridge;

import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.recording.WorldChange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the motors did in one tick of a {@link TrialWorld}, and what they threw. It has parts: part
 * 0 is the work of the entities' own motors, and part n that of the nth world motor. Immutable.
 */
public final class TickResult {
  /**
   * Something that a motor threw, or a change that was refused.
   *
   * @param worldMotor the number of the world motor, from 1, or 0 for an entity's own motor
   * @param entity the entity as it was before the tick, or null if a world motor threw
   */
  public record Fault(int worldMotor, @Nullable TrialEntity entity, Throwable thrown) {}

  private record View(long viewer, int kind) {}

  final long tick;
  final List<WorldChange> changes;
  private final List<Fault> faults;
  // Whether each world motor is exact. It is empty for a result that was read from a file.
  private final List<Boolean> exact;
  private final List<List<WorldChange>> parts = new ArrayList<>();
  // What players saw, by the part in which a motor asked.
  private final Map<View, NavigableMap<Integer, List<Entity<?>>>> views = new HashMap<>();

  TickResult(long tick, List<WorldChange> changes) {
    this(tick, changes, List.of(), List.of());
  }

  TickResult(long tick, List<WorldChange> changes, List<Fault> faults, List<Boolean> exact) {
    this.tick = tick;
    this.changes = List.copyOf(changes);
    this.faults = List.copyOf(faults);
    this.exact = List.copyOf(exact);
    parts.add(new ArrayList<>());
    for (WorldChange change : changes) {
      if (change == WorldChange.Motors.WORLD) {
        parts.add(new ArrayList<>());
      } else if (change instanceof WorldChange.Saw saw) {
        views
            .computeIfAbsent(new View(saw.id(), saw.kind().index()), view -> new TreeMap<>())
            .computeIfAbsent(parts.size() - 1, part -> new ArrayList<>())
            .addAll(saw.entities());
      } else {
        parts.get(parts.size() - 1).add(change);
      }
    }
  }

  public List<Fault> faults() {
    return faults;
  }

  /** Returns the highest id of an entity that was spawned, or 0. */
  public long lastSpawnId() {
    long last = 0;
    for (WorldChange change : changes) {
      last = change instanceof WorldChange.Spawned ? Math.max(last, change.id()) : last;
    }
    return last;
  }

  /** Returns the same result with every new state mapped, including those of spawns. */
  public TickResult mapStates(UnaryOperator<Object> newState) {
    return map(id -> id, newState);
  }

  /** Returns the same result with other ids, also inside its states, though not inside events. */
  public TickResult mapIds(GameModel<?> game, LongUnaryOperator newId) {
    UnaryOperator<EntityId> mapping = old -> new EntityId(newId.applyAsLong(old.value()));
    return map(newId, state -> game.kindOf(state).mapIds(state, mapping));
  }

  /** Returns the entity whose motor made a change, or through which a world motor made it. */
  static long authorOf(WorldChange change) {
    return change instanceof WorldChange.Spawned spawn ? spawn.parent() : change.id();
  }

  List<List<WorldChange>> parts() {
    return parts;
  }

  boolean isExact(int part) {
    return part == 0 || exact.get(part - 1);
  }

  boolean isExact() {
    return !exact.contains(false);
  }

  /** Returns the same result as if a single world motor had done it all. */
  TickResult asOneMotor() {
    List<WorldChange> joined = new ArrayList<>(List.of(WorldChange.Motors.WORLD));
    parts.forEach(joined::addAll);
    return new TickResult(tick, joined, faults, List.of(isExact()));
  }

  /** Returns what was thrown for an entity, or else by a world motor, or null. */
  @Nullable Throwable thrownBy(long id) {
    Throwable byWorldMotor = null;
    for (Fault fault : faults) {
      TrialEntity entity = fault.entity();
      if (entity != null && entity.id() == id) {
        return fault.thrown();
      }
      byWorldMotor = entity == null && byWorldMotor == null ? fault.thrown() : byWorldMotor;
    }
    return byWorldMotor;
  }

  /** Returns what a player saw in a part, or in the nearest that asked, or null if none did. */
  @SuppressWarnings("unchecked") // Each list holds the kind of its key.
  <S> @Nullable List<Entity<S>> seenBy(long viewer, EntityKind<S> kind, int part) {
    NavigableMap<Integer, List<Entity<?>>> byPart = views.get(new View(viewer, kind.index()));
    if (byPart == null) {
      return null;
    }
    Map.Entry<Integer, List<Entity<?>>> before = byPart.floorEntry(part);
    List<?> seen = (before != null ? before : byPart.firstEntry()).getValue();
    return Collections.unmodifiableList((List<Entity<S>>) seen);
  }

  private TickResult map(LongUnaryOperator newId, UnaryOperator<Object> newState) {
    List<WorldChange> mapped = new ArrayList<>();
    for (WorldChange change : changes) {
      long id = newId.applyAsLong(change.id());
      if (change instanceof WorldChange.Moved move) {
        mapped.add(new WorldChange.Moved(id, newState.apply(move.state()), move.teleports()));
      } else if (change instanceof WorldChange.Spawned spawn) {
        long parent = newId.applyAsLong(spawn.parent());
        Object state = newState.apply(spawn.state());
        mapped.add(new WorldChange.Spawned(id, parent, spawn.spawnOrigin(), state, 0));
      } else if (change instanceof WorldChange.Emitted event) {
        mapped.add(new WorldChange.Emitted(id, event.encoded()));
      } else {
        mapped.add(change instanceof WorldChange.Removed ? new WorldChange.Removed(id) : change);
      }
    }
    return new TickResult(tick, mapped, faults, exact);
  }
}
