package dev.netcode.simulation;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;

/**
 * Names a spawn by what caused it, so that a client and the server give it the same name even if
 * they make it at different ticks.
 *
 * <p>The cause of a spawn in a tick with a press is that press. The cause of any other is its
 * parent, and how many such spawns the parent made before. A provisional id holds the key, which is
 * how the server knows what a client means by one.
 */
public final class SpawnKeys {
  private static final long ORDER_MASK = (1L << 30) - 1;

  private SpawnKeys() {}

  /** Returns the key of an entity that no motor spawned. */
  public static int ofRoot(long id) {
    return (int) StepRandom.mix(id);
  }

  /** Returns a press's name, which is never 0. Each connection counts its presses from 1. */
  public static long ofPress(long playerId, long serial) {
    return StepRandom.mix(StepRandom.mix(playerId) + serial) | 1;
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
