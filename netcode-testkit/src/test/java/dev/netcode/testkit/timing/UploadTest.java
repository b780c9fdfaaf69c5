package dev.netcode.testkit.timing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.timing.Upload.Figures;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An uplink whose delay steps or climbs. */
class UploadTest {
  private static final int HISTORY_TICKS = 120;
  private static final double USUAL_WAIT_MILLIS = 20;

  @ParameterizedTest
  @CsvSource({
    "120, 1, 15",
    "120, 2.5, 15",
    "120, 5, 15",
    "300, 5, 130",
    "600, 5, 240",
    "1000, 5, 400"
  })
  void stepsEitherWayResetNothing(int millis, double spellSeconds, int mostCorrections) {
    Figures figures = minuteOf(LinkCourse.ROUTE, Upload.steps(millis, spellSeconds));

    assertThat(figures.resets()).isZero();
    assertThat(figures.corrections()).isLessThanOrEqualTo(mostCorrections);
  }

  @ParameterizedTest
  @CsvSource({"2, 0", "5, 0", "5, 5", "10, 0"})
  void aClimbIsFollowedAndItsDropResetsNothing(double climbSeconds, double restSeconds) {
    DoubleUnaryOperator climbs = Upload.climbs(climbSeconds, restSeconds);
    Figures steady = minuteOf(LinkCourse.ROUTE, climbs);
    Figures uneven = minuteOf(Route.WIFI, climbs);

    assertThat(steady.resets() + uneven.resets()).isZero();
    assertThat(steady.corrections()).isLessThan(10);
    assertThat(steady.stride()).isLessThan(0.3);
    assertThat(uneven.corrections()).isLessThan(22);
  }

  @Test
  void aStepIsRememberedOnlyOnceItRecursAndThenForgotten() {
    try (Upload upload = new Upload(LinkCourse.ROUTE, HISTORY_TICKS, 1)) {
      DoubleUnaryOperator steps = Upload.steps(120, 5);
      upload.play(ofSeconds(10), steps);
      assertThat(idleWaitMillis(upload)).isLessThan(USUAL_WAIT_MILLIS);

      upload.play(ofSeconds(10), steps);
      assertThat(upload.play(ofSeconds(30), steps).lateInputs()).isZero();

      upload.play(ofSeconds(17), seconds -> 0);
      assertThat(idleWaitMillis(upload)).isLessThan(USUAL_WAIT_MILLIS);
    }
  }

  @Test
  void aDropFromBeyondTheHistoryIsTakenAtOnce() {
    try (Upload upload = new Upload(LinkCourse.ROUTE, 30, 1)) {
      upload.play(ofSeconds(5), seconds -> 900);
      // What is in flight takes a second to arrive.
      upload.play(ofMillis(1_200), seconds -> 0);

      assertThat(idleWaitMillis(upload)).isLessThan(USUAL_WAIT_MILLIS);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 700, 1_500, 4_000})
  void aStallOfTheServerOnALossyLinkIsNotTakenForAFasterUplink(int stallMillis) {
    for (int seed = 0; seed < 8; seed++) {
      try (Upload upload = new Upload(Route.LTE.withLoss(0.1), HISTORY_TICKS, seed)) {
        upload.match.stallServer(ofMillis(stallMillis));
        upload.match.run(ofMillis(stallMillis + 400));

        assertThat(upload.client.game().tick() - upload.match.world().tick()).isBetween(0L, 12L);
      }
    }
  }

  private static double idleWaitMillis(Upload upload) {
    return upload.play(ofMillis(500), seconds -> 0).waitMillis();
  }

  private static Figures minuteOf(Route route, DoubleUnaryOperator addedMillis) {
    try (Upload upload = new Upload(route, HISTORY_TICKS, 0)) {
      return upload.play(ofMinutes(1), addedMillis);
    }
  }
}
