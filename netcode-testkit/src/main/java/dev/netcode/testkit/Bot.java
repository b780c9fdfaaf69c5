package dev.netcode.testkit;

import dev.netcode.client.GameClient;

/**
 * Plays a client.
 *
 * @param <I> the input record
 */
@FunctionalInterface
public interface Bot<I> {
  /**
   * Returns the input of one frame.
   *
   * @param view the client, as its last frame left it
   * @param seconds the time since this bot took over
   */
  I play(GameClient<I> view, double seconds);
}
