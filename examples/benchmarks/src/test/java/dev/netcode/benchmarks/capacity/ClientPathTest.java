package dev.netcode.benchmarks.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClientPathTest {
  private static final int SENT = 5_000;

  @Test
  void mixedPathsHaveTheStatedDelayJitterAndLoss() {
    List<LongSummaryStatistics> clients =
        IntStream.range(0, 64).mapToObj(number -> delays(ClientPath.mixed(number))).toList();

    LongSummaryStatistics roundTripMillis =
        clients.stream().mapToLong(delays -> 2 * delays.getMin() / 1_000_000).summaryStatistics();
    assertThat(roundTripMillis.getMin()).isEqualTo(20);
    assertThat(roundTripMillis.getAverage()).isBetween(95.0, 105.0);
    assertThat(roundTripMillis.getMax()).isBetween(175L, 180L);
    assertThat(clients.stream().mapToLong(d -> d.getMax() - d.getMin()).max().orElseThrow())
        .isBetween(6_500_000L, 7_000_000L);
    double[] lossShares = {0, 0.002, 0.01, 0.03};
    for (int quarter = 0; quarter < 4; quarter++) {
      long lost = 0;
      for (int number = quarter; number < 64; number += 4) {
        lost += SENT - clients.get(number).getCount();
      }
      assertThat(lost / (16.0 * SENT))
          .isCloseTo(lossShares[quarter], within(lossShares[quarter] / 4));
    }
  }

  @Test
  void aDatagramIsHeldUntilItsDelayHasPassed() {
    InFlight inFlight = new InFlight();
    LongSummaryStatistics arrivals = new LongSummaryStatistics();
    inFlight.add(ClientPath.mixed(0), 5, arrivals);
    inFlight.deliverUntil(10_000_004);
    assertThat(arrivals.getCount()).isZero();
    inFlight.deliverUntil(10_000_005);
    assertThat(arrivals.getMax()).isEqualTo(10_000_005);
  }

  private static LongSummaryStatistics delays(ClientPath path) {
    InFlight inFlight = new InFlight();
    LongSummaryStatistics arrivals = new LongSummaryStatistics();
    for (int sent = 0; sent < SENT; sent++) {
      inFlight.add(path, 0, arrivals);
    }
    inFlight.deliverUntil(1_000_000_000);
    return arrivals;
  }
}
