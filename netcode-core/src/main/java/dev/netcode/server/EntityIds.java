package dev.netcode.server;

import dev.netcode.field.EntityId;
import dev.netcode.simulation.SpawnKeys;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives out a server's entity ids, and checks those that server code restores, so that none is used
 * twice.
 */
final class EntityIds {
  // This is far below the provisional ids, and leaves every id exact in a double.
  private static final long MAX_RESTORED_NEXT_ID = 1L << 52;

  private long next = 1;
  private boolean started;
  private boolean spawned;
  // Null except between the restoring of the counter and the start.
  private @Nullable Set<Long> restored;

  /** Returns the id that the next spawn gets. */
  long next() {
    return next;
  }

  /** Notes that a spawn has taken {@link #next}. */
  void advance() {
    next++;
    spawned = true;
  }

  /** Notes that the start hooks have run, after which nothing can be restored. */
  void start() {
    started = true;
    restored = null;
  }

  boolean hasStarted() {
    return started;
  }

  void restoreNext(long nextId) {
    requireRestoring("restoreNextId");
    if (restored != null) {
      throw new IllegalStateException(
          "The next id is already restored, to " + next + ". Call restoreNextId once.");
    }
    if (nextId < 1 || nextId > MAX_RESTORED_NEXT_ID) {
      throw new IllegalArgumentException(
          "The next id is "
              + nextId
              + ". Pass what world.nextId() returned at the save, from 1 to 2^52.");
    }
    next = nextId;
    restored = new HashSet<>();
  }

  /** Takes a saved entity's id, or says why it cannot be restored. */
  void restore(EntityId id) {
    requireRestoring("restore");
    if (restored == null) {
      throw new IllegalStateException(
          "Call restoreNextId before restore, with what world.nextId() returned at the save. Otherwise the ids of removed entities could be given out again.");
    }
    long value = id.value();
    if (value < 1 || SpawnKeys.isProvisional(value)) {
      throw new IllegalArgumentException(
          String.format(
              "The id %d is %s. Save the id() of the server's entity.",
              value, value < 1 ? "not that of an entity" : "a provisional one from a client"));
    }
    if (value >= next) {
      throw new IllegalArgumentException(
          String.format(
              "The id %d is not below the restored next id, %d. Save world.nextId() in the same tick as the entities.",
              value, next));
    }
    if (!restored.add(value)) {
      throw new IllegalArgumentException(
          "The id " + value + " is restored twice. Restore each saved entity once.");
    }
  }

  private void requireRestoring(String method) {
    if (started) {
      throw new IllegalStateException(
          "The server has started, and clients may know its ids. Call "
              + method
              + " in onStart, or use spawn for a new id.");
    }
    if (spawned) {
      throw new IllegalStateException(
          "A spawn has already taken an id. Call "
              + method
              + " before the first spawn of any onStart hook.");
    }
  }
}
