package dev.netcode.testkit.timing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.Drawing;
import dev.netcode.client.GameClient;
import dev.netcode.field.Position;
import dev.netcode.field.Tolerance;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.math.Vec3;
import dev.netcode.report.Outcome;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.timing.LinkCourse.Shot;
import dev.netcode.testkit.timing.LinkCourse.Stick;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The server disagrees with the client's prediction. */
class CorrectionTest {
  record Glider(@Position @Tolerance(0.05) Vec3 position) {}

  @ParameterizedTest
  @ValueSource(ints = {80, 150, 240, 300, 3_000, 60_000})
  void aShoveDuringAStallIsTakenOnTheNextUpdate(int stallMillis) {
    try (LinkCourse course = new LinkCourse(Route.LAN)) {
      course.client.hold(LinkCourse.RIGHT);
      course.settle().client.stall(ofMillis(stallMillis));
      course.runner().set(course.runner().state().shifted(10));
      course.nextFrame();

      assertThat(course.own().simulated().position().z()).isEqualTo(10);
      assertThat(course.own().rendered().position().z()).isEqualTo(10);
      course.assertEndsEqual();
    }
  }

  @Test
  void aDisagreementIsAppliedWhetherOrNotAFullHistoryReachesIt() {
    List<Outcome> outcomes = new ArrayList<>();
    for (int ring = 4; ring <= 14; ring++) {
      int ticks = ring;
      try (LinkCourse course =
          new LinkCourse(
              LinkCourse.server(60),
              client -> client.historyTicks(ticks),
              LinkCourse.ROUTE,
              ring)) {
        course.client.play(LinkCourse.weaving());
        course.settle().runner().set(course.runner().state().shifted(1));
        course.film(ofMillis(150));

        assertThat(course.own().simulated().position().z()).isOne();
        course.reports.forEach(report -> outcomes.add(report.outcome()));
        course.assertEndsEqual();
      }
    }
    assertThat(outcomes).contains(Outcome.REPLAY, Outcome.RESET);
  }

  @Test
  void onlyAnErrorOverTheToleranceIsCorrected() {
    Motor<Glider, Stick> glide =
        (glider, stick, step) ->
            new Glider(glider.position().plus(new Vec3(stick.right() * step.dt(), 0, 0)));
    Game<Stick> game = Game.builder("glide", Stick.class).entity(Glider.class, () -> glide).build();
    GameServerBuilder<Stick> server =
        GameServer.builder(game).onJoin(player -> player.spawn(new Glider(Vec3.ZERO)));
    try (Match<Stick> match = Match.start(server, 1)) {
      GameClient<Stick> client =
          match.join(LinkCourse.ROUTE).hold(new Stick(0.3337f, 0, false, false)).game();
      match.runUntil(() -> match.world().tick() > 10_000, ofMinutes(3));
      ServerEntity<Glider> glider = match.world().entities(Glider.class).get(0);
      assertThat(glider.state().position().x()).isCloseTo(55.5f, within(1f));
      assertThat(client.stats().corrections()).isZero();

      glider.set(new Glider(glider.state().position().withZ(0.04f)));
      match.run(ofSeconds(2));
      assertThat(client.stats().corrections()).isZero();

      glider.set(new Glider(glider.state().position().withZ(0.06f)));
      match.run(ofSeconds(2));
      assertThat(client.stats().corrections()).isOne();
      assertThat(client.entities(Glider.class).get(0).simulated().position().z()).isEqualTo(0.06f);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {30, 60, 144})
  void aCorrectionFadesOnScreenAtItsHalfLifeAndIsWholeInTheSimulation(double framesPerSecond) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.client.frameRate(framesPerSecond).hold(LinkCourse.RIGHT);
      List<Shot> film = filmShove(course.settle(), 2);

      for (Shot shot : film) {
        double halfLives = (double) (shot.nanos() - film.get(0).nanos()) / 50e6;
        assertThat((double) shot.drawn().position().z())
            .isCloseTo(2 - 2 * Math.pow(0.5, halfLives), within(0.001));
        assertThat(shot.simulated().position().z()).isEqualTo(2);
      }
      assertThat(LinkCourse.speeds(film, shot -> shot.drawn().position().x()))
          .allSatisfy(speed -> assertThat(speed).isCloseTo(LinkCourse.SPEED, within(0.3)));
      assertThat(LinkCourse.last(film).drawn().position().z()).isEqualTo(2);
      assertThat(course.stats().corrections()).isOne();
    }
  }

  @Test
  void correctionsInQuickSuccessionAddUpWithoutAPop() {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.settle().client.frameRate(240);
      List<Shot> film = new ArrayList<>();
      for (int shove = 0; shove < 20; shove++) {
        course.runner().set(course.runner().state().shifted(0.2f));
        film.addAll(course.film(ofMillis(50)));
      }

      assertThat(LinkCourse.speeds(film, shot -> shot.drawn().position().z()))
          .anyMatch(speed -> speed > 3)
          .allSatisfy(speed -> assertThat(speed).isBetween(-0.001, 8.0));
    }
  }

  @ParameterizedTest
  @CsvSource({"120, 5.1", "4, 1"})
  void aLargeErrorOrAResetSnaps(int ring, float distance) {
    try (LinkCourse course =
        new LinkCourse(
            LinkCourse.server(60), client -> client.historyTicks(ring), LinkCourse.ROUTE, 1)) {
      assertThat(filmShove(course.settle(), distance))
          .allMatch(shot -> shot.drawn().position().z() == distance);
    }
  }

  @Test
  void withSmoothingSwitchedOffASmallErrorSnaps() {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.settle().client.game().draw(new Drawing(true, false, true));

      assertThat(filmShove(course, 1)).allMatch(shot -> shot.drawn().position().z() == 1);
    }
  }

  /** Returns the frames from the one in which the client learns of a shove. */
  private static List<Shot> filmShove(LinkCourse course, float distance) {
    course.runner().set(course.runner().state().shifted(distance));
    List<Shot> film =
        course.film(ofSeconds(1)).stream()
            .dropWhile(shot -> shot.simulated().position().z() == 0)
            .toList();
    assertThat(film).hasSizeGreaterThan(20);
    return film;
  }
}
