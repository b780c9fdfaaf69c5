package dev.netcode.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** A client takes a slower client's baselines if they are nearly as good as its own. */
class BaselineSharingTest {
  private static final int BALLS = 20;
  private static final int NEAR_MILLIS = 100;
  private static final int LITTLE_FARTHER_MILLIS = 160;

  record Idle(boolean unused) {}

  /**
   * The first two fields add up to zero, which they would not in a row that was decoded wrongly.
   */
  record Ball(int x, int opposite, int speed) {}

  @Test
  void aClientSharesOnlyBaselinesThatAreLittleOlderThanItsOwn() {
    double alone = bytesOfNearClient(NEAR_MILLIS);

    assertThat(bytesOfNearClient(LITTLE_FARTHER_MILLIS) / alone).isBetween(1.03, 1.15);
    assertThat(bytesOfNearClient(400) / alone).isBetween(0.98, 1.02);
  }

  @Test
  void aSharedBaselineNeverListsAnEntityThatTheServerHasForgotten() {
    try (Match<Idle> match = start(true)) {
      MatchClient<Idle> near = join(match, NEAR_MILLIS);
      join(match, LITTLE_FARTHER_MILLIS);
      match.run(Duration.ofSeconds(3));
      for (int frame = 0; frame < 300; frame++) {
        match.run(Duration.ofMillis(16));
        assertThat(near.game().entities(Ball.class))
            .hasSizeBetween(BALLS - 1, BALLS + 1)
            .extracting(EntityView::rendered)
            .allMatch(ball -> ball.x() + ball.opposite() == 0);
      }
    }
  }

  private static double bytesOfNearClient(int otherRoundTripMillis) {
    try (Match<Idle> match = start(false)) {
      MatchClient<Idle> near = join(match, NEAR_MILLIS);
      join(match, otherRoundTripMillis);
      match.run(Duration.ofSeconds(10));
      long before = near.game().stats().bytesReceived();
      match.run(Duration.ofSeconds(5));
      return (double) (near.game().stats().bytesReceived() - before);
    }
  }

  private static MatchClient<Idle> join(Match<Idle> match, int roundTripMillis) {
    return match.join(Route.roundTrip(Duration.ofMillis(roundTripMillis)));
  }

  private static Match<Idle> start(boolean replacingBalls) {
    Game<Idle> game = Game.builder("balls", Idle.class).snapshotRate(60).entity(Ball.class).build();
    SplittableRandom random = new SplittableRandom(1);
    return Match.start(
        GameServer.builder(game)
            .acknowledgedBaselinesOnly()
            .onTick(world -> wander(world, random, replacingBalls)),
        1);
  }

  private static void wander(ServerWorld world, SplittableRandom random, boolean replacingBalls) {
    if (replacingBalls && world.tick() % 30 == 29) {
      world.entities(Ball.class).get(BALLS / 2).remove();
    }
    while (world.entities(Ball.class).size() < BALLS) {
      world.spawn(new Ball(0, 0, 0));
    }
    for (var ball : world.entities(Ball.class)) {
      int speed = ball.state().speed() + random.nextInt(-20, 21);
      int x = ball.state().x() + speed;
      ball.set(new Ball(x, -x, speed));
    }
  }
}
