package dev.netcode.acks;

import static dev.netcode.acks.SimulatedPath.MILLI;
import static dev.netcode.acks.SimulatedPath.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.acks.BottleneckModel.Outcome;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How soon the budget grows once a link allows it, and what asking costs a link that does not. */
class CongestionRecoveryTest {
  private static final int NARROW_BYTES_PER_SECOND = 32_000;

  static Stream<Arguments> links() {
    return Stream.of(20, 30, 60, 128)
        .flatMap(hertz -> Stream.of(20, 100, 300).map(millis -> Arguments.of(hertz, millis)));
  }

  @ParameterizedTest
  @MethodSource("links")
  void isBackTwoSecondsAfterABottleneck(int hertz, int roundTripMillis) {
    assertRecovers(hertz, roundTripMillis, wire -> wire.bytesPerSecond = NARROW_BYTES_PER_SECOND);
  }

  @ParameterizedTest
  @MethodSource("links")
  void isBackTwoSecondsAfterOtherTrafficHasFilledAQueue(int hertz, int roundTripMillis) {
    assertRecovers(hertz, roundTripMillis, wire -> wire.delayNanos += 300 * MILLI);
  }

  @ParameterizedTest
  @MethodSource("links")
  void isBackTwoSecondsAfterHeavyLoss(int hertz, int roundTripMillis) {
    assertRecovers(hertz, roundTripMillis, wire -> wire.loss = 0.3);
    assertRecovers(hertz, roundTripMillis, wire -> wire.loss = 0.6);
  }

  @ParameterizedTest
  @MethodSource("links")
  void meetsASuddenDemandWithinASecond(int hertz, int roundTripMillis) {
    BottleneckModel link = new BottleneckModel(1, hertz, roundTripMillis);
    link.budget = new SendBudget(2_000_000);
    link.wantedBytesPerSecond = 5_000;
    link.run(3);
    link.wantedBytesPerSecond = 1_400_000;
    link.run(roundTripMillis > 100 ? 0.9 : 0.6);
    assertThat(link.run(0.2).bytesPerSecond()).isGreaterThan(1_350_000);
  }

  @ParameterizedTest
  @MethodSource("links")
  void aShaperThatLetsProbesThroughIsNotFloodedAgainAndAgain(int hertz, int roundTripMillis) {
    Outcome outcome = shaped(hertz, roundTripMillis, 10 * SECOND);
    assertThat(outcome.meanQueueMillis()).isLessThan(30);
    assertThat(outcome.bytesPerSecond()).isGreaterThan(NARROW_BYTES_PER_SECOND * 85 / 100);
  }

  @ParameterizedTest
  @MethodSource("links")
  void norIsOneThatDropsWhatItCannotPass(int hertz, int roundTripMillis) {
    assertThat(shaped(hertz, roundTripMillis, 0).overflowShare()).isLessThan(0.25);
  }

  @ParameterizedTest
  @CsvSource({"10, 65", "20, 65", "20, 80", "30, 45"})
  void isBackWhenThePathHasGrownByLessThanASlowLinksQueue(int hertz, int growthMillis) {
    BottleneckModel link = new BottleneckModel(1, hertz, 10);
    link.wantedBytesPerSecond = 30_000;
    link.run(4);
    link.down.bytesPerSecond = 6_000;
    link.run(3);
    link.down.bytesPerSecond = 10_000_000;
    link.up.delayNanos += growthMillis * MILLI;
    link.up.jitterNanos = 15 * MILLI;
    link.down.jitterNanos = 15 * MILLI;
    link.run((double) link.queueNanos() / SECOND + 8);

    assertThat(link.run(1).bytesPerSecond()).isGreaterThan(28_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 20})
  void aProbeJustAfterARepaymentDoesNotTakeANarrowLinkForWide(int burstMillis) {
    BottleneckModel link = new BottleneckModel(1, 10, 20);
    link.down.bytesPerSecond = NARROW_BYTES_PER_SECOND;
    link.down.burstNanos = burstMillis * MILLI;
    link.down.maxQueueNanos = SECOND;
    link.run(2);

    for (int snapshot = 0; snapshot < 200; snapshot++) {
      assertThat(link.run(0.1).leastBudget()).isLessThan(2 * NARROW_BYTES_PER_SECOND);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {18, 19})
  void aRiseInDelayThatIsTooSmallForAQueueCostsNothing(int growthMillis) {
    BottleneckModel link = new BottleneckModel(1, 60, 20);
    link.budget = new SendBudget(32_000);
    link.wantedBytesPerSecond = 4_000;
    link.run(3);
    link.up.delayNanos += growthMillis * MILLI;
    link.run(1);
    link.wantedBytesPerSecond = 30_000;
    link.run(0.2);
    link.wantedBytesPerSecond = 6_000;
    link.run(2);

    assertThat(link.run(3).leastBudget()).isEqualTo(32_000);
  }

  private static Outcome shaped(int hertz, int roundTripMillis, long maxQueueNanos) {
    BottleneckModel link = new BottleneckModel(hertz + roundTripMillis, hertz, roundTripMillis);
    link.down.bytesPerSecond = NARROW_BYTES_PER_SECOND;
    link.down.burstNanos = 150 * MILLI;
    link.down.maxQueueNanos = maxQueueNanos;
    link.run(30);
    return link.run(60);
  }

  private static void assertRecovers(
      int hertz, int roundTripMillis, Consumer<SimulatedPath> congest) {
    for (int wanted : List.of(25_000, 250_000)) {
      for (double spellSeconds : List.of(0.3, 1.0, 5.0, 20.3)) {
        BottleneckModel link = new BottleneckModel(hertz + roundTripMillis, hertz, roundTripMillis);
        link.wantedBytesPerSecond = wanted;
        link.down.maxQueueNanos = SECOND;
        link.run(4);
        int before = link.budget.bytesPerSecond();
        congest.accept(link.down);
        link.run(spellSeconds);
        link.down.bytesPerSecond = 10_000_000;
        link.down.delayNanos = link.up.delayNanos;
        link.down.loss = 0;
        // What is already queued leaves at the old rate, so the congestion lasts until it has left.
        link.run((double) link.queueNanos() / SECOND + 2);

        Outcome after = link.run(3);
        String label = "wanting %d after %s s".formatted(wanted, spellSeconds);
        assertThat(after.leastBudget()).as(label).isGreaterThan(before * 9 / 10);
        assertThat(after.bytesPerSecond()).as(label).isGreaterThan(wanted * 95L / 100);
      }
    }
  }
}
