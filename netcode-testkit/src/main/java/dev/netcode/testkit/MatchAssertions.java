package dev.netcode.testkit;

/**
 * AssertJ assertions on a match and its clients. Import {@code assertThat} beside AssertJ's own. A
 * failure gives the seed, the tick and the fields, and reaches {@link MatchObserver#failed}.
 */
public final class MatchAssertions {
  private MatchAssertions() {}

  /** Starts assertions on every client of a match. */
  public static MatchAssert assertThat(Match<?> match) {
    return new MatchAssert(match);
  }

  /** Starts assertions on one client. */
  public static ClientAssert assertThat(MatchClient<?> client) {
    return new ClientAssert(client);
  }
}
