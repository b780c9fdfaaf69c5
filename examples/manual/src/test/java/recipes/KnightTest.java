package recipes;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.motor.MotorCheck;
import dev.netcode.testkit.network.Route;
import org.junit.jupiter.api.Test;
import recipes.Walking.Move;

class KnightTest {
  private static final Game<Move> GAME =
      Game.builder("knights", Move.class).entity(Knight.class, () -> Knight::walk).build();

  @Test
  void aMotorThatUsesWithersIsPure() {
    MotorCheck.of(GAME, Knight.recruit("Ann")).ticks(300).verify();
  }

  @Test
  void aWitherChangesOneComponent() {
    var server = GameServer.builder(GAME).onJoin(player -> player.spawn(Knight.recruit("Ann")));
    try (Match<Move> match = Match.start(server, 1)) {
      GameClient<Move> client = match.join(Route.LTE).game();
      match.run(ofSeconds(1));
      Knight.hurt(match.world().entities(Knight.class).get(0));
      match.run(ofSeconds(1));

      Knight hurt = client.controlled(Knight.class).simulated();
      assertThat(hurt.health()).isEqualTo(90);
      assertThat(hurt)
          .usingRecursiveComparison()
          .ignoringFields("health")
          .isEqualTo(Knight.recruit("Ann"));
    }
  }
}
