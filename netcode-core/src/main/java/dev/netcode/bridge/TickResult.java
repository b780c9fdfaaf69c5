package dev.netcode.bridge;

import dev.netcode.game.GameFault;
import dev.netcode.recording.WorldChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the motors did in one tick of a {@link TrialWorld}, and what they threw. Immutable. */
public final class TickResult {
  final long tick;
  final List<WorldChange> changes;
  private final List<GameFault> faults;

  TickResult(long tick, List<WorldChange> changes, List<GameFault> faults) {
    this.tick = tick;
    this.changes = List.copyOf(changes);
    this.faults = List.copyOf(faults);
  }

  public List<GameFault> faults() {
    return faults;
  }

  /** Returns what an entity's motor threw, or null. */
  public @Nullable Throwable thrownBy(long id) {
    for (GameFault fault : faults) {
      if (fault.entity().value() == id) {
        return fault.getCause();
      }
    }
    return null;
  }

  /** Returns the same result with every new state mapped, including those of spawns. */
  public TickResult mapStates(UnaryOperator<Object> newState) {
    return map(id -> id, newState);
  }

  /** Returns the same result as if entities with other ids had made it. No state changes. */
  public TickResult mapAuthors(LongUnaryOperator newId) {
    return map(newId, state -> state);
  }

  /** Groups the changes by their author, which is the entity whose motor made them. */
  Map<Long, List<WorldChange>> byAuthor() {
    return changes.stream()
        .collect(
            Collectors.groupingBy(
                change ->
                    change instanceof WorldChange.Spawned spawn ? spawn.parent() : change.id()));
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
        mapped.add(new WorldChange.Removed(id));
      }
    }
    return new TickResult(tick, mapped, faults);
  }
}
