package dev.netcode.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ServerClockTest {
  @Test
  void aTickIsDueAtExactlyItsTimeWhateverTheOriginAndAge() {
    Random random = new Random(1);
    for (int trial = 0; trial < 2000; trial++) {
      ServerClock clock = new ServerClock(1 + random.nextInt(240), 7, random.nextLong());
      long tick = 7L + random.nextInt(100_000_000);
      long nanos = clock.nanosAt(tick);
      assertThat(clock.dueTicks(nanos - 1, tick - 1)).isZero();
      assertThat(clock.dueTicks(nanos, tick - 1)).isOne();
      assertThat(clock.ticksAt(nanos)).isCloseTo((double) tick, within(1e-5));
    }
  }

  @Test
  void catchesUpAShortStall() {
    ServerClock clock = new ServerClock(60, 1, 0);
    assertThat(clock.dueTicks(250_000_000, 0)).isEqualTo(16);
    assertThat(clock.droppedTicks()).isZero();
  }

  @Test
  void dropsALongStall() {
    ServerClock clock = new ServerClock(60, 1, 0);
    assertThat(clock.dueTicks(3_000_000_000L, 0)).isOne();
    assertThat(clock.droppedTicks()).isEqualTo(180);
    assertThat(clock.ticksAt(3_000_000_000L)).isEqualTo(1);
    assertThat(clock.nanosAt(2)).isEqualTo(3_016_666_667L);
  }
}
