package dev.netcode.game;

/**
 * Game code that acts on several entities at once, such as a pickup, a knockback or a physics
 * engine. It runs once a tick, after the entities' own motors: on the server, in prediction and in
 * replay. A client runs it on the part of the world that it has.
 *
 * <p>The rules of {@link Motor} apply, with one exception. A world motor may keep an engine or a
 * cache between ticks, provided that it takes up what {@link WorldStep#changed} lists.
 *
 * <p>If it throws, everything that it did in that tick is undone, a {@link GameFault} is reported,
 * and it then finds every entity changed.
 *
 * @param <I> the input record
 */
@FunctionalInterface
public interface WorldMotor<I> {
  /** Runs one tick. */
  void simulate(WorldStep<I> world);

  /**
   * Says whether the same states and inputs always give the same result, bit for bit. That is the
   * default. A physics engine that remembers its contacts between ticks is not exact. The fields
   * that such a motor writes need a {@link dev.netcode.field.Tolerance}, within which it is checked
   * and reconciled.
   */
  default boolean isExact() {
    return true;
  }
}
