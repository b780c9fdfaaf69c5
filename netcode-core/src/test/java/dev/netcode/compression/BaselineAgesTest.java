package dev.netcode.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class BaselineAgesTest {
  @Test
  void keepsAgesInOrder() {
    int ages = CoderPair.ages(1, 32, 62, 63);
    assertThat(BaselineAges.count(0)).isZero();
    assertThat(BaselineAges.count(CoderPair.ages(63))).isEqualTo(1);
    assertThat(BaselineAges.count(ages)).isEqualTo(4);
    assertThat(BaselineAges.get(ages, 1)).isEqualTo(32);
    assertThat(BaselineAges.get(ages, 3)).isEqualTo(63);
  }

  @Test
  void refusesAgesThatDoNotRiseOrFit() {
    assertThatIllegalArgumentException().isThrownBy(() -> CoderPair.ages(0));
    assertThatIllegalArgumentException().isThrownBy(() -> CoderPair.ages(64));
    assertThatIllegalArgumentException().isThrownBy(() -> CoderPair.ages(3, 3));
    assertThatIllegalArgumentException().isThrownBy(() -> CoderPair.ages(1, 2, 3, 4, 5));
  }
}
