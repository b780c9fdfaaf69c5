package dev.netcode.game;

/**
 * An entity as a {@link WorldMotor} holds it. A change that is not valid, such as a state with a
 * NaN, is left out and reported as a {@link GameFault} of this entity, and the motor goes on.
 *
 * @param <S> the state record
 */
public interface Member<S> extends Entity<S> {
  /**
   * Says whether this end simulates it, which a server always does. If not, it is an entity that
   * this client draws delayed, and it has the rounded state of its newest snapshot. A physics
   * engine should leave such an entity out or make it kinematic, and should not write it back.
   */
  boolean isPredicted();

  /** Says whether it is gone. Setting or removing it then does nothing. */
  boolean isRemoved();

  /**
   * Replaces the state. An equal state changes nothing. If it is not predicted, the fields that
   * differ are drawn at once, until the server's own result of this tick is drawn.
   */
  void set(S state);

  /** Replaces the state. Nobody draws or rewinds the entity anywhere between the two. */
  void teleport(S state);

  /**
   * Removes it. If it is not predicted it disappears at once all the same, and appears again if the
   * server did not remove it.
   */
  void remove();

  /**
   * Emits a registered event from it, as {@link Step#emit} does. Emit from the entity that acts, so
   * that the event is cancelled for a player who turns out to have lost.
   */
  void emit(Object event);

  /**
   * Spawns an entity that belongs to this one's player. A client foresees the spawn only if it
   * predicts both entities.
   */
  void spawn(Record state);

  /**
   * Returns random numbers that depend only on this entity, the tick and the world motor. They
   * agree with the server's only if this entity is predicted.
   */
  PortableRandom random();
}
