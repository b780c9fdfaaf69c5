package dev.netcode.testkit.timing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Link;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.timing.LinkCourse.Shot;
import dev.netcode.testkit.timing.LinkCourse.Stick;
import dev.netcode.transport.ConnectionState;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stalls, outages and changes of the link. */
class ClockRecoveryTest {
  private static final int LONGEST_CATCH_UP_TICKS = 16;

  @ParameterizedTest
  @ValueSource(ints = {100, 240, 260, 500, 1100, 3_000, 60_000})
  void controlIsBackWithinASecondOfAStallOfTheClientAndThenOfTheServer(int stallMillis) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.client.play(LinkCourse.weaving());
      course.settle().client.stall(ofMillis(stallMillis));
      course.film(ofMillis(stallMillis + 1));
      assertThat(course.reports).hasSizeLessThanOrEqualTo(LONGEST_CATCH_UP_TICKS);
      assertThat(course.reports.stream().mapToInt(TickReport::replayed).sum()).isLessThan(30);
      assertRecovers(course);

      course.client.play(LinkCourse.weaving());
      course.match.stallServer(ofMillis(stallMillis));
      course.film(ofMillis(stallMillis + 1));
      assertThat(course.taken).hasSizeLessThanOrEqualTo(LONGEST_CATCH_UP_TICKS);
      assertRecovers(course);
    }
  }

  @ParameterizedTest
  @CsvSource({"UP", "DOWN", "UP DOWN"})
  void controlIsBackWithinASecondOfAnOutage(String directions) {
    for (int outageMillis : new int[] {200, 600, 2_000, 9_000, 25_000}) {
      try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
        course.settle().client.play(LinkCourse.weaving());
        for (Direction direction : Direction.values()) {
          if (directions.contains(direction.name())) {
            course.client.link().cut(direction, ofMillis(outageMillis));
          }
        }
        course.match.run(ofMillis(outageMillis));
        assertRecovers(course);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 120, 180, 300, 1_000, 5_000})
  void theUsualDelaysAreBackWithinFiveSecondsOfASpellOfJitter(int jitterMillis) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.settle().client.play(LinkCourse.weaving());
      Link uneven = LinkCourse.ROUTE.up().withReordering(0.3, ofMillis(jitterMillis / 2));
      course.client.link().setRoute(Route.symmetric(uneven));
      course.match.run(ofSeconds(6));
      course.client.link().setRoute(LinkCourse.ROUTE);
      course.match.run(ofMillis(jitterMillis / 2));
      assertRecovers(course);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.3, 0.7})
  void theUsualDelaysAreBackWithinFiveSecondsOfASpellOfLoss(double loss) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course
          .settle()
          .client
          .play(LinkCourse.weaving())
          .link()
          .setRoute(LinkCourse.ROUTE.withLoss(loss));
      course.match.run(ofSeconds(10));
      course.client.link().setRoute(LinkCourse.ROUTE);
      assertRecovers(course);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 160, 400, 1_500})
  void theClocksSettleAfterTheDelayChangesForGood(int roundTripMillis) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.settle().client.link().setRoute(Route.roundTrip(ofMillis(roundTripMillis)));
      course.match.run(ofMillis(4_500 + 2L * roundTripMillis));
      long resets = course.stats().resets();

      course.assertUsualDelays();
      course.match.run(ofSeconds(3));
      assertThat(course.stats().resets()).isEqualTo(resets);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {160, 250, 400})
  void aRiseInTheDelayIsMetWithoutClearingTheHistory(int roundTripMillis) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.client.play(LinkCourse.weaving());
      course.settle().client.link().setRoute(Route.roundTrip(ofMillis(roundTripMillis)));
      course.match.run(ofSeconds(2));

      assertThat(course.stats().resets()).isZero();
      course.assertInControl();
    }
  }

  @ParameterizedTest
  @CsvSource({"120, 2500", "120, 6000", "16, 400", "16, 3000"})
  void underLagLongerThanTheRingThePlayerStillSteersAndThenRecovers(int ring, int lagMillis) {
    try (LinkCourse course =
        new LinkCourse(
            LinkCourse.server(60), client -> client.historyTicks(ring), LinkCourse.ROUTE, 1)) {
      course.settle().client.link().setRoute(Route.roundTrip(ofMillis(lagMillis)));
      course.match.run(ofMillis(3_000 + 3L * lagMillis));
      long missed = course.player().stats().inputsMissed();
      course.tap(new Stick(1, 0, true, false), LinkCourse.RIGHT);
      course.match.run(ofMillis(lagMillis + 200));
      List<Shot> film = course.film(ofSeconds(5));

      assertThat(course.player().stats().inputsMissed()).isEqualTo(missed);
      assertThat(course.runner().state().jumps()).isOne();
      assertThat(course.reports)
          .extracting(TickReport::outcome)
          .contains(Outcome.RESET)
          .doesNotContain(Outcome.REPLAY);
      assertThat(LinkCourse.last(film).drawn().position().x() - film.get(0).drawn().position().x())
          .isCloseTo(5 * LinkCourse.SPEED, within(0.5f));
      assertThat(LinkCourse.speeds(film, shot -> shot.drawn().position().x()))
          .allSatisfy(speed -> assertThat(speed).isGreaterThan(-0.01));

      // What is in flight is not overtaken, so the link is back once that has arrived.
      course.client.link().setRoute(LinkCourse.ROUTE);
      course.match.run(ofMillis(lagMillis / 2));
      assertRecovers(course);
    }
  }

  /** Checks for control after one second, and for the usual delays by the fifth. */
  private static void assertRecovers(LinkCourse course) {
    long startNanos = course.match.nowNanos();
    assertThat(course.film(ofSeconds(1))).extracting(Shot::viewTick).isSorted();
    course.assertInControl();
    course.match.run(ofMillis(4_500).minusNanos(course.match.nowNanos() - startNanos));
    course.assertUsualDelays();
    assertThat(course.client.game().state()).isEqualTo(ConnectionState.CONNECTED);
  }
}
