package dev.netcode.testkit.timing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.ClientStats;
import dev.netcode.server.PlayerStats;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each figure against what the network or the server saw. */
class ClientStatsTest {
  @ParameterizedTest
  @CsvSource({"0, 240", "40, 240", "150, 60", "600, 20"})
  void theDelaysAreThoseOfASteadyLink(int roundTripMillis, int framesPerSecond) {
    try (Stage stage = new Stage(Route.roundTrip(ofMillis(roundTripMillis)))) {
      stage.client.frameRate(framesPerSecond);
      PlayerStats before = stage.settle().settle().player().stats();
      stage.match.run(ofSeconds(2));
      PlayerStats after = stage.player().stats();
      double waitMillis = (after.inputWaitMillis() - before.inputWaitMillis()) / 120;
      double frameMillis = 1000.0 / framesPerSecond;
      ClientStats stats = stage.stats();

      assertThat(stats.roundTripMillis()).isCloseTo(roundTripMillis, within(1.0));
      assertThat(stats.jitterMillis()).isLessThan(1);
      assertThat(stats.loss()).isZero();
      // An input leaves up to a frame after its tick falls due.
      assertThat(stats.leadMillis()).isBetween(waitMillis - 1, waitMillis + frameMillis + 1);
      assertThat(stats.viewDelayMillis()).isCloseTo(stage.viewDelayMillis(), within(0.5));
      assertThat(stats.extrapolating()).isFalse();
    }
  }

  @Test
  void jitterAndLossAreThoseOfTheDownlink() {
    Route route = Stage.ROUTE.withDown(link -> link.withJitter(ofMillis(12)).withLoss(0.1));
    try (Stage stage = new Stage(route)) {
      List<ClientStats> samples = new ArrayList<>();
      stage.settle();
      for (int second = 0; second < 60; second++) {
        stage.match.run(ofSeconds(1));
        samples.add(stage.stats());
      }

      // Two draws from a range of 24 ms differ by a third of it on average.
      assertThat(mean(samples, ClientStats::jitterMillis)).isCloseTo(8, within(1.0));
      assertThat(mean(samples, ClientStats::loss)).isCloseTo(0.1, within(0.02));
      assertThat(mean(samples, ClientStats::roundTripMillis)).isCloseTo(100, within(2.0));
    }
  }

  @Test
  void theViewDelayIncludesAStandstill() {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.settle().client.link().cut(ofSeconds(2));
      stage.match.run(ofSeconds(1));

      assertThat(stage.viewDelayMillis())
          .isGreaterThan(800)
          .isCloseTo(stage.stats().viewDelayMillis(), within(0.5));
    }
  }

  @Test
  void theCountsAgreeWithTheServerTheNetworkAndTheReports() {
    try (Stage stage = new Stage(Route.PERFECT)) {
      stage.client.play(Stage.weaving());
      stage.settle().client.link().cut(Direction.UP, ofMillis(200));
      stage.film(ofSeconds(2));
      long replays = stage.reports.stream().filter(report -> report.replayed() > 0).count();
      assertThat(stage.stats().corrections()).isBetween(replays, replays + 2).isPositive();
      assertThat(stage.stats().resets()).isZero();

      stage.client.stall(ofSeconds(1));
      stage.match.run(ofSeconds(3));
      stage.nextFrame();
      ClientStats stats = stage.stats();

      assertThat(stats.resets()).isPositive();
      assertThat(stats.lateInputs()).isEqualTo(stage.player().stats().inputsMissed()).isPositive();
      assertThat(stats.bytesSent()).isEqualTo(stage.client.link().traffic(Direction.UP).bytes());
      assertThat(stats.bytesReceived())
          .isEqualTo(stage.client.link().traffic(Direction.DOWN).bytes());
    }
  }

  @ParameterizedTest
  @CsvSource({"500", "5000"})
  void lateInputsAreHeardOfEvenIfTheDownlinkWasOutForLonger(int extraMillis) {
    try (Stage stage = new Stage(Stage.ROUTE)) {
      stage.settle().client.link().cut(Direction.UP, ofMillis(300));
      stage.client.link().cut(Direction.DOWN, ofMillis(300 + extraMillis));
      stage.match.run(ofMillis(1_500 + extraMillis));

      assertThat(stage.stats().lateInputs())
          .isEqualTo(stage.player().stats().inputsMissed())
          .isPositive();
    }
  }

  private static double mean(List<ClientStats> samples, ToDoubleFunction<ClientStats> figure) {
    return samples.stream().mapToDouble(figure).average().orElseThrow();
  }
}
