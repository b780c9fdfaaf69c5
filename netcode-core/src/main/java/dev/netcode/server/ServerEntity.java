package dev.netcode.server;

import dev.netcode.game.Entity;
import org.jspecify.annotations.Nullable;

/**
 * An entity as server code holds it. Once it is removed, changes to it do nothing.
 *
 * @param <S> the state record
 */
public interface ServerEntity<S> extends Entity<S> {
  /**
   * Overwrites the state, as for damage or a shove. Clients blend to it.
   *
   * @throws IllegalArgumentException naming a component that is null, too long, NaN or infinite
   */
  void set(S state);

  /** Overwrites the state. Nobody draws or rewinds the entity anywhere between the two. */
  void teleport(S state);

  /** Removes it from the world. */
  void remove();

  /** Says whether it has been removed. */
  boolean isRemoved();

  /**
   * Sends a registered event to the clients that can see it at the moment of this call. The
   * server's own hooks do not get it.
   */
  void emit(Object event);

  /**
   * Hands it to a player, who then predicts it and takes it along when they leave. Call this in
   * {@code onLeave} to keep what a leaving player owns.
   *
   * @param owner the new owner, or null to have it belong to nobody
   * @throws IllegalArgumentException if that player has left
   */
  void setOwner(@Nullable Player owner);

  /**
   * Drives it as a bot, with no client. The input is rounded as a player's is, and holds from the
   * next tick until another is given. A press happens once.
   *
   * @throws IllegalArgumentException if that is not the game's input, or this kind takes none
   * @throws IllegalStateException if a player controls it
   */
  void setInput(Object input);

  /** Returns the world that it is, or was, in. */
  ServerWorld world();

  /** Returns the player who controls it, or else the one that it belongs to, or else null. */
  @Nullable Player player();
}
