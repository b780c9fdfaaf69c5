package dev.netcode.testkit.timing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.timing.Stage.Shot;
import dev.netcode.testkit.timing.Stage.Stick;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the server simulates, given what the player did. */
class InputTest {
  private static final Stick JUMP_RIGHT = new Stick(1, 0, true, false);

  @ParameterizedTest
  @ValueSource(ints = {20, 100, 240, 400})
  void aPressBeforeALongFrameHappensOnceThoughEveryPacketComesTwice(int frameMillis) {
    for (int seed = 0; seed < 6; seed++) {
      Route route = Stage.ROUTE.withDuplication(1);
      try (Stage stage = new Stage(Stage.server(60), UnaryOperator.identity(), route, seed)) {
        stage.client.frameRate(100).hold(Stage.RIGHT);
        stage.settle().match.run(ofMillis(3L * seed));
        stage.tap(JUMP_RIGHT, Stage.RIGHT);
        stage.nextFrame();
        stage.client.stall(ofMillis(frameMillis));
        List<Shot> film = stage.film(ofSeconds(2));

        assertThat(stage.taken).filteredOn(Stick::jump).hasSize(1);
        assertThat(film).allMatch(shot -> shot.simulated().jumps() <= 1);
        assertThat(stage.own().simulated().jumps()).isOne();
        if (frameMillis < 250) {
          assertThat(stage.taken).extracting(Stick::right).containsOnly(1f);
          assertThat(Stage.speeds(film, shot -> shot.drawn().position().x()))
              .allSatisfy(speed -> assertThat(speed).isCloseTo(Stage.SPEED, within(0.3)));
        }
        stage.assertEndsEqual();
      }
    }
  }

  @Test
  void aPressInAnyFrameBetweenTwoTicksLandsOnceInTheNextTick() {
    try (Stage stage = new Stage(Stage.server(30), UnaryOperator.identity(), Stage.ROUTE, 1)) {
      stage.client.frameRate(240);
      stage.settle();
      for (int press = 1; press <= 16; press++) {
        long tick = stage.client.game().tick();
        stage.tap(JUMP_RIGHT, Stage.RIGHT);
        stage.match.runUntil(() -> stage.client.game().tick() > tick, ofMillis(40));
        assertThat(stage.own().simulated().jumps()).isEqualTo(press);
        stage.match.runUntil(() -> stage.match.world().tick() > tick, ofMillis(200));
        assertThat(stage.player().input(Stick.class).jump()).isTrue();
        assertThat(stage.runner().state().jumps()).isEqualTo(press);
        stage.match.run(ofNanos(press * 1_000_000_000L / 240));
      }
      assertThat(stage.stats().corrections()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {600, 2_000, 12_000})
  void heldInputTurnsNeutralAfterAQuarterSecondAndNoPressRepeats(int cutMillis) {
    try (Stage stage = new Stage(Route.PERFECT)) {
      stage.client.hold(new Stick(1, 90, false, false));
      stage.settle().tap(new Stick(1, 90, true, false), new Stick(1, 90, false, false));
      stage.match.runUntil(() -> stage.own().simulated().jumps() == 1, ofMillis(50));
      stage.client.hold(new Stick(0, 90, false, false));
      stage.client.link().cut(Direction.UP, ofMillis(cutMillis));
      stage.match.runUntil(() -> stage.runner().state().jumps() == 1, ofMillis(50));
      stage.film(ofMillis(cutMillis + 500));

      assertThat(stage.taken.subList(0, 15)).containsOnly(new Stick(1, 90, false, false));
      assertThat(stage.taken.subList(15, stage.taken.size()))
          .containsOnly(new Stick(0, 90, false, false));
      stage.assertInControl();
    }
  }

  @ParameterizedTest
  @CsvSource({"30, 1", "120, 1", "230, 1", "400, 0", "2000, 0"})
  void aPressThatIsUpTo250MillisecondsLateHappensOnce(int cutMillis, int jumps) {
    try (Stage stage = new Stage(Stage.ROUTE.withDuplication(0.5))) {
      stage.settle().client.link().cut(Direction.UP, ofMillis(cutMillis));
      stage.tap(new Stick(0, 45, true, false), Stage.IDLE);
      stage.film(ofMillis(cutMillis + 1_000));

      assertThat(stage.taken)
          .filteredOn(Stick::jump)
          .hasSize(jumps)
          .allMatch(stick -> stick.yaw() == 45);
      stage.assertEndsEqual();
    }
  }

  @Test
  void everyPressHappensOnceOnABadLink() {
    Route route =
        Route.roundTrip(ofMillis(150)).withJitter(ofMillis(40)).withLoss(0.2).withReordering(0.1);
    for (int seed = 0; seed < 4; seed++) {
      try (Stage stage = new Stage(Stage.server(60), UnaryOperator.identity(), route, seed)) {
        stage.settle().client.frameRate(144);
        Random random = new Random(seed);
        for (int press = 0; press < 100; press++) {
          stage.tap(JUMP_RIGHT, Stage.RIGHT);
          stage.match.run(ofMillis(10 + random.nextInt(200)));
        }
        stage.assertEndsEqual();

        assertThat(stage.runner().state().jumps()).isEqualTo(100);
      }
    }
  }

  @Test
  void aGameDrawsItsOwnAimAtFrameRateAndAShotGoesWhereItWasDrawn() {
    try (Stage stage = new Stage(Stage.server(30), UnaryOperator.identity(), Stage.ROUTE, 1)) {
      stage.settle().client.frameRate(240);
      List<Float> cameraYaws = new ArrayList<>();
      stage.client.play(
          (view, seconds) -> {
            cameraYaws.add(0.3f * (float) cameraYaws.size());
            return new Stick(0, Stage.last(cameraYaws), cameraYaws.size() % 25 == 0, false);
          });
      stage.film(ofSeconds(2));

      List<Stick> shots = stage.taken.stream().filter(Stick::jump).toList();
      assertThat(shots).hasSizeGreaterThan(15);
      for (int shot = 0; shot < shots.size(); shot++) {
        assertThat(shots.get(shot).yaw()).isCloseTo(cameraYaws.get(25 * shot + 24), within(0.01f));
      }
      assertThat(stage.stats().corrections()).isZero();
    }
  }
}
