package dev.netcode.game;

import dev.netcode.field.EntityId;

/**
 * An entity and its state.
 *
 * @param <S> the state record
 */
public interface Entity<S> {
  /** Returns the id. A server never gives one out twice. */
  EntityId id();

  /** Returns the state. */
  S state();
}
