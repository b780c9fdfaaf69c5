package dev.netcode.testkit.sweep;

import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;

/**
 * Brings a player into a trial's match, at the start and again after each leave or crash.
 *
 * @param <I> the input record
 */
@FunctionalInterface
public interface Joiner<I> {
  /**
   * Calls {@code match.join} with the route, gives the client its bot and returns it.
   *
   * @param seat which player it is, from 0
   */
  MatchClient<I> join(Match<I> match, int seat, Route route);
}
