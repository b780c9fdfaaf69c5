package dev.netcode.testkit.drawn;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.bridge.Internals;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import org.junit.jupiter.api.Test;

/** On a LAN, one slow frame is enough for a snapshot to be of the newest predicted tick. */
class ReplayOfNoTicksTest {
  record Idle(boolean unused) {}

  record Watcher(long pokes) {}

  /** It moves a metre each tick. */
  record Puck(@Position Vec2 position) {}

  @Test
  void anEntityThatWasPredictedRightlyIsNotDisturbed() {
    Game<Idle> game =
        Game.builder("puck", Idle.class)
            .tickRate(30)
            .snapshotRate(30)
            .entity(Watcher.class, () -> (watcher, idle, step) -> watcher)
            .autonomous(Puck.class, () -> (puck, step) -> new Puck(new Vec2(step.tick(), 0)))
            .predictEverywhere(Puck.class)
            .build();
    GameServerBuilder<Idle> server =
        GameServer.builder(game)
            .onStart(world -> world.spawn(new Puck(Vec2.ZERO)))
            .onJoin(player -> player.spawn(new Watcher(0)))
            // This makes each snapshot a correction.
            .onTick(
                world ->
                    world
                        .entities(Watcher.class)
                        .forEach(one -> one.set(new Watcher(world.tick()))));
    try (Match<Idle> match = Match.start(server, 1)) {
      MatchClient<Idle> client = match.join(Route.LAN);
      match.run(ofSeconds(10));
      client.stall(ofMillis(70));

      for (int frame = 0; frame < 20; frame++) {
        match.run(ofMillis(10));
        double drawn = client.game().entities(Puck.class).get(0).rendered().position().x();
        assertThat(drawn)
            .isCloseTo(Internals.ofClient(client.game()).frame().predictedTick(), within(0.01));
      }
    }
  }
}
