package dev.netcode.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.ClientStats;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Baselines that are still in flight save bits, and must not cost smoothness. */
class ChainSmoothnessTest {
  private static final int FRAMES = 120 * 60;

  record Idle(boolean unused) {}

  record Ball(int x) {}

  private record Smoothness(double extrapolatedShare, double delayMillis) {}

  @ParameterizedTest
  @CsvSource({"100, 0.002", "200, 0.003"})
  void rareLossCostsLittleMoreThanWithAcknowledgedBaselines(int roundTripMillis, double loss) {
    Game<Idle> game =
        Game.builder("ball", Idle.class)
            .snapshotRate(60)
            .autonomous(Ball.class, () -> (ball, step) -> new Ball(ball.x() + 1))
            .build();
    var server = GameServer.builder(game).onStart(world -> world.spawn(new Ball(0)));
    Route route = Route.roundTrip(Duration.ofMillis(roundTripMillis)).withLoss(loss);

    Smoothness chains = watch(server, route);
    Smoothness acknowledged = watch(server.acknowledgedBaselinesOnly(), route);

    assertThat(chains.delayMillis - acknowledged.delayMillis).isLessThan(5);
    assertThat(chains.extrapolatedShare - acknowledged.extrapolatedShare).isBetween(0.0, 0.005);
  }

  private static Smoothness watch(GameServerBuilder<Idle> server, Route route) {
    double extrapolated = 0;
    double delayMillis = 0;
    try (Match<Idle> match = Match.start(server, 1)) {
      MatchClient<Idle> client = match.join(route).frameRate(61);
      for (int frame = 0; frame < FRAMES; frame++) {
        match.run(Duration.ofNanos(1_000_000_000 / 61));
        ClientStats stats = client.game().stats();
        extrapolated += stats.extrapolating() ? 1 : 0;
        delayMillis += stats.viewDelayMillis();
      }
    }
    return new Smoothness(extrapolated / FRAMES, delayMillis / FRAMES);
  }
}
