package dev.netcode.client;

import dev.netcode.field.EntityId;

/**
 * An entity as a client sees it. It is one object from its appearance to its disappearance, even
 * when a predicted spawn is confirmed, so it can key a map of sprites. Read it on the thread that
 * updates the client. The states that it returns are immutable, and may be handed to any thread.
 *
 * @param <S> the state record
 */
public interface EntityView<S> {
  /** Returns the id. That of a predicted spawn is provisional until the server confirms it. */
  EntityId id();

  /** Returns the state to draw in this frame: smoothed if it is predicted, else interpolated. */
  S rendered();

  /**
   * Returns the unsmoothed state: the newest predicted one, or else the newest received with what
   * world motors have changed since.
   */
  S simulated();

  /** Returns the newest state that the server gave, which is where to draw its ghost. */
  S authoritative();

  /**
   * Returns the id of the player who controls it, or else of the one that it belongs to, or else 0.
   * It is this client's if that equals {@link GameClient#playerId()}. On a delayed entity a change
   * shows when the drawing reaches it.
   *
   * @throws IllegalStateException unless the game has {@link
   *     dev.netcode.game.Game.Builder#showPlayer} for its kind
   */
  long playerId();

  /** Says whether this client's input drives it. */
  boolean isControlled();

  /** Says whether it is simulated ahead of the server, rather than drawn behind it. */
  boolean isPredicted();

  /** Says whether it is still there. Once it is gone, its states stay as they last were. */
  boolean isPresent();
}
