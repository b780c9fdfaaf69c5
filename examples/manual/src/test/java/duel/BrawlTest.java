package duel;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import duel.Brawl.Brawler;
import duel.Brawl.Coin;
import duel.Brawl.Move;
import org.junit.jupiter.api.Test;

class BrawlTest {
  @Test
  void aBotFetchesACoinAndAShotAtItCountsAtOnce() {
    var server =
        GameServer.builder(Brawl.GAME)
            .onStart(
                world -> {
                  world.spawn(new Brawler(new Vec2(10, 0), Vec2.ZERO, 100, 0));
                  world.spawn(new Coin(new Vec2(29, 0)));
                })
            .onJoin(player -> player.spawn(new Brawler(Vec2.ZERO, Vec2.ZERO, 100, 0)))
            .onTick(Brawl::driveBots);
    try (Match<Move> match = Match.start(server, 1)) {
      MatchClient<Move> client = match.join(Route.roundTrip(ofMillis(120)));
      match.run(ofSeconds(2));
      EntityView<Brawler> bot = client.game().entities(Brawler.class).get(0);
      int[] frames = {0};
      client.play(
          (game, seconds) ->
              new Move(Vec2.ZERO, false, frames[0]++ == 0, bot.rendered().position()));
      match.run(ofMillis(50));

      assertThat(bot.isPredicted()).isFalse();
      assertThat(bot.rendered().health()).isEqualTo(90);
      match.run(ofSeconds(3));
      assertThat(bot.authoritative())
          .extracting(Brawler::health, Brawler::coins)
          .containsExactly(90, 1);
    }
  }
}
