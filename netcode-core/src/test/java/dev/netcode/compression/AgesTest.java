package dev.netcode.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class AgesTest {
  @Test
  void keepsAgesInOrder() {
    int ages = Link.ages(1, 32, 62, 63);
    assertThat(Ages.count(0)).isZero();
    assertThat(Ages.count(Link.ages(63))).isEqualTo(1);
    assertThat(Ages.count(ages)).isEqualTo(4);
    assertThat(Ages.get(ages, 1)).isEqualTo(32);
    assertThat(Ages.get(ages, 3)).isEqualTo(63);
  }

  @Test
  void refusesAgesThatDoNotRiseOrFit() {
    assertThatIllegalArgumentException().isThrownBy(() -> Link.ages(0));
    assertThatIllegalArgumentException().isThrownBy(() -> Link.ages(64));
    assertThatIllegalArgumentException().isThrownBy(() -> Link.ages(3, 3));
    assertThatIllegalArgumentException().isThrownBy(() -> Link.ages(1, 2, 3, 4, 5));
  }
}
