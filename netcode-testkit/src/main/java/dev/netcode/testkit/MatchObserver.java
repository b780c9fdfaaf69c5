package dev.netcode.testkit;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.server.GameServerBuilder;

/**
 * Watches a match. The builders that it is shown are the match's own copies, to add hooks to.
 *
 * @param <I> the input record
 */
public interface MatchObserver<I> {
  /** Called once, before the server is built. */
  default void serverStarting(Match<I> match, GameServerBuilder<I> server) {}

  /**
   * Called before each client is built, so {@link MatchClient#game()} is not there yet. In a match
   * that a host opens on demand, this can come before {@link #serverStarting}.
   */
  default void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {}

  /** Called after each frame of a client, with that frame's input. */
  default void frameEnded(MatchClient<I> client, I input) {}

  /** Called at the end of each {@link Match#drain} that found the clients equal to the server. */
  default void drained(Match<I> match) {}

  /**
   * Called just before the error of an invariant, a bot or one of {@link MatchAssertions} is
   * thrown.
   */
  default void failed(Match<I> match, AssertionError failure) {}

  /** Called once, while the clients and the server are still open, whether or not it failed. */
  default void closing(Match<I> match) {}
}
