package dev.netcode.testkit.report;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.GameClient;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.report.ReportedGame.Push;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OwnStateBytesTest {
  @Test
  void theFieldsAndTheSectionsAddUpToWhatWasReceived() {
    try (Match<Push> match = Match.start(ReportedGame.server(), 1)) {
      MatchClient<Push> client =
          match.join(
              GameClient.builder(match.game()).measureFields(), ReportedGame.ROUTE.withLoss(0.1));
      client.play(ReportedGame.WEAVE);
      match.run(ofSeconds(2));
      Map<String, Double> bytes = client.game().bytesByUse();
      assertThat(bytes.get("(own state).Runner.position.x")).isPositive();
      assertThat(bytes.values().stream().mapToDouble(Double::doubleValue).sum())
          .isCloseTo((double) client.game().stats().bytesReceived(), within(0.01));
    }
  }
}
