package dev.netcode.testkit.network;

import static dev.netcode.testkit.network.Link.PERFECT;
import static dev.netcode.testkit.network.LinkModel.LOST;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LinkModelTest {
  private static final long MS = 1_000_000;
  private static final int COUNT = 50_000;

  @Test
  void jitterSpreadsEvenlyAroundTheLatency() {
    long[] arrivals = arrivals(PERFECT.withLatency(ofMillis(50)).withJitter(ofMillis(10)), 100);
    LongSummaryStatistics delays =
        IntStream.range(0, COUNT).mapToLong(i -> arrivals[i] - 100 * MS * i).summaryStatistics();
    assertThat(delays.getMin()).isBetween(40 * MS, 41 * MS);
    assertThat(delays.getMax()).isBetween(59 * MS, 60 * MS);
    assertThat(delays.getAverage() / MS).isCloseTo(50, within(0.2));
  }

  @Test
  void jitterAloneNeverReorders() {
    assertThat(arrivals(PERFECT.withJitter(ofMillis(40)), 1)).isSorted();
  }

  @Test
  void reorderingHoldsBackItsShare() {
    long[] arrivals = arrivals(PERFECT.withReordering(0.05), 33);
    double overtaken = IntStream.range(1, COUNT).filter(i -> arrivals[i - 1] > arrivals[i]).count();
    assertThat(overtaken / COUNT).isCloseTo(0.05 * 0.95, within(0.004));
  }

  @Test
  void lossHasItsShareAndItsRunLength() {
    assertLoss(PERFECT.withLoss(0.1), 0.1, 1 / 0.9);
    assertLoss(PERFECT.withBurstLoss(0.2, 5), 0.2, 5);
  }

  @Test
  void faultsAreIndependentOfEachOther() {
    long[] arrivals = arrivals(PERFECT.withLoss(0.5).withReordering(0.5), 100);
    double held = IntStream.range(0, COUNT).filter(i -> arrivals[i] > 100 * MS * i).count();
    assertThat(held / COUNT).isCloseTo(0.25, within(0.01));
  }

  @Test
  void changingOneFaultLeavesTheOthersChoices() {
    Link base =
        PERFECT.withLatency(ofMillis(30)).withJitter(ofMillis(5)).withReordering(0.1).withLoss(0.1);
    long[] before = arrivals(base, 20);
    long[] after = arrivals(base.withBurstLoss(0.1, 3).withDuplication(0.5), 20);
    assertThat(after).isNotEqualTo(before);
    assertThat(IntStream.range(0, COUNT).filter(i -> after[i] != LOST && after[i] != before[i]))
        .isEmpty();
  }

  @Test
  void eachSeedClientAndDirectionHasItsOwnStream() {
    assertThat(losses(1, 0, Direction.UP))
        .isEqualTo(losses(1, 0, Direction.UP))
        .isNotEqualTo(losses(1, 0, Direction.DOWN))
        .isNotEqualTo(losses(1, 1, Direction.UP))
        .isNotEqualTo(losses(2, 0, Direction.UP));
  }

  @Test
  void outagesAndTheSizeLimitHaveExactEdges() {
    LinkModel model = model(PERFECT.withOutage(ofMillis(10), ofMillis(5)).withLargestDatagram(124));
    assertThat(model.send(0, 101, false)).isEqualTo(LOST);
    assertThat(sendAt(model, 100, 9, 10, 14, 15)).containsExactly(9 * MS, LOST, LOST, 15 * MS);
  }

  @Test
  void bandwidthCountsHeadersAndDropsWhatTheQueueCannotHold() {
    LinkModel model = model(PERFECT.withBandwidth(8_000_000, 3_000));
    assertThat(sendAt(model, 948, 0, 0, 0, 0, 1, 10))
        .containsExactly(MS, 2 * MS, 3 * MS, LOST, 4 * MS, 11 * MS);
    assertThat(model.traffic()).isEqualTo(new Traffic(6, 6 * 948, 6_000, 1));
  }

  @Test
  void capacitySlotsAreSharedSpannedWastedAndLooped() {
    CapacityTrace trace = new CapacityTrace("test", new long[] {2 * MS, 5 * MS, 10 * MS});
    assertThat(sendAt(model(PERFECT.withCapacityTrace(trace)), 948, 0, 0, 0, 0, 11, 20, 21))
        .containsExactly(2 * MS, 5 * MS, 5 * MS, 10 * MS, 12 * MS, 20 * MS, 22 * MS);
  }

  @Test
  void aDatagramTakesTheSampleInForceAndTheTraceLoops() {
    DelayTrace trace =
        new DelayTrace(
            "test",
            new long[] {0, 10 * MS, 20 * MS},
            new long[] {40 * MS, DelayTrace.LOST, 2 * MS});
    assertThat(sendAt(model(PERFECT.withDelayTrace(trace)), 1, 9, 10, 20, 29, 30))
        .containsExactly(49 * MS, LOST, 22 * MS, 31 * MS, 70 * MS);
    assertThat(sendAt(model(Route.roundTrip(trace).down()), 1, 0, 10))
        .containsExactly(20 * MS, LOST);
  }

  private static void assertLoss(Link link, double share, double runLength) {
    long[] arrivals = arrivals(link, 1);
    double lost = Arrays.stream(arrivals).filter(arrival -> arrival == LOST).count();
    long runs =
        IntStream.range(1, COUNT)
            .filter(i -> arrivals[i] == LOST && arrivals[i - 1] != LOST)
            .count();
    assertThat(lost / COUNT).isCloseTo(share, within(share * 0.07));
    assertThat(lost / runs).isCloseTo(runLength, within(runLength * 0.07));
  }

  private static long[] losses(long seed, int client, Direction direction) {
    LinkModel model = new LinkModel(seed, client, direction, Route.PERFECT.withLoss(0.5), 0);
    return sendAt(model, 1, new long[100]);
  }

  private static long[] arrivals(Link link, long gapMillis) {
    return sendAt(model(link), 100, LongStream.range(0, COUNT).map(i -> i * gapMillis).toArray());
  }

  private static long[] sendAt(LinkModel model, int length, long... millis) {
    return Arrays.stream(millis).map(time -> model.send(time * MS, length, false)).toArray();
  }

  private static LinkModel model(Link link) {
    return new LinkModel(1, 0, Direction.UP, Route.symmetric(link), 24);
  }
}
