package dev.netcode.bridge;

import dev.netcode.catalog.Catalog;
import dev.netcode.game.Entity;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.SpawnKeys;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Opens a running client, player or entity to the testkit. */
public final class Internals {
  /** The lowest id that a client gives a predicted spawn until the server confirms it. */
  public static final long FIRST_PROVISIONAL_ID = Catalog.FIRST_PROVISIONAL_ID;

  // GameClient and Player each have a package-private inspection() method. Calling it by reflection
  // keeps it out of the public API without a hook that other code could replace.
  private static final Map<Class<?>, Method> INSPECTION = new ConcurrentHashMap<>();

  private Internals() {}

  /** Inspects a {@code GameClient}, which this package cannot name because it is a layer below. */
  public static ClientInspection ofClient(Object gameClient) {
    return (ClientInspection) inspect(gameClient);
  }

  /** Inspects the connection that a {@code Player} has now. After a rejoin this is a new object. */
  public static PlayerInspection ofPlayer(Object player) {
    return (PlayerInspection) inspect(player);
  }

  /** Returns a server entity's count of teleports, which wraps. */
  public static int teleports(Entity<?> serverEntity) {
    return ((Body<?>) serverEntity).teleports();
  }

  /** Returns the first tick at whose end a server entity existed. */
  public static long birthTick(Entity<?> serverEntity) {
    return ((Body<?>) serverEntity).spawnOrigin().birthTick();
  }

  /** Returns the key by which a server entity is matched with a client's prediction of it. */
  public static int spawnKey(Entity<?> serverEntity) {
    return ((Body<?>) serverEntity).identity().spawnKey();
  }

  /** Returns the spawn key that a provisional id holds. */
  public static int spawnKey(long provisionalId) {
    return SpawnKeys.inProvisionalId(provisionalId);
  }

  private static Object inspect(Object subject) {
    try {
      return INSPECTION
          .computeIfAbsent(subject.getClass(), Internals::inspectionOf)
          .invoke(subject);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(subject + " cannot be inspected.", failure);
    }
  }

  private static Method inspectionOf(Class<?> type) {
    try {
      Method method = type.getDeclaredMethod("inspection");
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException missing) {
      throw new IllegalArgumentException(type + " cannot be inspected.", missing);
    }
  }
}
