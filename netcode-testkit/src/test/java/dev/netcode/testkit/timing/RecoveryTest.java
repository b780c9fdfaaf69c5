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
import dev.netcode.testkit.timing.Stage.Shot;
import dev.netcode.testkit.timing.Stage.Stick;
import dev.netcode.transport.ConnectionState;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stalls, outages and changes of the link. */
class RecoveryTest {
  private static final int LONGEST_CATCH_UP_TICKS = 16;

  @ParameterizedTest
  @ValueSource(ints = {100, 240, 260, 500, 1100, 3_000, 60_000})
  void controlIsBackWithinASecondOfAStallOfTheClientAndThenOfTheServer(int stallMillis) {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.client.play(Stage.weaving());
      stage.settle().client.stall(ofMillis(stallMillis));
      stage.film(ofMillis(stallMillis + 1));
      assertThat(stage.reports).hasSizeLessThanOrEqualTo(LONGEST_CATCH_UP_TICKS);
      assertThat(stage.reports.stream().mapToInt(TickReport::replayed).sum()).isLessThan(30);
      assertRecovers(stage);

      stage.client.play(Stage.weaving());
      stage.match.stallServer(ofMillis(stallMillis));
      stage.film(ofMillis(stallMillis + 1));
      assertThat(stage.taken).hasSizeLessThanOrEqualTo(LONGEST_CATCH_UP_TICKS);
      assertRecovers(stage);
    }
  }

  @ParameterizedTest
  @CsvSource({"UP", "DOWN", "UP DOWN"})
  void controlIsBackWithinASecondOfAnOutage(String directions) {
    for (int outageMillis : new int[] {200, 600, 2_000, 9_000, 25_000}) {
      try (Stage stage = new Stage(Stage.ROUTE)) {
        stage.settle().client.play(Stage.weaving());
        for (Direction direction : Direction.values()) {
          if (directions.contains(direction.name())) {
            stage.client.link().cut(direction, ofMillis(outageMillis));
          }
        }
        stage.match.run(ofMillis(outageMillis));
        assertRecovers(stage);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 120, 180, 300, 1_000, 5_000})
  void theUsualDelaysAreBackWithinFiveSecondsOfASpellOfJitter(int jitterMillis) {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.settle().client.play(Stage.weaving());
      Link uneven = Stage.ROUTE.up().withReordering(0.3, ofMillis(jitterMillis / 2));
      stage.client.link().setRoute(Route.symmetric(uneven));
      stage.match.run(ofSeconds(6));
      stage.client.link().setRoute(Stage.ROUTE);
      stage.match.run(ofMillis(jitterMillis / 2));
      assertRecovers(stage);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.3, 0.7})
  void theUsualDelaysAreBackWithinFiveSecondsOfASpellOfLoss(double loss) {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.settle().client.play(Stage.weaving()).link().setRoute(Stage.ROUTE.withLoss(loss));
      stage.match.run(ofSeconds(10));
      stage.client.link().setRoute(Stage.ROUTE);
      assertRecovers(stage);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 160, 400, 1_500})
  void theClocksSettleAfterTheDelayChangesForGood(int roundTripMillis) {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.settle().client.link().setRoute(Route.roundTrip(ofMillis(roundTripMillis)));
      stage.match.run(ofMillis(4_500 + 2L * roundTripMillis));
      long resets = stage.stats().resets();

      stage.assertUsualDelays();
      stage.match.run(ofSeconds(3));
      assertThat(stage.stats().resets()).isEqualTo(resets);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {160, 250, 400})
  void aRiseInTheDelayIsMetWithoutClearingTheHistory(int roundTripMillis) {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.client.play(Stage.weaving());
      stage.settle().client.link().setRoute(Route.roundTrip(ofMillis(roundTripMillis)));
      stage.match.run(ofSeconds(2));

      assertThat(stage.stats().resets()).isZero();
      stage.assertInControl();
    }
  }

  @ParameterizedTest
  @CsvSource({"120, 2500", "120, 6000", "16, 400", "16, 3000"})
  void underLagLongerThanTheRingThePlayerStillSteersAndThenRecovers(int ring, int lagMillis) {
    try (Stage stage =
        new Stage(Stage.server(60), client -> client.historyTicks(ring), Stage.ROUTE, 1)) {
      stage.settle().client.link().setRoute(Route.roundTrip(ofMillis(lagMillis)));
      stage.match.run(ofMillis(3_000 + 3L * lagMillis));
      long missed = stage.player().stats().inputsMissed();
      stage.tap(new Stick(1, 0, true, false), Stage.RIGHT);
      stage.match.run(ofMillis(lagMillis + 200));
      List<Shot> film = stage.film(ofSeconds(5));

      assertThat(stage.player().stats().inputsMissed()).isEqualTo(missed);
      assertThat(stage.runner().state().jumps()).isOne();
      assertThat(stage.reports)
          .extracting(TickReport::outcome)
          .contains(Outcome.RESET)
          .doesNotContain(Outcome.REPLAY);
      assertThat(Stage.last(film).drawn().position().x() - film.get(0).drawn().position().x())
          .isCloseTo(5 * Stage.SPEED, within(0.5f));
      assertThat(Stage.speeds(film, shot -> shot.drawn().position().x()))
          .allSatisfy(speed -> assertThat(speed).isGreaterThan(-0.01));

      // What is in flight is not overtaken, so the link is back once that has arrived.
      stage.client.link().setRoute(Stage.ROUTE);
      stage.match.run(ofMillis(lagMillis / 2));
      assertRecovers(stage);
    }
  }

  /** Checks for control after one second, and for the usual delays by the fifth. */
  private static void assertRecovers(Stage stage) {
    long startNanos = stage.match.nowNanos();
    assertThat(stage.film(ofSeconds(1))).extracting(Shot::viewTick).isSorted();
    stage.assertInControl();
    stage.match.run(ofMillis(4_500).minusNanos(stage.match.nowNanos() - startNanos));
    stage.assertUsualDelays();
    assertThat(stage.client.game().state()).isEqualTo(ConnectionState.CONNECTED);
  }
}
