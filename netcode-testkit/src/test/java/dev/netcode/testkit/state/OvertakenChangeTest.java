package dev.netcode.testkit.state;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.field.MaxLength;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a long link, a late change can build on a version that the client has since let go of. */
class OvertakenChangeTest {
  record Idle(boolean unused) {}

  record Sign(@MaxLength(200) String text) {}

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itsDatagramIsNotTakenForMalformed(boolean controlled) {
    Game<Idle> game =
        Game.builder("sign", Idle.class)
            .snapshotRate(60)
            .entity(Sign.class, () -> (sign, idle, step) -> sign)
            .build();
    GameServerBuilder<Idle> server =
        GameServer.builder(game)
            .onJoin(player -> player.control(controlled ? signOf(player.world()) : null))
            .onStart(world -> world.spawn(new Sign("")))
            .onTick(world -> signOf(world).set(new Sign("At " + Math.min(world.tick(), 500) / 4)));
    try (Match<Idle> match = Match.start(server, 1)) {
      MatchClient<Idle> client = match.join(Route.roundTrip(ofMillis(50)));
      match.run(ofSeconds(1));
      client.setRoute(
          Route.roundTrip(ofMillis(1500))
              .withDown(link -> link.withReordering(0.2, ofMillis(150))));
      match.run(ofSeconds(10));

      assertThat(client.game().stats().malformedDatagrams()).isZero();
      assertThat(client.game().entities(Sign.class).get(0).authoritative().text())
          .isEqualTo("At 125");
    }
  }

  private static ServerEntity<Sign> signOf(ServerWorld world) {
    return world.entities(Sign.class).get(0);
  }
}
