package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Parcel;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A path that grows longer by about as much as counts as a queue must not hold the budget down. */
class SmallRiseInDelayTest {
  private static final Game<Move> GAME =
      Game.builder("rise", Move.class).snapshotRate(60).message(Parcel.class).build();

  @ParameterizedTest
  @ValueSource(ints = {22, 25, 28, 31, 34})
  void theBudgetRecoversFromCongestionOnASlightlyLongerPath(int riseMillis) {
    try (Match<Move> match = Match.start(GameServer.builder(GAME), 1)) {
      MatchClient<Move> client = match.join(lag(12));
      match.run(ofSeconds(2));
      Player player = match.world().players().get(0);
      client.setRoute(lag(12).withDown(link -> link.withLoss(0.4)));
      player.send(Parcel.of(1, 1_000_000));
      player.send(Parcel.of(2, 1_000_000));
      match.run(ofSeconds(5));

      client.setRoute(lag(12 + riseMillis));
      match.run(ofSeconds(12));

      assertThat(player.stats().budgetBytesPerSecond()).isGreaterThan(100_000);
    }
  }
}
