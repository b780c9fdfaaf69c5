package dev.netcode.prediction;

import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Entity;
import dev.netcode.simulation.Body;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What prediction does to, and asks about, the entities that a client does not predict. */
public interface DelayedEntities {
  /** Takes a world motor's change in a tick, whose input has the press of a serial, or 0. */
  <S> void changed(Body<S> body, S state, boolean teleported, long tick, long press);

  /** Takes a world motor's removal likewise. */
  void removed(Body<?> body, long tick, long press);

  /** Forgets what world motors did after a tick, because those ticks will be simulated again. */
  void undoAfter(long tick);

  /**
   * Returns the entities of a kind as the player saw them when they made a tick's input, if known.
   */
  <S> @Nullable List<Entity<S>> seen(EntityKind<S> kind, long tick);
}
