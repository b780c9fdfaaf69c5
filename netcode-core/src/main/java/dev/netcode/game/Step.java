package dev.netcode.game;

import dev.netcode.field.EntityId;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a motor may know and do during one tick of one entity. It is valid only during that call.
 *
 * <p>Other entities appear as they stood at the start of the tick. A client sees those that it
 * predicts at that same tick, and the rest at their newest snapshot.
 */
public interface Step {
  /** The most events and spawns of one entity in one tick. */
  int MAX_EFFECTS = 64;

  /** The largest event, encoded. */
  int MAX_EVENT_BYTES = 200;

  /** Returns the length of a tick in seconds. */
  float dt();

  /** Returns the tick being simulated. */
  long tick();

  /** Returns this entity's id. A predicted spawn has a provisional one until it is confirmed. */
  EntityId self();

  /** Returns every entity of a kind, in id order. This one is among them if it is of that kind. */
  <S> List<Entity<S>> entities(Class<S> kind);

  /**
   * Returns the entities of a kind whose position is within a distance of a point, in id order. It
   * takes time in proportion to how many are near, and not to how many there are.
   *
   * @throws IllegalArgumentException if the kind has no position, or the distance is negative
   */
  default <S> List<Entity<S>> near(Class<S> kind, Vec3 point, float distance) {
    return near(kind, point.x(), point.y(), point.z(), distance);
  }

  /**
   * Like {@link #near(Class, Vec3, float)}, for a game with its own position record. In a plane, z
   * is 0.
   */
  <S> List<Entity<S>> near(Class<S> kind, double x, double y, double z, float distance);

  /** Returns the entities of a kind within a distance of a point in a plane. */
  default <S> List<Entity<S>> near(Class<S> kind, Vec2 point, float distance) {
    return near(kind, point.x(), point.y(), 0, distance);
  }

  /**
   * Returns the entities of a kind as this entity's player saw them when they made this tick's
   * input, in id order. Their client, a replay and the server all get the same poses, so a hit that
   * is judged by them can be predicted. If no player controls this entity, or on another player's
   * client, it returns the entities as they are. It takes time in proportion to the player's view.
   */
  <S> List<Entity<S>> seen(Class<S> kind);

  /** Returns an entity's state, or null if there is no such entity of that kind. O(log n). */
  <S> @Nullable S find(EntityId id, Class<S> kind);

  /**
   * Returns random numbers that depend only on this entity and tick, so that the server, prediction
   * and replay agree. A player can foresee them.
   */
  PortableRandom random();

  /** Emits a registered event. However often the tick is replayed, everyone gets it once. */
  void emit(Object event);

  /**
   * Spawns an entity at the end of this tick. It belongs to this entity's player, whose client
   * shows it at once and predicts it.
   */
  void spawn(Record state);

  /** Removes this entity at the end of this tick. */
  void remove();

  /** Marks this tick's move as a teleport, which is never blended or smoothed. */
  void teleport();
}
