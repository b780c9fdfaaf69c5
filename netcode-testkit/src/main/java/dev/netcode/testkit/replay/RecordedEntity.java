package dev.netcode.testkit.replay;

import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;

/**
 * An entity at the end of a recorded tick.
 *
 * @param <S> the state record
 * @param <I> the input record
 * @param id the server's id for it
 * @param state its exact state
 * @param input the last input that it was given, or the blank input
 * @param player the id of the player who controlled it, or 0
 */
public record RecordedEntity<S, I>(EntityId id, S state, I input, long player)
    implements Entity<S> {}
