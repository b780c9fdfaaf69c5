package dev.netcode.testkit.sweep;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.report.Correction;
import dev.netcode.report.TickReport;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Fails a match on a correction that only an impure motor explains. A drain would miss it, because
 * the correction makes the client equal the server again.
 */
final class PurityCheck<I> implements MatchObserver<I> {
  private @Nullable Match<I> match;

  @Override
  public void serverStarting(Match<I> starting, GameServerBuilder<I> server) {
    match = starting;
  }

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    builder.onTick(report -> check(client, report));
  }

  private void check(MatchClient<I> client, TickReport report) {
    for (Correction correction : report.corrections()) {
      if (correction.cause() == Correction.Cause.MOTOR) {
        Objects.requireNonNull(match)
            .reportFailure(
                ("A motor gave two results for the same state and input: at tick %d, %s had entity %d"
                        + " wrong in %s. Run MotorCheck on it. If it cannot be exact, call"
                        + " trial.allowInexactMotors()")
                    .formatted(
                        report.serverTick(),
                        client,
                        correction.entity().value(),
                        fields(correction)));
      }
    }
  }

  private static String fields(Correction correction) {
    return correction.fields().stream()
        .map(each -> "%s (%s, not %s)".formatted(each.name(), each.predicted(), each.actual()))
        .collect(Collectors.joining(", "));
  }
}
