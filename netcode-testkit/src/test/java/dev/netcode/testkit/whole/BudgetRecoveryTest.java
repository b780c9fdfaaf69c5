package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Move;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How soon a player's byte budget carries all that a game sends. */
class BudgetRecoveryTest {
  record Noise(Vec3 from, Vec3 toward) {}

  private static final Game<Move> GAME =
      Game.builder("budget", Move.class).entity(Crate.class).event(Noise.class).build();

  private final SplittableRandom random = new SplittableRandom(1);
  private boolean shaking;
  private int eventsPerTick;

  @ParameterizedTest
  @ValueSource(ints = {20, 100, 300})
  void theBudgetIsBackTwoSecondsAfterEachKindOfCongestion(int roundTripMillis) {
    Route clean = lag(roundTripMillis);
    List<Route> spells =
        List.of(
            clean.withDown(link -> link.withBandwidth(256_000, 8_000)),
            lag(roundTripMillis + 300),
            clean.withDown(link -> link.withLoss(0.4)));
    shaking = true;
    try (Match<Move> match = start(600, 256_000)) {
      MatchClient<Move> client = match.join(clean);
      match.run(ofSeconds(4));
      Player player = match.world().players().get(0);
      long demand = bytesInASecond(match, client.game());
      assertThat(demand).isGreaterThan(50_000);
      for (Route spell : spells) {
        for (int seconds : List.of(1, 7)) {
          client.setRoute(spell);
          match.run(ofSeconds(seconds));
          client.setRoute(clean);
          match.run(ofSeconds(2));

          String label = seconds + " s of spell " + spells.indexOf(spell);
          assertThat(player.stats().budgetBytesPerSecond())
              .as(label)
              .isGreaterThan((int) demand * 3 / 2);
          assertThat(bytesInASecond(match, client.game())).as(label).isGreaterThan(demand * 9 / 10);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"84, 256000, 140000, 170", "840, 2000000, 1400000, 600"})
  void aSuddenFloodOfEventsSoonHasItsBudget(int perTick, int maximum, int demand, int millis) {
    try (Match<Move> match = start(60, maximum)) {
      match.join(lag(60));
      match.run(ofSeconds(2));
      eventsPerTick = perTick;
      match.run(ofMillis(millis));
      assertThat(match.world().players().get(0).stats().budgetBytesPerSecond())
          .isGreaterThan(demand);
    }
  }

  private static long bytesInASecond(Match<Move> match, GameClient<Move> client) {
    long before = client.stats().bytesReceived();
    match.run(ofSeconds(1));
    return client.stats().bytesReceived() - before;
  }

  private Match<Move> start(int crates, int bytesPerSecond) {
    var server =
        GameServer.builder(GAME)
            .bytesPerSecond(bytesPerSecond)
            .onStart(
                world -> {
                  for (int count = 0; count < crates; count++) {
                    world.spawn(new Crate(somewhere(), false));
                  }
                })
            .onTick(
                world -> {
                  List<ServerEntity<Crate>> all = world.entities(Crate.class);
                  if (shaking) {
                    all.forEach(crate -> crate.set(new Crate(somewhere(), false)));
                  }
                  for (int count = 0; count < eventsPerTick; count++) {
                    all.get(count % crates).emit(new Noise(somewhere(), somewhere()));
                  }
                });
    return Match.start(server, 1);
  }

  private Vec3 somewhere() {
    return new Vec3(random.nextFloat(9), random.nextFloat(9), random.nextFloat(9));
  }
}
