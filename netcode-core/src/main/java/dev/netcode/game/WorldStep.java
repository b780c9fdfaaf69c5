package dev.netcode.game;

import dev.netcode.field.EntityId;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link WorldMotor} may read during one tick. It changes the world through the {@link
 * Member}s that this returns, and each change shows at once. The lists are immutable, so the world
 * may be changed while walking one. It is valid only during that call.
 *
 * @param <I> the input record
 */
public interface WorldStep<I> {
  /** Returns the length of a tick in seconds. */
  float dt();

  /** Returns the tick being simulated. */
  long tick();

  /** Returns every entity of a kind, in id order. */
  <S> List<Member<S>> entities(Class<S> kind);

  /**
   * Returns every entity of a kind, in an order that changes from tick to tick and is the same on
   * the server and on clients, except for spawns that still have a provisional id. Use it where the
   * first one wins, since id order favours the oldest.
   */
  <S> List<Member<S>> shuffled(Class<S> kind);

  /** Returns an entity, or null if there is none of that id and kind. O(log n). */
  <S> @Nullable Member<S> find(EntityId id, Class<S> kind);

  /** Returns the entities of a kind within a distance of a point, as {@link Step#near} does. */
  default <S> List<Member<S>> near(Class<S> kind, Vec3 point, float distance) {
    return near(kind, point.x(), point.y(), point.z(), distance);
  }

  /**
   * Like {@link #near(Class, Vec3, float)}, for a game with its own position record. In a plane, z
   * is 0.
   */
  <S> List<Member<S>> near(Class<S> kind, double x, double y, double z, float distance);

  /** Returns the entities of a kind within a distance of a point in a plane. */
  default <S> List<Member<S>> near(Class<S> kind, Vec2 point, float distance) {
    return near(kind, point.x(), point.y(), 0, distance);
  }

  /**
   * Returns the entities of a kind that are not as this motor left them, since it last asked about
   * that kind. Those are the ones that have appeared or gone; that a rewind, server code or another
   * motor has set; and that a client has begun or ceased to predict. The first call returns all.
   * The removed ones come first, and each group is in id order.
   *
   * <p>A member from this list may be kept between ticks, until its id is listed again. A predicted
   * spawn that gets its real id is listed as removed, and again as new.
   */
  <S> List<Member<S>> changed(Class<S> kind);

  /**
   * Returns the input that drives an entity in this tick, or a blank one if there is none. A client
   * knows its own input in full. Of another predicted entity it knows the last input that the
   * server relayed, without presses.
   */
  I input(Member<?> member);

  /**
   * Returns the entities of a kind as the player who controls one saw them; see {@link Step#seen}.
   */
  <S> List<Entity<S>> seenBy(Member<?> controlled, Class<S> kind);
}
