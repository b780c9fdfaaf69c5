package dev.netcode.acks;

import static dev.netcode.acks.SimulatedPath.MILLI;
import static dev.netcode.acks.SimulatedPath.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.acks.BottleneckModel.Outcome;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SendBudgetTest {
  private static final int NARROW_BYTES_PER_SECOND = 32_000;

  static Stream<BottleneckModel> links() {
    return Stream.of(20, 30, 60, 128)
        .flatMap(
            hertz ->
                Stream.of(20, 100)
                    .map(millis -> new BottleneckModel(hertz + millis, hertz, millis)));
  }

  @ParameterizedTest
  @MethodSource("links")
  void fillsANarrowLinkWithoutFillingItsDeepQueue(BottleneckModel link) {
    link.down.bytesPerSecond = NARROW_BYTES_PER_SECOND;
    link.run(4);
    assertWellUsed(link.run(60));
  }

  @ParameterizedTest
  @MethodSource("links")
  void followsCapacityDownAndUpAgain(BottleneckModel link) {
    link.run(5);
    link.down.bytesPerSecond = NARROW_BYTES_PER_SECOND;
    assertThat(link.run(6).maxQueueMillis()).isLessThan(4_000);
    assertWellUsed(link.run(20));
    link.down.bytesPerSecond = 10_000_000;
    link.run(7);
    assertThat(link.run(3).bytesPerSecond()).isBetween(240_000L, 260_000L);
  }

  @Test
  void backsOffOnLossWhenTheQueueIsTooShallowToShow() {
    for (int hertz : List.of(60, 128)) {
      BottleneckModel link = new BottleneckModel(1, hertz, 100);
      link.down.bytesPerSecond = NARROW_BYTES_PER_SECOND;
      link.down.maxQueueNanos = 15 * MILLI;
      link.run(4);
      Outcome outcome = link.run(30);
      assertWellUsed(outcome);
      assertThat(outcome.overflowShare()).isLessThan(0.2);
    }
  }

  @ParameterizedTest
  @MethodSource("links")
  void randomLossAndJitterDoNotStarveIt(BottleneckModel link) {
    for (SimulatedPath wire : List.of(link.down, link.up)) {
      wire.loss = 0.1;
      wire.delayNanos += 20 * MILLI;
      wire.jitterNanos = 30 * MILLI;
    }
    link.run(2);
    assertThat(link.run(60).bytesPerSecond()).isGreaterThan(170_000);
  }

  @ParameterizedTest
  @MethodSource("links")
  void aLightSenderKeepsItsBudgetThroughLagAndAnOutage(BottleneckModel link) {
    link.wantedBytesPerSecond = 20_000;
    int before = link.run(3).leastBudget();
    link.down.delayNanos += 400 * MILLI;
    assertThat(link.run(10).leastBudget()).isEqualTo(before);
    link.down.loss = 1;
    link.run(1);
    link.down.loss = 0;
    assertThat(link.run(5).leastBudget()).isEqualTo(before);
  }

  @ParameterizedTest
  @MethodSource("links")
  void aLightSenderThatOverloadsTheLinkIsSlowedAllTheSame(BottleneckModel link) {
    link.run(3);
    link.wantedBytesPerSecond = 38_000;
    link.down.bytesPerSecond = NARROW_BYTES_PER_SECOND;
    link.run(5);
    assertWellUsed(link.run(30));
  }

  @ParameterizedTest
  @MethodSource("links")
  void relearnsALastingRiseOfTheBaseDelay(BottleneckModel link) {
    link.run(3);
    link.down.delayNanos += 200 * MILLI;
    link.run(5);
    assertThat(link.run(5).bytesPerSecond()).isGreaterThan(230_000);
  }

  @ParameterizedTest
  @MethodSource("links")
  void tricklesThroughAMinuteOfSilenceAndThenRecovers(BottleneckModel link) {
    link.run(3);
    link.down.loss = 1;
    assertThat(link.run(60).bytesPerSecond()).isLessThan(20_000);
    link.down.loss = 0;
    assertThat(link.run(1).bytesPerSecond()).isGreaterThan(50_000);
  }

  @ParameterizedTest
  @MethodSource("links")
  void givesAJoinerAWorldInTheFirstSecond(BottleneckModel link) {
    link.down.loss = 0.05;
    link.up.loss = 0.05;
    assertThat(link.run(1).bytesPerSecond()).isGreaterThan(60_000);
  }

  @Test
  void boundsSavingsAndDebt() {
    SendBudget budget = new SendBudget(40_000);
    budget.available(-SECOND);
    assertThat(budget.available(3_600 * SECOND)).isBetween(1_999, 2_000);
    budget.spend(1_000_000);
    assertThat(budget.available(3_600 * SECOND)).isNegative();
    assertThat(budget.available(3_600 * SECOND + 60 * MILLI)).isPositive();
  }

  @Test
  void theSmallestBudgetStillSavesUpForAFullDatagram() {
    SendBudget budget = new SendBudget(1_000);
    budget.spend(budget.available(0));
    assertThat(budget.available(2 * SECOND)).isGreaterThan(1_228);
    assertThat(budget.bytesPerSecond()).isEqualTo(1_000);
  }

  private static void assertWellUsed(Outcome outcome) {
    assertThat(outcome.bytesPerSecond()).isGreaterThan(NARROW_BYTES_PER_SECOND * 85 / 100);
    assertThat(outcome.meanQueueMillis()).isLessThan(50);
    assertThat(outcome.maxQueueMillis()).isLessThan(150);
  }
}
