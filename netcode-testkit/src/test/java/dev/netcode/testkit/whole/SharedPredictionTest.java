package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.report.Outcome;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Lift;
import dev.netcode.testkit.whole.Range.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedPredictionTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRiderStaysOnItsLiftForItselfAndForOnlookers(boolean liftPredicted) {
    Game<Move> game = liftPredicted ? Range.GAME : Range.game(UnaryOperator.identity());
    int[] replays = {0};
    var server =
        Range.server(game)
            .onStart(world -> world.spawn(new Lift(Vec3.ZERO)))
            .onTick(
                world ->
                    world
                        .entities(Hero.class)
                        .forEach(hero -> hero.set(hero.state().withAmmo((int) world.tick()))));
    try (Match<Move> match = Match.start(server, 1)) {
      var counting =
          GameClient.builder(game)
              .onTick(report -> replays[0] += report.outcome() == Outcome.REPLAY ? 1 : 0);
      MatchClient<Move> rider =
          match.join(counting, lag(150).withJitter(ofMillis(10))).frameRate(144);
      match.run(ofSeconds(1));
      MatchClient<Move> onlooker = match.join(lag(150).withJitter(ofMillis(10))).frameRate(75);
      ServerEntity<Hero> hero = Range.hero(match, 0);
      ServerEntity<Lift> lift = match.world().entities(Lift.class).get(0);
      hero.teleport(new Hero(lift.state().position().withY(1), lift.id(), 0));
      match.run(ofSeconds(2));

      for (int sample = 0; sample < 400; sample++) {
        match.run(ofMillis(5));
        for (MatchClient<Move> client : List.of(rider, onlooker)) {
          Vec3 drawn = client.game().find(hero.id(), Hero.class).rendered().position();
          Vec3 floor = client.game().find(lift.id(), Lift.class).rendered().position();
          assertThat(drawn.minus(floor).distance(new Vec3(0, 1, 0)))
              .as("%s, sample %d", client, sample)
              .isLessThan(0.006f);
        }
        if (liftPredicted) {
          assertThat(rider.game().controlled(Hero.class).simulated().position())
              .isEqualTo(rider.game().find(lift.id(), Lift.class).simulated().position().withY(1));
        }
      }
    }
    assertThat(replays[0]).isGreaterThan(100);
  }

  @Test
  void anotherPlayerIsPredictedFromTheirLastInputWithoutTheirSecretsOrPresses() {
    Game<Move> game = Range.game(builder -> builder.predictEverywhere(Hero.class));
    List<Integer> shots = new ArrayList<>();
    try (Match<Move> match = Match.start(Range.server(game), 2)) {
      MatchClient<Move> runner = match.join(lag(150));
      match.run(ofSeconds(1));
      MatchClient<Move> watcher =
          match.join(
              GameClient.builder(game)
                  .onEvent(Range.Shot.class, shot -> shots.add(shot.event().life())),
              lag(150));
      match.run(ofSeconds(1));
      runner.play(Range.fireOnce(0));
      match.run(ofMillis(100));
      runner.hold(Move.RUN);
      match.run(ofSeconds(1));
      long corrections = watcher.game().stats().corrections();
      match.run(ofSeconds(2));

      ServerEntity<Hero> actual = Range.hero(match, 0);
      EntityView<Hero> seen = watcher.game().find(actual.id(), Hero.class);
      float ahead = (watcher.game().tick() - match.world().tick()) * Range.SPEED / 60;
      assertThat(ahead).isGreaterThan(0.3f);
      assertThat(seen.simulated().position().x())
          .isCloseTo(actual.state().position().x() + ahead, within(1e-3f));
      assertThat(seen.simulated().ammo()).isZero();
      assertThat(corrections).isPositive();
      assertThat(watcher.game().stats().corrections()).isEqualTo(corrections);
      assertThat(shots).containsExactly(0);
    }
  }
}
