package dev.netcode.server;

import dev.netcode.bits.BitReader;
import dev.netcode.protocol.Hello;
import dev.netcode.transport.Admission;
import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Passes each new client of a host to the match that it, or the admission, names. */
final class HostEntrance implements PendingConnections.Entrance {
  private static final long LOG_INTERVAL_NANOS = 10_000_000_000L;

  private final MatchDirectory matches;
  private final String defaultMatch;
  private final LongSupplier clock;
  private long loggedNanos;

  HostEntrance(MatchDirectory matches, String defaultMatch, LongSupplier clock) {
    this.matches = matches;
    this.defaultMatch = defaultMatch;
    this.clock = clock;
    loggedNanos = clock.getAsLong() - LOG_INTERVAL_NANOS;
  }

  @Override
  public @Nullable String readHello(BitReader in, Consumer<Disconnect> refusal) {
    return Hello.readMatch(in, refusal);
  }

  @Override
  public @Nullable Receiver admit(
      Connection connection,
      long serial,
      String named,
      Admission.Accept verdict,
      Consumer<Disconnect> refusal) {
    boolean assigned = !verdict.match().isEmpty();
    String name = assigned ? verdict.match() : named.isEmpty() ? defaultMatch : named;
    if (name.isEmpty()) {
      refusal.accept(
          new Disconnect(
              Reason.REFUSED, "This host runs several matches, and the client named none."));
      return null;
    }
    if (!named.isEmpty() && !named.equals(name)) {
      refusal.accept(OTHER_MATCH);
      return null;
    }
    MatchRunner match = matches.route(name, assigned ? null : connection.source(), refusal);
    if (match != null && match.transport.isUnresponsive(clock.getAsLong())) {
      // What each newcomer sends would otherwise be queued for ever, even after it has left.
      refusal.accept(new Disconnect(Reason.ERROR, "The match is not responding."));
      return null;
    }
    return match == null ? null : match.transport.add(connection, verdict.identity());
  }

  @Override
  public void admissionFailed(Throwable thrown) {
    if (clock.getAsLong() - loggedNanos >= LOG_INTERVAL_NANOS) {
      loggedNanos = clock.getAsLong();
      ProblemReporter.LOG.error("The host's admission failed", thrown);
    }
  }
}
