package dev.netcode.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class PredictionClockTest {
  private static final long MILLIS = 1_000_000;

  private final PredictionClock clock = new PredictionClock(100);

  @Test
  void jumpsAheadOfASnapshotThatOvertookIt() {
    clock.start(1000, 0, 100 * MILLIS, 0);
    clock.snapshot(1500, 10 * MILLIS, 100 * MILLIS);
    assertThat(clock.advance(10 * MILLIS)).isTrue();
    assertThat(clock.tick()).isBetween(1510.0, 1520.0);
  }

  @Test
  void fallsBackOnSnapshotsWhenNoReportComes() {
    clock.start(1000, 0, 100 * MILLIS, 0);
    for (long frame = 1; frame <= 100; frame++) {
      clock.snapshot(500 + frame, frame * 10 * MILLIS, 100 * MILLIS);
      clock.advance(frame * 10 * MILLIS);
      clock.sent((long) clock.tick(), frame * 10 * MILLIS);
    }
    assertThat(clock.tick()).isBetween(610.0, 620.0);
  }

  @Test
  void ignoresAReportOfATickThatItNeverSent() {
    clock.start(1000, 0, 0, 0);
    double start = clock.tick();
    clock.arrived(1003, -500, 0);
    assertThat(clock.advance(10 * MILLIS)).isFalse();
    assertThat(clock.tick()).isCloseTo(start + 1, within(1e-9));
  }

  @Test
  void catchesUpAFrameOf250MillisecondsAndJumpsAfterALongerOne() {
    clock.start(1000, 0, 0, 0);
    clock.sent(1008, 0);
    assertThat(clock.advance(250 * MILLIS)).isFalse();
    assertThat(clock.advance(501 * MILLIS)).isTrue();
  }
}
