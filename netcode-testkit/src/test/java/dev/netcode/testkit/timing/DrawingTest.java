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
import dev.netcode.testkit.timing.LinkCourse.Crate;
import dev.netcode.testkit.timing.LinkCourse.Runner;
import dev.netcode.testkit.timing.LinkCourse.Shot;
import dev.netcode.testkit.timing.LinkCourse.Stick;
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
      Route route = LinkCourse.ROUTE.withJitter(ofMillis(2));
      try (LinkCourse course =
          new LinkCourse(LinkCourse.server(tickRate), UnaryOperator.identity(), route, 1)) {
        course
            .client
            .frameRate(framesPerSecond)
            .hold(LinkCourse.RIGHT)
            .link()
            .clock()
            .setDrift(0.005);
        // This takes in the first seconds, in which the lead slews down.
        course.match.run(ofMillis(700));
        List<Shot> film = course.film(ofSeconds(8));

        assertSteady(LinkCourse.speeds(film, shot -> shot.drawn().position().x()));
        assertSteady(LinkCourse.speeds(film, shot -> shot.crate().position().x()));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"179, -179", "-179, 179", "170, 190"})
  void anglesGoTheShortWayAndANegatedRotationIsNoTurn(float from, float to) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.client.frameRate(240);
      turn(course.settle(), from, TILT);
      course.match.run(ofSeconds(2));
      turn(course, to, NEGATED);
      List<Shot> film = course.film(ofSeconds(1));

      List<Runner> smoothed = film.stream().map(Shot::drawn).toList();
      assertShortWay(smoothed, Runner::heading, Runner::tilt, from);
      List<Crate> interpolated = film.stream().map(Shot::crate).toList();
      assertShortWay(interpolated, Crate::heading, Crate::tilt, from);
      assertShortWay(course.rewound, Crate::heading, Crate::tilt, from);
    }
  }

  @Test
  void aRotationIsSmoothedAndRewoundAlongTheShortArc() {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      Quat target = Quat.fromAxisAngle(new Vec3(0, 1, 0), 0.5f).multiply(NEGATED);
      turn(course.settle(), 0, TILT);
      course.match.run(ofSeconds(2));
      turn(course, 0, target);
      List<Quat> smoothed = course.film(ofSeconds(1)).stream().map(s -> s.drawn().tilt()).toList();

      for (List<Quat> tilts :
          List.of(smoothed, course.rewound.stream().map(Crate::tilt).toList())) {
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
      try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
        course.client.frameRate(240).hold(LinkCourse.RIGHT);
        course.settle().match.run(ofMillis(phaseMillis));
        for (float distance : new float[] {90, 0.5f}) {
          float start = course.crate.state().position().z();
          course.crate.teleport(course.crate.state().shifted(distance));
          course.runner().teleport(course.runner().state().shifted(distance));
          course.client.link().dropNext(Direction.DOWN, lostSnapshots);
          List<Shot> film = course.film(ofSeconds(2));

          Float[] ends = {start, start + distance};
          assertThat(film).extracting(shot -> shot.drawn().position().z()).containsOnly(ends);
          assertThat(film).extracting(shot -> shot.crate().position().z()).containsOnly(ends);
          assertThat(course.rewound).extracting(crate -> crate.position().z()).containsOnly(ends);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 8, 16, 32})
  void severalTeleportsDuringAnOutageAreNotTakenForNone(int teleports) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.settle().client.link().cut(Direction.DOWN, ofMillis(17L * teleports + 50));
      for (int count = 0; count < teleports; count++) {
        course.crate.teleport(course.crate.state().shifted(count == 0 ? 1 : 0));
        course.match.run(ofMillis(17));
      }

      assertThat(course.film(ofSeconds(2)))
          .extracting(shot -> shot.crate().position().z())
          .containsOnly(0f, 1f);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 60, 150, 600})
  void aPredictedTeleportSnapsEvenIfTheServerMakesItLateOrNever(int cutMillis) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.client.frameRate(240);
      course.settle().client.link().cut(Direction.UP, ofMillis(cutMillis));
      course.tap(new Stick(1, 0, false, true), LinkCourse.RIGHT);

      assertThat(course.film(ofSeconds(2)))
          .extracting(shot -> shot.drawn().position().z())
          .contains(0.5f)
          .isSubsetOf(0f, 0.5f);
    }
  }

  @Test
  void extrapolationStopsAfter100Milliseconds() {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.settle().client.link().cut(Direction.DOWN, ofSeconds(2));
      course.match.run(ofSeconds(1));

      assertThat(course.seenCrate().rendered().position().x())
          .isCloseTo(course.seenCrate().simulated().position().x() + 0.6f, within(0.001f));
      assertThat(course.stats().extrapolating()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"70, 6", "70, 0", "70, -6", "200, 6", "200, 0", "500, 6", "500, -6", "900, 6"})
  void aMoverBlendsBackFromADryBufferWithoutAPop(int cutMillis, float speedMeanwhile) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.client.frameRate(240);
      course.settle().client.link().cut(Direction.DOWN, ofMillis(cutMillis));
      course.crate.set(course.crate.state().at(speedMeanwhile));
      List<Shot> film = course.film(ofSeconds(3));

      // A pop of 15 cm would show as 36 m/s.
      assertThat(LinkCourse.speeds(film, shot -> shot.crate().position().x()))
          .allSatisfy(speed -> assertThat(speed).isBetween(-30.0, 13.0));
      double behindSeconds = (course.match.world().tick() - LinkCourse.last(film).viewTick()) / 60;
      assertThat(behindSeconds).isLessThan(0.1);
      assertThat((double) LinkCourse.last(film).crate().position().x())
          .isCloseTo(
              course.crate.state().position().x() - speedMeanwhile * behindSeconds, within(0.001));
    }
  }

  @Test
  void eachDrawingSwitchChangesOnlyItsOwnPartOfThePicture() {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.client.hold(LinkCourse.RIGHT);
      GameClient<Stick> game = course.settle().client.game();
      Runner predicted = course.own().rendered();
      Runner simulated = course.own().simulated();
      Crate interpolated = course.seenCrate().rendered();

      game.draw(new Drawing(false, true, true));
      assertThat(course.own().rendered())
          .isEqualTo(course.own().authoritative())
          .isNotEqualTo(predicted);
      assertThat(course.own().simulated()).isEqualTo(simulated);
      assertThat(course.seenCrate().rendered()).isEqualTo(interpolated);

      game.draw(new Drawing(true, true, false));
      assertThat(course.own().rendered()).isEqualTo(predicted);
      assertThat(course.seenCrate().rendered())
          .isEqualTo(course.seenCrate().authoritative())
          .isNotEqualTo(interpolated);

      course.match.run(ofSeconds(1));
      game.draw(Drawing.NORMAL);
      assertSteady(
          LinkCourse.speeds(course.film(ofSeconds(1)), shot -> shot.crate().position().x()));
    }
  }

  private static void turn(LinkCourse course, float heading, Quat tilt) {
    course.runner().set(course.runner().state().turned(heading, tilt));
    course.crate.set(course.crate.state().turned(heading, tilt));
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
        .allSatisfy(
            speed ->
                assertThat(speed).isCloseTo(LinkCourse.SPEED, within(0.05 * LinkCourse.SPEED)));
  }
}
