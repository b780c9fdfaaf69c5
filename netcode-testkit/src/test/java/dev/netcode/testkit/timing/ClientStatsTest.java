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
    try (LinkCourse course = new LinkCourse(Route.roundTrip(ofMillis(roundTripMillis)))) {
      course.client.frameRate(framesPerSecond);
      PlayerStats before = course.settle().settle().player().stats();
      course.match.run(ofSeconds(2));
      PlayerStats after = course.player().stats();
      double waitMillis = (after.inputWaitMillis() - before.inputWaitMillis()) / 120;
      double frameMillis = 1000.0 / framesPerSecond;
      ClientStats stats = course.stats();

      assertThat(stats.roundTripMillis()).isCloseTo(roundTripMillis, within(1.0));
      assertThat(stats.jitterMillis()).isLessThan(1);
      assertThat(stats.loss()).isZero();
      // An input leaves up to a frame after its tick falls due.
      assertThat(stats.leadMillis()).isBetween(waitMillis - 1, waitMillis + frameMillis + 1);
      assertThat(stats.viewDelayMillis()).isCloseTo(course.viewDelayMillis(), within(0.5));
      assertThat(stats.extrapolating()).isFalse();
    }
  }

  @Test
  void jitterAndLossAreThoseOfTheDownlink() {
    Route route = LinkCourse.ROUTE.withDown(link -> link.withJitter(ofMillis(12)).withLoss(0.1));
    try (LinkCourse course = new LinkCourse(route)) {
      List<ClientStats> samples = new ArrayList<>();
      course.settle();
      for (int second = 0; second < 60; second++) {
        course.match.run(ofSeconds(1));
        samples.add(course.stats());
      }

      // Two draws from a range of 24 ms differ by a third of it on average.
      assertThat(mean(samples, ClientStats::jitterMillis)).isCloseTo(8, within(1.0));
      assertThat(mean(samples, ClientStats::loss)).isCloseTo(0.1, within(0.02));
      assertThat(mean(samples, ClientStats::roundTripMillis)).isCloseTo(100, within(2.0));
    }
  }

  @Test
  void theViewDelayIncludesAStandstill() {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.settle().client.link().cut(ofSeconds(2));
      course.match.run(ofSeconds(1));

      assertThat(course.viewDelayMillis())
          .isGreaterThan(800)
          .isCloseTo(course.stats().viewDelayMillis(), within(0.5));
    }
  }

  @Test
  void theCountsAgreeWithTheServerTheNetworkAndTheReports() {
    try (LinkCourse course = new LinkCourse(Route.PERFECT)) {
      course.client.play(LinkCourse.weaving());
      course.settle().client.link().cut(Direction.UP, ofMillis(200));
      course.film(ofSeconds(2));
      long replays = course.reports.stream().filter(report -> report.replayed() > 0).count();
      assertThat(course.stats().corrections()).isBetween(replays, replays + 2).isPositive();
      assertThat(course.stats().resets()).isZero();

      course.client.stall(ofSeconds(1));
      course.match.run(ofSeconds(3));
      course.nextFrame();
      ClientStats stats = course.stats();

      assertThat(stats.resets()).isPositive();
      assertThat(stats.lateInputs()).isEqualTo(course.player().stats().inputsMissed()).isPositive();
      assertThat(stats.bytesSent()).isEqualTo(course.client.link().traffic(Direction.UP).bytes());
      assertThat(stats.bytesReceived())
          .isEqualTo(course.client.link().traffic(Direction.DOWN).bytes());
    }
  }

  @ParameterizedTest
  @CsvSource({"500", "5000"})
  void lateInputsAreHeardOfEvenIfTheDownlinkWasOutForLonger(int extraMillis) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.settle().client.link().cut(Direction.UP, ofMillis(300));
      course.client.link().cut(Direction.DOWN, ofMillis(300 + extraMillis));
      course.match.run(ofMillis(1_500 + extraMillis));

      assertThat(course.stats().lateInputs())
          .isEqualTo(course.player().stats().inputsMissed())
          .isPositive();
    }
  }

  private static double mean(List<ClientStats> samples, ToDoubleFunction<ClientStats> figure) {
    return samples.stream().mapToDouble(figure).average().orElseThrow();
  }
}
