package dev.netcode.testkit.state;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SteadyMotionTest {
  private static final int ROCKS = 400;

  record Watch() {}

  record Rock(@Position @Quantized(step = 0.01) Vec3 position, @OwnerOnly Vec3 velocity) {}

  private static final Game<Watch> GAME =
      Game.builder("rocks", Watch.class)
          .autonomous(
              Rock.class,
              () ->
                  (rock, step) ->
                      new Rock(
                          rock.position().plus(rock.velocity().times(step.dt())), rock.velocity()))
          .build();

  /** The join makes the rocks take turns, each of which costs several bytes. */
  @Test
  void rocksThatFlyStraightStopTakingTurnsOnAShortBudget() {
    try (Match<Watch> match = Match.start(GameServer.builder(GAME).bytesPerSecond(8000), 1)) {
      Random random = new Random(1);
      for (int count = 0; count < ROCKS; count++) {
        match
            .world()
            .spawn(
                new Rock(
                    Vec3.ZERO,
                    new Vec3(
                        random.nextFloat(1, 3), random.nextFloat(1, 3), random.nextFloat(1, 3))));
      }
      GameClient<Watch> client = match.join(Route.roundTrip(ofMillis(60))).frameRate(30).game();
      match.run(ofSeconds(5));
      long before = client.stats().bytesReceived();
      match.run(ofSeconds(1));

      double bitsEach = 8.0 * (client.stats().bytesReceived() - before) / (30 * ROCKS);
      assertThat(bitsEach).isLessThan(2.5);
      assertThat(client.entities(Rock.class))
          .hasSize(ROCKS)
          .allSatisfy(
              view -> {
                Vec3 onServer =
                    match
                        .world()
                        .entities(Rock.class)
                        .get((int) view.id().value() - 1)
                        .state()
                        .position();
                assertThat(view.authoritative().position().distance(onServer)).isLessThan(0.5f);
              });
    }
  }
}
