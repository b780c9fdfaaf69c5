package dev.netcode.testkit.sweep;

import dev.netcode.client.GameClient;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import java.util.ArrayList;
import java.util.List;

/** Checks that no datagram was malformed, and that a fault or the game explains each disconnect. */
final class ConnectionCheck<I> {
  // Connecting gives up after 10 s, of which a slow link can take the rest.
  private static final long FATAL_OUTAGE_MILLIS = 4_000;
  private static final long FATAL_HANDSHAKE_MILLIS = 8_000;
  private static final int HANDSHAKE_ROUND_TRIPS = 2;

  private final List<Watched<I>> clients = new ArrayList<>();

  void joined(MatchClient<I> client, List<Fault> itsFaults) {
    long outageMillis =
        itsFaults.stream()
            .filter(fault -> fault.kind() == Fault.Kind.OUTAGE)
            .mapToLong(fault -> fault.endMillis() - fault.startMillis())
            .sum();
    long latencyMillis =
        itsFaults.stream()
            .filter(fault -> fault.kind() == Fault.Kind.LATENCY)
            .mapToLong(Fault::amount)
            .sum();
    boolean tooSlow =
        outageMillis + HANDSHAKE_ROUND_TRIPS * latencyMillis >= FATAL_HANDSHAKE_MILLIS;
    clients.add(new Watched<>(client, outageMillis >= FATAL_OUTAGE_MILLIS, tooSlow));
  }

  void verify(Match<I> match) {
    long malformed = match.server().stats().drops().getOrDefault("malformed-payload", 0L);
    if (malformed > 0) {
      throw new AssertionError("The server could not read " + malformed + " datagrams.");
    }
    clients.forEach(Watched::verify);
  }

  private record Watched<I>(MatchClient<I> client, boolean mayTimeOut, boolean mayNeverConnect) {
    void verify() {
      GameClient<I> game = client.game();
      long malformed = game.stats().malformedDatagrams();
      if (malformed > 0) {
        throw new AssertionError(client + " could not read " + malformed + " datagrams.");
      }
      Disconnect why = game.disconnect();
      if (why != null && !isExplained(why.reason())) {
        throw new AssertionError(client + " was disconnected. " + why);
      }
      if (why == null && game.state() != ConnectionState.CONNECTED) {
        throw new AssertionError(client + " is still " + game.state() + " on a good link.");
      }
      if (game.isServerStalled()) {
        throw new AssertionError(client + " still takes the server for stalled on a good link.");
      }
    }

    private boolean isExplained(Disconnect.Reason reason) {
      return switch (reason) {
        case LEFT, KICKED, FULL, SERVER_CLOSED -> true;
        case TIMED_OUT -> mayTimeOut || (mayNeverConnect && client.game().playerId() < 0);
        default -> false;
      };
    }
  }
}
