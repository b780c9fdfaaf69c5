package dev.netcode.testkit.report;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.report.HistoryLoss;
import dev.netcode.report.HistoryLoss.Reason;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.report.ReportedGame.Push;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class HistoryLossTest {
  private static final int HISTORY_TICKS = 48;

  private final List<TickReport> reports = new ArrayList<>();

  @Test
  void aSnapshotOlderThanTheHistoryGivesItsAge() {
    HistoryLoss loss =
        firstLoss(
            client ->
                client.setRoute(
                    ReportedGame.ROUTE.withDown(link -> link.withLatency(ofMillis(1200)))));
    assertThat(loss.reason()).isEqualTo(Reason.SNAPSHOT_TOO_OLD);
    // The round trip is now 1,250 ms, or 75 ticks, and the client leads by a few more.
    assertThat(loss.ticks()).isBetween(75L, 80L);
    assertThat(loss.historyTicks()).isEqualTo(HISTORY_TICKS);
  }

  @Test
  void aStalledClientGivesTheJumpOfItsClock() {
    HistoryLoss loss = firstLoss(client -> client.stall(ofSeconds(2)));
    assertThat(loss.reason()).isEqualTo(Reason.CLOCK_JUMP);
    assertThat(loss.ticks()).isBetween(115L, 125L);
  }

  private HistoryLoss firstLoss(Consumer<MatchClient<Push>> trouble) {
    try (Match<Push> match = Match.start(ReportedGame.server(), 1)) {
      MatchClient<Push> client =
          match.join(
              GameClient.builder(match.game()).historyTicks(HISTORY_TICKS).onTick(reports::add),
              ReportedGame.ROUTE);
      client.play(ReportedGame.WEAVE);
      match.run(ofSeconds(2));
      trouble.accept(client);
      match.run(ofSeconds(4));
    }
    assertThat(reports)
        .filteredOn(report -> report.misses() > 0)
        .anyMatch(report -> report.outcome() == Outcome.ADOPT)
        .allMatch(report -> report.historyLoss() != null);
    assertThat(reports)
        .filteredOn(report -> report.outcome() == Outcome.KEEP)
        .allMatch(report -> report.historyLoss() == null);
    return reports.stream()
        .map(TickReport::historyLoss)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }
}
