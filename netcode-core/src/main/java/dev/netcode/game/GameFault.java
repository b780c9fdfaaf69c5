package dev.netcode.game;

import dev.netcode.field.EntityId;

/**
 * An exception from a game's motor or hook, with where it happened. The library logs it, passes it
 * to {@code onFault} and carries on; it never throws it.
 */
public final class GameFault extends RuntimeException {
  private final long tick;
  private final long entity;

  /**
   * Describes a fault.
   *
   * @param culprit the code that threw, such as "The motor of Runner 7"
   * @param entity the entity concerned, or {@link EntityId#NONE}
   */
  public GameFault(String culprit, EntityId entity, long tick, Throwable cause) {
    super(culprit + " failed at tick " + tick + ": " + cause, cause, false, false);
    this.tick = tick;
    this.entity = entity.value();
  }

  /** Returns the tick at which it happened. */
  public long tick() {
    return tick;
  }

  /** Returns the entity concerned, or {@link EntityId#NONE}. */
  public EntityId entity() {
    return new EntityId(entity);
  }
}
