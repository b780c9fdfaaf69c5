package dev.netcode.testkit.motor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import dev.netcode.testkit.motor.Rink.Coin;
import dev.netcode.testkit.motor.Rink.Engine;
import dev.netcode.testkit.motor.Rink.Puck;
import dev.netcode.testkit.motor.Rink.Skate;
import dev.netcode.testkit.motor.Rink.Skater;
import dev.netcode.testkit.motor.Rink.Touched;
import dev.netcode.testkit.motor.Rink.Trait;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorldMotorCheckTest {
  @ParameterizedTest
  @CsvSource({"0, true", "0.02, false"})
  void aSoundEnginePassesAndSoDoExactRulesThatReadItsResults(float warmStart, boolean exact) {
    check(
            rink(() -> new Engine(Trait.SOUND, warmStart, exact))
                .world(() -> WorldMotorCheckTest::trade))
        .interestRadius(20)
        .verify();
  }

  @ParameterizedTest
  @CsvSource({
    "IGNORES_REWINDS, 0, true, STALE_ENGINE",
    "IGNORES_REWINDS, 0.02, false, STALE_ENGINE",
    "STAYS_ASLEEP, 0, true, STALE_ENGINE",
    "STAYS_KINEMATIC, 0, true, STALE_ENGINE",
    "SOUND, 0.02, true, ENGINE_MEMORY",
    "SOUND, 0.9, false, BEYOND_TOLERANCE",
    "DRIFTS_IN_SPIN, 0.02, false, MISSING_TOLERANCE"
  })
  void namesWhatIsWrongWithAnEngine(Trait trait, float warmStart, boolean exact, Cause cause) {
    MotorProblem problem =
        check(rink(() -> new Engine(trait, warmStart, exact))).findProblem().orElseThrow();
    assertThat(problem.cause()).as("%s", problem).isEqualTo(cause);
    assertThat(problem.toString())
        .contains(
            "World motor 1 (Engine) fails",
            cause == Cause.MISSING_TOLERANCE ? "in spin of Puck" : " of Puck");
  }

  @Test
  void anExactMotorAfterAnInexactOneGetsNoTolerance() {
    MotorProblem problem =
        check(
                rink(() -> new Engine(Trait.SOUND, 0.02f, false))
                    .world(() -> WorldMotorCheckTest::jitter))
            .findProblem()
            .orElseThrow();
    assertThat(problem.toString())
        .contains("World motor 2 (WorldMotorCheckTest.jitter)", "Math.random");
    assertThat(problem.tick()).isEqualTo(1);
  }

  @Test
  void findsAClock() {
    assertThat(problemOf(world -> score(world, (int) System.nanoTime())).cause())
        .isEqualTo(Cause.WALL_CLOCK);
  }

  @Test
  void refusesASineOnlyInAnExactMotor() {
    assertThat(problemOf(WorldMotorCheckTest::wave).cause()).isEqualTo(Cause.INEXACT_MATH);
    check(
            rink(
                () ->
                    new WorldMotor<>() {
                      @Override
                      public void simulate(WorldStep<Skate> world) {
                        wave(world);
                      }

                      @Override
                      public boolean isExact() {
                        return false;
                      }
                    }))
        .verify();
  }

  @Test
  void findsTheNumberOfASpawnThatIsGoneWithinItsTick() {
    MotorProblem problem =
        problemOf(
            world -> {
              world.entities(Skater.class).stream()
                  .limit(1)
                  .forEach(first -> first.spawn(new Coin(new Vec2(0, 50))));
              for (Member<Coin> coin : world.near(Coin.class, new Vec2(0, 50), 1)) {
                score(world, (int) (coin.id().value() % 7));
                coin.remove();
              }
            });
    assertThat(problem.cause()).isEqualTo(Cause.PROVISIONAL_ID);
  }

  @Test
  void findsAnotherOwnersHiddenField() {
    MotorProblem problem =
        problemOf(
            world ->
                score(
                    world,
                    world.entities(Skater.class).stream()
                        .mapToInt(each -> each.state().ammo())
                        .sum()));
    assertThat(problem.cause()).isEqualTo(Cause.HIDDEN_FIELD);
    assertThat(problem.evidence()).contains("Skater.ammo of another player");
  }

  @Test
  void findsAThrowAndAnInvalidState() {
    MotorProblem thrown = problemOf(world -> score(world, (int) (1 / (world.tick() - 40))));
    assertThat(thrown.toString()).contains("World motor 1", "at tick 40", "ArithmeticException");
    assertThat(thrown.cause()).isEqualTo(Cause.THROWS);
    MotorProblem invalid =
        problemOf(
            world -> world.entities(Puck.class).forEach(puck -> puck.set(Puck.at(Float.NaN))));
    assertThat(invalid.cause()).isEqualTo(Cause.INVALID_STATE);
    assertThat(invalid.toString()).contains("position.x of Puck 2");
  }

  @Test
  void findsAMotorThatCountsOnAnEntityBeingThere() {
    MotorProblem problem =
        problemOf(
            world -> score(world, (int) world.entities(Coin.class).get(0).state().position().x()));
    assertThat(problem.cause()).isEqualTo(Cause.PARTIAL_WORLD);
  }

  @Test
  void findsARuleAboutTheWholeWorldOnlyIfAClientLacksAPartOfIt() {
    MotorCheck check =
        check(
            rink(
                () ->
                    world -> {
                      if (world.entities(Coin.class).size() < 3) {
                        world
                            .entities(Skater.class)
                            .forEach(each -> each.spawn(new Coin(Vec2.ZERO)));
                      }
                    }));
    check.verify();
    assertThat(check.interestRadius(20).findProblem().orElseThrow().cause())
        .isEqualTo(Cause.OUT_OF_VIEW);
    assertThatThrownBy(() -> check.interestRadius(Float.NaN)).hasMessageContaining("more than 0");
  }

  @Test
  void aGoldenTraceAllowsDriftOnlyWithinTolerance(@TempDir Path folder) {
    Path trace = folder.resolve("rink.rec");
    check(rink(() -> new Engine(Trait.SOUND, 0.02f, false)).world(() -> WorldMotorCheckTest::trade))
        .saveTrace(trace);
    MotorCheck.verifyTrace(
        rink(() -> new Engine(Trait.SOUND, 0, false))
            .world(() -> WorldMotorCheckTest::trade)
            .build(),
        trace);
    Game<Skate> changed =
        rink(() -> new Engine(Trait.SOUND, 0.9f, false))
            .world(() -> WorldMotorCheckTest::trade)
            .build();
    assertThatThrownBy(() -> MotorCheck.verifyTrace(changed, trace))
        .hasMessageContainingAll("Puck", "in velocity");
  }

  /**
   * Spends a skater's own hidden ammunition on others, spawns, and reads the pucks to the last bit.
   */
  private static void trade(WorldStep<Skate> world) {
    for (Member<Skater> skater : world.shuffled(Skater.class)) {
      Vec2 at = skater.state().position();
      if (world.input(skater).act() && skater.state().ammo() > 0) {
        skater.spawn(new Coin(at));
        world.near(Skater.class, at, 2).forEach(other -> other.set(other.state().scoring(1)));
      }
      for (Member<Coin> coin : world.near(Coin.class, at, 1)) {
        skater.emit(new Touched(coin.id()));
        coin.remove();
      }
      for (Member<Puck> puck : world.near(Puck.class, at, 3)) {
        skater.set(skater.state().scoring(puck.state().velocity().hashCode()));
      }
    }
  }

  private static void jitter(WorldStep<Skate> world) {
    world.entities(Puck.class).forEach(puck -> puck.set(Puck.at((float) Math.random() / 1000)));
  }

  private static void wave(WorldStep<Skate> world) {
    score(world, (int) (9 * Math.sin((double) world.tick())));
  }

  private static void score(WorldStep<Skate> world, int points) {
    world.entities(Skater.class).forEach(skater -> skater.set(skater.state().scoring(points)));
  }

  private static MotorProblem problemOf(WorldMotor<Skate> motor) {
    return check(rink(() -> motor)).findProblem().orElseThrow();
  }

  private static Game.Builder<Skate> rink(Supplier<WorldMotor<Skate>> motors) {
    return Rink.game().predictWithin(Puck.class, 5).world(motors);
  }

  private static MotorCheck check(Game.Builder<Skate> game) {
    return MotorCheck.of(
            game.build(), Skater.at(0), Puck.at(1), Puck.at(-1.2f), new Coin(new Vec2(100, 0)))
        .ticks(600);
  }
}
