package dev.netcode.simulation;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;

/**
 * Derives a key for each spawn from its cause, so that a client and the server can tell that they
 * made the same spawn even if they made it at different ticks.
 *
 * <p>In a tick with a press, the cause is that press. In any other tick, it is the parent and the
 * number of such spawns that the parent made before. A provisional id contains the key, so the
 * server can look up the spawn that a client means by it.
 */
public final class SpawnKeys {
  private static final long ORDER_MASK = (1L << 30) - 1;

  private SpawnKeys() {}

  /** Returns the key of an entity that no motor spawned. */
  public static int ofRoot(long id) {
    return (int) StepRandom.mix(id);
  }

  /**
   * Returns a value that identifies one press of one player on one of the entities that they
   * control, and is never 0. Each connection counts its presses from 1.
   *
   * @param entityId minus the number of its kind, unless the entity is {@linkplain Body#isKeyedById
   *     keyed by its id}
   */
  public static long ofPress(long playerId, long serial, long entityId) {
    return StepRandom.mix(StepRandom.mix(StepRandom.mix(playerId) + serial) + entityId) | 1;
  }

  /** Returns an id that holds a key, and sorts after those of a lower order. */
  public static long provisionalId(long order, int key) {
    return Catalog.FIRST_PROVISIONAL_ID
        | (order & ORDER_MASK) << Integer.SIZE
        | Integer.toUnsignedLong(key);
  }

  public static boolean isProvisional(long id) {
    return id >= Catalog.FIRST_PROVISIONAL_ID;
  }

  public static int inProvisionalId(long id) {
    return (int) id;
  }

  static int of(long cause, EntityKind<?> kind, int ordinal) {
    return (int) StepRandom.mix(StepRandom.mix(cause + kind.index()) + ordinal);
  }
}
