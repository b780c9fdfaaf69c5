package dev.netcode.server;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.field.EntityId;
import dev.netcode.simulation.SpawnKeys;
import java.util.ArrayDeque;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One player's messages on their way to the hooks, with the server's ids in place of provisional
 * ones. A message can overtake the input that makes the spawn that it names. It then waits for that
 * spawn, and those behind it wait too.
 */
final class IncomingMessages {
  // This covers how far ahead a client's inputs run, plus how late a press may arrive.
  private static final long MAX_WAIT_NANOS = 500_000_000;

  private final RecordTypes types;
  private final UnaryOperator<EntityId> resolveId;
  private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();

  IncomingMessages(RecordTypes types, UnaryOperator<EntityId> resolveId) {
    this.types = types;
    this.resolveId = resolveId;
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  void clear() {
    waiting.clear();
  }

  void add(Object message, long nowNanos) {
    waiting.addLast(new Waiting(message, nowNanos));
  }

  /**
   * Returns the next message that need wait no longer, or null.
   *
   * @throws MalformedException if its constructor refuses the server's ids. It is then dropped
   */
  @Nullable Object poll(long nowNanos) {
    Waiting next = waiting.peekFirst();
    if (next == null
        || (nowNanos - next.sinceNanos() < MAX_WAIT_NANOS && namesUnknownSpawn(next.message()))) {
      return null;
    }
    return types.mapIds(waiting.removeFirst().message(), resolveId);
  }

  private boolean namesUnknownSpawn(Object message) {
    for (EntityId id : types.idsIn(message)) {
      if (SpawnKeys.isProvisional(resolveId.apply(id).value())) {
        return true;
      }
    }
    return false;
  }

  private record Waiting(Object message, long sinceNanos) {}
}
