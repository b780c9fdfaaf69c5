package dev.netcode.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewClockTest {
  private static final long TICK_NANOS = 10_000_000;

  @Test
  void standsStillAtTheLimitOfExtrapolation() {
    ViewClock clock = new ViewClock(100, 2);
    clock.snapshot(1000, 0);
    clock.advance(0);
    assertThat(clock.isExtrapolating()).isFalse();
    clock.advance(500 * TICK_NANOS);
    assertThat(clock.isExtrapolating()).isTrue();
    assertThat(clock.tick()).isEqualTo(1000 + ViewClock.MAX_EXTRAPOLATION_NANOS / 1e7);
  }

  @Test
  void reportsItsDelay() {
    ViewClock clock = new ViewClock(100, 1);
    for (int tick = 0; tick < 500; tick++) {
      long arrivalNanos = tick * TICK_NANOS + (tick % 2) * 2_000_000L;
      clock.snapshot(tick, arrivalNanos);
      clock.advance(arrivalNanos);
    }
    assertThat(clock.delayNanos()).isBetween(11e6, 14e6);
  }

  @Test
  void anOvertakenSnapshotIsNotALoss() {
    GapEstimator gaps = new GapEstimator();
    for (int number = 0; number < 1000; number++) {
      gaps.add(number ^ 1);
    }
    assertThat(gaps.bridgedSnapshots()).isZero();
  }

  @Test
  void bridgesSteadyLossWithoutWaveringAndForgetsItSoonAfterItEnds() {
    GapEstimator gaps = new GapEstimator();
    Random random = new Random(1);
    int bridging = 0;
    for (int number = 0; number < 20_000; number++) {
      if (random.nextDouble() > 0.03) {
        gaps.add(number);
      }
      bridging += gaps.bridgedSnapshots();
    }
    assertThat(bridging).isBetween(19_000, 20_000);

    for (int number = 20_000; number < 20_400; number++) {
      gaps.add(number);
    }
    assertThat(gaps.bridgedSnapshots()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"50, false", "100, false", "130, true"})
  void makesUpAShortOutageAndSkipsALongOne(int outageTicks, boolean skips) {
    ViewClock clock = new ViewClock(100, 1);
    double longestStep = 0;
    for (int tick = 0; tick < 500; tick++) {
      if (tick < 100 || tick >= 100 + outageTicks) {
        clock.snapshot(tick, tick * TICK_NANOS);
      }
      double before = clock.tick();
      clock.advance(tick * TICK_NANOS);
      longestStep = Math.max(longestStep, clock.tick() - before);
    }
    assertThat(longestStep > 2).isEqualTo(skips);
    assertThat(clock.tick()).isBetween(497.0, 498.0);
  }
}
