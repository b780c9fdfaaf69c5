package dev.netcode.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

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
  void reportsItsDelayAndTheJitter() {
    ViewClock clock = new ViewClock(100, 1);
    for (int tick = 0; tick < 500; tick++) {
      long arrivalNanos = tick * TICK_NANOS + (tick % 2) * 2_000_000L;
      clock.snapshot(tick, arrivalNanos);
      clock.advance(arrivalNanos);
    }
    assertThat(clock.jitterNanos()).isCloseTo(2e6, within(1e4));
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
  void bridgesFrequentLossUntilItEnds() {
    Loop loop = Loop.withRoundTrip(0.1);
    loop.losesSnapshot = tick -> tick % 100 == 0;
    loop.run(10);
    assertThat(loop.run(20).extrapolatedFrames).isZero();
    loop.losesSnapshot = tick -> false;
    loop.run(60);
    assertThat(loop.run(1).viewLagMillis() - 50).isLessThan(38);
  }

  @Test
  void runsOfAlternateLossesCostLittleMoreThanLoneOnes() {
    Loop.Figures lone = withChainsBrokenFor(1);
    Loop.Figures runs = withChainsBrokenFor(8);
    assertThat(runs.viewLagMillis()).isLessThan(lone.viewLagMillis() + 5);
    assertThat(runs.extrapolatedShare()).isLessThan(lone.extrapolatedShare() + 0.005);
  }

  private static Loop.Figures withChainsBrokenFor(int ticks) {
    Loop loop = new Loop(60, 1, 0, 1);
    Random random = new Random(1);
    long[] repairTicks = new long[2];
    loop.losesSnapshot =
        tick -> {
          int chain = (int) (tick & 1);
          if (random.nextDouble() < 0.01) {
            repairTicks[chain] = tick + ticks;
          }
          return tick < repairTicks[chain];
        };
    loop.run(3);
    return loop.run(120);
  }
}
