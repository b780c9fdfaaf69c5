package duel;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import duel.Crossing.Ferry;
import duel.Crossing.Move;
import duel.Crossing.Passenger;
import org.junit.jupiter.api.Test;

class CrossingTest {
  @Test
  void anOnlookerDrawsThePassengerOnTheFerry() {
    var server =
        GameServer.builder(Crossing.GAME)
            .onStart(
                world -> {
                  var ferry = world.spawn(new Ferry(Vec2.ZERO, new Vec2(10, 0)));
                  world.spawn(new Passenger(Vec2.ZERO, ferry.id()));
                });
    try (Match<Move> match = Match.start(server, 7)) {
      GameClient<Move> onlooker = match.join(Route.BROADBAND).game();
      match.run(ofSeconds(3));

      Vec2 ferry = onlooker.entities(Ferry.class).get(0).rendered().position();
      Vec2 passenger = onlooker.entities(Passenger.class).get(0).rendered().position();
      assertThat(passenger.distance(ferry)).isLessThan(0.05f);
    }
  }
}
