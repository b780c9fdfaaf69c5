package dev.netcode.testkit;

import java.util.function.Consumer;
import org.assertj.core.api.AbstractAssert;

/** Assertions on all the clients of a match, of which there must be at least one. */
public final class MatchAssert extends AbstractAssert<MatchAssert, Match<?>> {
  MatchAssert(Match<?> match) {
    super(match, MatchAssert.class);
  }

  /** Verifies {@link ClientAssert#hasNoCorrections} for each client. */
  public MatchAssert hasNoCorrections() {
    return allClientsSatisfy(ClientAssert::hasNoCorrections);
  }

  /** Verifies {@link ClientAssert#hasNoResets} for each client. */
  public MatchAssert hasNoResets() {
    return allClientsSatisfy(ClientAssert::hasNoResets);
  }

  /**
   * {@linkplain Match#drain Drains} the match, which verifies that the connected clients equal the
   * server, and verifies that every client is connected.
   */
  public MatchAssert converges() {
    actual.drain();
    return allClientsSatisfy(ClientAssert::isConnected);
  }

  /** Verifies something of each client. */
  public MatchAssert allClientsSatisfy(Consumer<ClientAssert> requirement) {
    if (actual.clients().isEmpty()) {
      throw actual.failures.raise("Expected clients, but none has joined");
    }
    actual
        .clients()
        .forEach(
            client -> requirement.accept(new ClientAssert(client).as("%s", descriptionText())));
    return this;
  }
}
