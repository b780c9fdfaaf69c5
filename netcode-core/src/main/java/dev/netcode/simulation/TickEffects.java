package dev.netcode.simulation;

import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Entity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Simulator} needs of its endpoint. Results are passed on once the entities' motors
 * have all run, and again after each world motor.
 *
 * @param <B> the type of the simulated bodies
 */
public interface TickEffects<B> {
  void changed(B body);

  /** Adds a spawn to the world, and returns it, or null if this endpoint does not make it. */
  <S> @Nullable B spawned(
      B parent, EntityKind<S> kind, SpawnOrigin spawnOrigin, int spawnKey, S state);

  void removed(B body);

  /** Takes an event as it is after a trip over the wire, and its bytes. */
  void emitted(B body, Object event, byte[] encoded);

  /** Hears that a world motor is about to run. All that was done before has been passed on. */
  default void worldMotorBegins(boolean exact) {}

  /** Returns the entities of a kind as a body's player saw them, or null if that is not known. */
  default <S> @Nullable List<Entity<S>> seenBy(B body, EntityKind<S> kind) {
    return null;
  }

  /** Takes a world motor's new state of a body that is not simulated. */
  default <S> void changedDelayed(Body<S> body, S state, boolean teleported) {}

  /** Takes a world motor's removal of a body that is not simulated. */
  default void removedDelayed(Body<?> body) {}

  /** Takes a world motor's event from a body that is not simulated. */
  default void emittedDelayed(Body<?> body, Object event) {}
}
