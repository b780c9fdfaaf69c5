package dev.netcode.testkit.report;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import dev.netcode.report.Correction;
import dev.netcode.report.Correction.Cause;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.motor.Rink;
import dev.netcode.testkit.motor.Rink.Coin;
import dev.netcode.testkit.motor.Rink.Engine;
import dev.netcode.testkit.motor.Rink.Puck;
import dev.netcode.testkit.motor.Rink.Skate;
import dev.netcode.testkit.motor.Rink.Skater;
import dev.netcode.testkit.motor.Rink.Trait;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each scenario has one true cause, which the report must explain. */
class WorldMotorCausesTest {
  private final List<Correction> corrections = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"1, true", "2, false"})
  void beingPushedByAnEntityThatIsNotPredicted(long seed, boolean exact) {
    play(
        Rink.game().world(() -> new Pusher(exact)),
        seed,
        match -> {
          ServerEntity<Coin> coin = match.world().spawn(new Coin(new Vec2(9, 0)));
          for (int visit = 0; visit < 6; visit++) {
            coin.set(new Coin(new Vec2(visit % 2 == 0 ? 0 : 90, 0)));
            match.run(ofMillis(400));
          }
        });
    assertThat(corrections).extracting(Correction::cause).containsOnly(Cause.WORLD_MOTOR);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void aPuckThatAPlayerWhoIsNotPredictedPushes(long seed) {
    play(
        rink(Trait.SOUND, 0, true),
        seed,
        match -> {
          match.world().spawn(Puck.at(3));
          ServerEntity<Skater> bot = match.world().spawn(Skater.at(9));
          match.run(ofSeconds(3));
          bot.remove();
        });
    assertThat(corrections).extracting(Correction::cause).containsOnly(Cause.WORLD_MOTOR);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void aPuckWithAMotorOfItsOwnThatOnlyTheServersWorldMotorTouches(long seed) {
    play(
        Game.builder("rink", Skate.class)
            .entity(Skater.class, () -> (skater, input, step) -> skater)
            .autonomous(Puck.class, () -> (puck, step) -> puck)
            .predictWithin(Puck.class, 10)
            .world(() -> WorldMotorCausesTest::spinNearAmmo),
        seed,
        match -> {
          match.world().spawn(Puck.at(3));
          match.run(ofSeconds(1));
          match.world().spawn(Skater.at(3));
          match.run(ofSeconds(1));
        });
    assertThat(corrections).extracting(Correction::cause).containsOnly(Cause.WORLD_MOTOR);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void anEngineThatDriftsInAFieldWithNoTolerance(long seed) {
    play(
        rink(Trait.DRIFTS_IN_SPIN, 0.02f, false),
        seed,
        match -> {
          match.world().spawn(Puck.at(0.1f));
          match.run(ofSeconds(3));
        });
    assertThat(corrections).extracting(Correction::cause).containsOnly(Cause.APPROXIMATION);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void aPuckThatAPredictedPlayerPushes(long seed) {
    play(
        rink(Trait.SOUND, 0, true).predictEverywhere(Skater.class),
        seed,
        match -> {
          match.world().spawn(Puck.at(2));
          ServerEntity<Skater> bot = match.world().spawn(Skater.at(0));
          match.run(ofSeconds(1));
          corrections.clear();
          for (int turn = 0; turn < 20; turn++) {
            bot.setInput(new Skate(new Vec2(1 - turn % 2 / 2f, 0), false));
            match.run(ofMillis(200));
          }
        });
    assertThat(corrections).extracting(Correction::cause).containsOnly(Cause.OTHER_ENTITY);
    assertThat(corrections.stream().map(Correction::entity).distinct()).hasSize(2);
  }

  @Test
  void thePageHasWordsForEveryCause() throws IOException {
    String script =
        IOUtils.toString(Report.class.getResource("diagnosis.js"), StandardCharsets.UTF_8);
    assertThat(Cause.values()).allSatisfy(cause -> assertThat(script).contains(cause + ": {"));
  }

  /** A client does not see another skater's ammo. */
  private static void spinNearAmmo(WorldStep<Skate> world) {
    for (Member<Puck> puck : world.entities(Puck.class)) {
      Vec2 at = puck.state().position();
      if (world.near(Skater.class, at, 1).stream().anyMatch(each -> each.state().ammo() > 0)) {
        puck.set(new Puck(at, Vec2.ZERO, 1));
      }
    }
  }

  private static Game.Builder<Skate> rink(Trait trait, float warmStart, boolean exact) {
    return Rink.game()
        .predictWithin(Puck.class, 10)
        .world(() -> new Engine(trait, warmStart, exact));
  }

  private void play(Game.Builder<Skate> rules, long seed, Consumer<Match<Skate>> scenario) {
    Game<Skate> game = rules.build();
    var server = GameServer.builder(game).onJoin(player -> player.spawn(Skater.at(0)));

    try (Match<Skate> match = Match.start(server, seed)) {
      match.join(
          GameClient.builder(game).onTick(tick -> corrections.addAll(tick.corrections())),
          ReportedGame.ROUTE);
      match.run(ofSeconds(1));
      corrections.clear();
      scenario.accept(match);
    }
  }

  /** Moves every skater a little in every tick, as an engine does, and far when a coin is near. */
  private record Pusher(boolean isExact) implements WorldMotor<Skate> {
    @Override
    public void simulate(WorldStep<Skate> world) {
      for (Member<Skater> skater : world.entities(Skater.class)) {
        Vec2 at = skater.state().position();
        float push = world.near(Coin.class, at, 20).size() * 0.1f + 0.001f;
        skater.set(new Skater(at.plus(new Vec2(push, 0)), 5, 0));
      }
    }
  }
}
