package dev.netcode.testkit.timing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.Drawing;
import dev.netcode.client.GameClient;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.timing.Stage.Crate;
import dev.netcode.testkit.timing.Stage.Runner;
import dev.netcode.testkit.timing.Stage.Shot;
import dev.netcode.testkit.timing.Stage.Stick;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is on screen from frame to frame, and what the server takes it to have been. */
class DrawingTest {
  private static final Quat TILT = Quat.fromAxisAngle(new Vec3(1, 2, 3), 2);
  private static final Quat NEGATED = new Quat(-TILT.x(), -TILT.y(), -TILT.z(), -TILT.w());

  @ParameterizedTest
  @ValueSource(doubles = {24, 59.94, 75, 144, 165})
  void steadyMoversStepEvenlyAtAnyFrameRate(double framesPerSecond) {
    for (int tickRate : new int[] {30, 60}) {
      Route route = Stage.ROUTE.withJitter(ofMillis(2));
      try (Stage stage = new Stage(Stage.server(tickRate), UnaryOperator.identity(), route, 1)) {
        stage.client.frameRate(framesPerSecond).hold(Stage.RIGHT).link().clock().setDrift(0.005);
        // This takes in the first seconds, in which the lead slews down.
        stage.match.run(ofMillis(700));
        List<Shot> film = stage.film(ofSeconds(8));

        assertSteady(Stage.speeds(film, shot -> shot.drawn().position().x()));
        assertSteady(Stage.speeds(film, shot -> shot.crate().position().x()));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"179, -179", "-179, 179", "170, 190"})
  void anglesGoTheShortWayAndANegatedRotationIsNoTurn(float from, float to) {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.client.frameRate(240);
      turn(stage.settle(), from, TILT);
      stage.match.run(ofSeconds(2));
      turn(stage, to, NEGATED);
      List<Shot> film = stage.film(ofSeconds(1));

      List<Runner> smoothed = film.stream().map(Shot::drawn).toList();
      assertShortWay(smoothed, Runner::heading, Runner::tilt, from);
      List<Crate> interpolated = film.stream().map(Shot::crate).toList();
      assertShortWay(interpolated, Crate::heading, Crate::tilt, from);
      assertShortWay(stage.rewound, Crate::heading, Crate::tilt, from);
    }
  }

  @Test
  void aRotationIsSmoothedAndRewoundAlongTheShortArc() {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      Quat target = Quat.fromAxisAngle(new Vec3(0, 1, 0), 0.5f).multiply(NEGATED);
      turn(stage.settle(), 0, TILT);
      stage.match.run(ofSeconds(2));
      turn(stage, 0, target);
      List<Quat> smoothed = stage.film(ofSeconds(1)).stream().map(s -> s.drawn().tilt()).toList();

      for (List<Quat> tilts : List.of(smoothed, stage.rewound.stream().map(Crate::tilt).toList())) {
        assertThat(tilts)
            .anyMatch(tilt -> Math.min(tilt.angleTo(TILT), tilt.angleTo(target)) > 0.05)
            .allMatch(tilt -> tilt.angleTo(TILT) + tilt.angleTo(target) < 0.51);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 6, 20})
  void nothingIsDrawnOrRewoundBetweenTheEndsOfATeleport(int lostSnapshots) {
    for (int phaseMillis : new int[] {0, 17}) {
      try (Stage stage = new Stage(Stage.ROUTE)) {
        stage.client.frameRate(240).hold(Stage.RIGHT);
        stage.settle().match.run(ofMillis(phaseMillis));
        for (float distance : new float[] {90, 0.5f}) {
          float start = stage.crate.state().position().z();
          stage.crate.teleport(stage.crate.state().shifted(distance));
          stage.runner().teleport(stage.runner().state().shifted(distance));
          stage.client.link().dropNext(Direction.DOWN, lostSnapshots);
          List<Shot> film = stage.film(ofSeconds(2));

          Float[] ends = {start, start + distance};
          assertThat(film).extracting(shot -> shot.drawn().position().z()).containsOnly(ends);
          assertThat(film).extracting(shot -> shot.crate().position().z()).containsOnly(ends);
          assertThat(stage.rewound).extracting(crate -> crate.position().z()).containsOnly(ends);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 60, 150, 600})
  void aPredictedTeleportSnapsEvenIfTheServerMakesItLateOrNever(int cutMillis) {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.client.frameRate(240);
      stage.settle().client.link().cut(Direction.UP, ofMillis(cutMillis));
      stage.tap(new Stick(1, 0, false, true), Stage.RIGHT);

      assertThat(stage.film(ofSeconds(2)))
          .extracting(shot -> shot.drawn().position().z())
          .contains(0.5f)
          .isSubsetOf(0f, 0.5f);
    }
  }

  @Test
  void extrapolationStopsAfter100Milliseconds() {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.settle().client.link().cut(Direction.DOWN, ofSeconds(2));
      stage.match.run(ofSeconds(1));

      assertThat(stage.seenCrate().rendered().position().x())
          .isCloseTo(stage.seenCrate().simulated().position().x() + 0.6f, within(0.001f));
      assertThat(stage.stats().extrapolating()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"70, 6", "70, 0", "70, -6", "200, 6", "200, 0", "500, 6", "500, -6", "900, 6"})
  void aMoverBlendsBackFromADryBufferWithoutAPop(int cutMillis, float speedMeanwhile) {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.client.frameRate(240);
      stage.settle().client.link().cut(Direction.DOWN, ofMillis(cutMillis));
      stage.crate.set(stage.crate.state().at(speedMeanwhile));
      List<Shot> film = stage.film(ofSeconds(3));

      // A pop of 15 cm would show as 36 m/s.
      assertThat(Stage.speeds(film, shot -> shot.crate().position().x()))
          .allSatisfy(speed -> assertThat(speed).isBetween(-30.0, 13.0));
      double behindSeconds = (stage.match.world().tick() - Stage.last(film).viewTick()) / 60;
      assertThat(behindSeconds).isLessThan(0.1);
      assertThat((double) Stage.last(film).crate().position().x())
          .isCloseTo(
              stage.crate.state().position().x() - speedMeanwhile * behindSeconds, within(0.001));
    }
  }

  @Test
  void eachDrawingSwitchChangesOnlyItsOwnPartOfThePicture() {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.client.hold(Stage.RIGHT);
      GameClient<Stick> game = stage.settle().client.game();
      Runner predicted = stage.own().rendered();
      Runner simulated = stage.own().simulated();
      Crate interpolated = stage.seenCrate().rendered();

      game.draw(new Drawing(false, true, true));
      assertThat(stage.own().rendered())
          .isEqualTo(stage.own().authoritative())
          .isNotEqualTo(predicted);
      assertThat(stage.own().simulated()).isEqualTo(simulated);
      assertThat(stage.seenCrate().rendered()).isEqualTo(interpolated);

      game.draw(new Drawing(true, true, false));
      assertThat(stage.own().rendered()).isEqualTo(predicted);
      assertThat(stage.seenCrate().rendered())
          .isEqualTo(stage.seenCrate().authoritative())
          .isNotEqualTo(interpolated);

      stage.match.run(ofSeconds(1));
      game.draw(Drawing.NORMAL);
      assertSteady(Stage.speeds(stage.film(ofSeconds(1)), shot -> shot.crate().position().x()));
    }
  }

  private static void turn(Stage stage, float heading, Quat tilt) {
    stage.runner().set(stage.runner().state().turned(heading, tilt));
    stage.crate.set(stage.crate.state().turned(heading, tilt));
  }

  private static <S> void assertShortWay(
      List<S> states, ToDoubleFunction<S> heading, Function<S, Quat> tilt, float from) {
    double halfArc = 180 - Math.abs(from);
    assertThat(states)
        .extracting(state -> Math.abs(Math.IEEEremainder(heading.applyAsDouble(state) - 180, 360)))
        .allMatch(offset -> offset < halfArc + 0.1)
        .anyMatch(offset -> offset < 0.8 * halfArc);
    assertThat(states).allMatch(state -> tilt.apply(state).angleTo(TILT) < 0.01);
  }

  private static void assertSteady(List<Double> speeds) {
    assertThat(speeds)
        .isNotEmpty()
        .allSatisfy(speed -> assertThat(speed).isCloseTo(Stage.SPEED, within(0.05 * Stage.SPEED)));
  }
}
