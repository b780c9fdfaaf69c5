package chase;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofSeconds;

import chase.Rules.Move;
import dev.netcode.math.Vec2;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import org.junit.jupiter.api.Test;

class RulesTest {
  @Test
  void everyoneAgreesAfterABadLink() {
    try (Match<Move> match = Match.start(Server.builder(), 42)) {
      match.join(Route.LTE.withLoss(0.1)).hold(new Move(new Vec2(1, 0), false));
      match.join(Route.WIFI).play((view, seconds) -> new Move(new Vec2(0, 1), seconds % 1 < 0.01));
      match.run(ofSeconds(30));

      assertThat(match).hasNoResets().converges();
    }
  }
}
