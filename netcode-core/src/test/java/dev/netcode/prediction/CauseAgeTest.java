package dev.netcode.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import org.junit.jupiter.api.Test;

final class CauseAgeTest {
  private static final long NOW = 10_000_000;

  @Test
  void anAgeIsRoundedDownByAtMostASixteenth() {
    for (long age = 0; age < 500_000; age += 1 + age / 100) {
      assertThat(NOW - sent(NOW - age)).isBetween(age - age / 16, age);
    }
  }

  @Test
  void noCauseAndOneFromHoursAgoAreNone() {
    assertThat(sent(Long.MIN_VALUE)).isEqualTo(Long.MIN_VALUE);
    assertThat(sent(0)).isEqualTo(Long.MIN_VALUE);
  }

  private static long sent(long causeTick) {
    BitWriter out = new BitWriter();
    CauseAge.write(out, causeTick, NOW);
    return CauseAge.read(new BitReader().wrap(out.toByteArray()), NOW);
  }
}
