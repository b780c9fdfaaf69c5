package dev.netcode.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DelayEstimatorTest {
  @Test
  void aLargeAllowanceFadesNoFasterThanAClockSlews() {
    DelayEstimator estimator = new DelayEstimator(2);
    for (int sample = 0; sample < 120; sample++) {
      estimator.add(sample % 2 * 0.14, sample / 30.0);
    }
    assertThat(estimator.coveredDelay()).isGreaterThan(0.139);

    for (int sample = 120; sample < 210; sample++) {
      double before = estimator.coveredDelay();
      estimator.add(0, sample / 30.0);
      assertThat(before - estimator.coveredDelay()).isLessThan(Slew.MAX_SPEED_CHANGE / 29);
    }
    assertThat(estimator.coveredDelay()).isLessThan(0.06);
  }

  @Test
  void theFloorIsTheLeastRecentDelay() {
    DelayEstimator estimator = new DelayEstimator(1);
    double[] delays = new Random(1).doubles(2_000, 0.02, 0.05).toArray();
    for (int index = 0; index < delays.length; index++) {
      estimator.add(delays[index], index * 0.07);
      // Nine samples lie within the floor's 0.6 s.
      double least = Arrays.stream(delays, Math.max(0, index - 8), index + 1).min().orElseThrow();
      assertThat(estimator.floor()).isEqualTo(least);
    }
  }

  @Test
  void aLastingStepIsNotTakenForSpread() {
    DelayEstimator estimator = new DelayEstimator(1);
    for (int index = 0; index < 300; index++) {
      estimator.add(index < 240 ? 0.02 : 0.035, index / 60.0);
    }
    assertThat(estimator.coveredDelay() - estimator.median()).isZero();
  }
}
