package dev.netcode.timing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DelayEstimatorTest {
  @Test
  void aLargeAllowanceFadesNoFasterThanAClockSlews() {
    DelayEstimator estimator = new DelayEstimator(2);
    for (int sample = 0; sample < 120; sample++) {
      estimator.add(sample % 2 * 0.14, sample / 30.0);
    }
    assertThat(estimator.cover()).isGreaterThan(0.139);

    for (int sample = 120; sample < 210; sample++) {
      double before = estimator.cover();
      estimator.add(0, sample / 30.0);
      assertThat(before - estimator.cover()).isLessThan(Slew.MAX_SPEED_CHANGE / 29);
    }
    assertThat(estimator.cover()).isLessThan(0.06);
  }
}
