package dev.netcode.testkit.whole;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.field.Axis;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Teleports among more moving entities than the byte budget has room for. */
class RationedTeleportTest {
  record Move(@Axis float push) {}

  record Rock(@Position Vec3 position) {}

  private static final Vec3 VELOCITY = new Vec3(3, 2, 1);
  private static final Game<Move> GAME =
      Game.builder("rocks", Move.class)
          .autonomous(
              Rock.class,
              () -> (rock, step) -> new Rock(rock.position().plus(VELOCITY.times(step.dt()))))
          .build();

  @Test
  void aTeleportDoesNotWaitAWholeTurn() {
    GameServerBuilder<Move> server =
        GameServer.builder(GAME)
            .bytesPerSecond(8_000)
            .onStart(
                world ->
                    IntStream.range(0, 400)
                        .forEach(index -> world.spawn(new Rock(new Vec3(index, -index, 0)))));
    try (Match<Move> match = Match.start(server, 1)) {
      MatchClient<Move> client = match.join(Route.LAN);
      match.run(ofSeconds(4));
      List<ServerEntity<Rock>> jumpers =
          List.copyOf(match.world().entities(Rock.class).subList(0, 10));
      jumpers.forEach(rock -> rock.teleport(new Rock(new Vec3(0, 0, 1_000))));
      match.run(ofMillis(300));

      for (ServerEntity<Rock> rock : jumpers) {
        EntityView<Rock> view = client.game().find(rock.id(), Rock.class);
        assertThat(view.rendered().position().z()).isGreaterThanOrEqualTo(1_000);
      }
    }
  }
}
