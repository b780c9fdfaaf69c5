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

  /** Sends a registered event to the clients that see it. The server's own hooks do not get it. */
  void emit(Record event);

  /** Returns the world that it is, or was, in. */
  ServerWorld world();

  /** Returns the player who controls it, or else the one that it belongs to, or else null. */
  @Nullable Player player();
}
