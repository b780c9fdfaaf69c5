package dev.netcode.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class DelayTrendTest {
  private static final double INTERVAL_SECONDS = 1.0 / 30;

  private final DelayTrend trend = new DelayTrend();
  private int samples;

  @Test
  void aStepShowsInThreeSamplesAndIsNoClimb() {
    for (int index = 0; index < 60; index++) {
      add(index < 30 ? 0.05 : 0.17);
      if (index >= 2) {
        assertThat(trend.level()).isEqualTo(index < 32 ? 0.05 : 0.17);
      }
      assertThat(trend.slope()).isZero();
    }
  }

  @Test
  void aSpikeThatDrainsIsNeitherAStepNorAClimb() {
    for (int index = 0; index < 30; index++) {
      add(0.05);
    }
    for (int left = 15; left >= 0; left--) {
      add(0.05 + 0.02 * left);
      assertThat(trend.level()).isLessThanOrEqualTo(0.05);
      assertThat(trend.slope()).isZero();
    }
  }

  @Test
  void aClimbShowsThroughStrayPackets() {
    for (int index = 0; index < 90; index++) {
      add(0.06 * index * INTERVAL_SECONDS + (index % 5 == 4 ? 0.04 : 0));
      if (index >= 8) {
        assertThat(trend.slope()).isCloseTo(0.06, within(1e-9));
      }
    }
  }

  private void add(double delay) {
    trend.add(delay, samples++ * INTERVAL_SECONDS);
  }
}
