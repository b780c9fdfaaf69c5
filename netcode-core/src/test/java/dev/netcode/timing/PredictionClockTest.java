package dev.netcode.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(ints = {12, 30, 60, 100})
  void leapsToMeetASlowerUplinkAndBrakesForAFasterOne(int stepTicks) {
    Loop loop = new Loop();
    double lead = loop.lead();

    loop.upTicks += stepTicks;
    loop.run(400);
    assertThat(loop.lead()).isCloseTo(lead + stepTicks, within(1.0));
    assertThat(loop.skipped).isCloseTo(stepTicks, within(1.0));

    loop.upTicks -= stepTicks;
    loop.run(400);
    assertThat(loop.lead()).isCloseTo(lead, within(1.0));
    assertThat(loop.jumps).isZero();
    assertThat(loop.frameTicks.getMax()).isLessThanOrEqualTo(25.001);
    assertThat(loop.speeds.getMin()).isBetween(0.249, 0.9);
    assertThat(loop.speeds.getMax()).isLessThanOrEqualTo(1.501);
  }

  @ParameterizedTest
  @ValueSource(ints = {26, 50, 150})
  void jumpsBackOnceWhenTheServerDropsTime(int droppedTicks) {
    Loop loop = new Loop();
    double lead = loop.lead();
    loop.droppedTicks = droppedTicks;
    loop.run(30);

    assertThat(loop.jumps).isOne();
    assertThat(loop.lead()).isCloseTo(lead, within(1.0));
  }

  @Test
  void aSlowerDownlinkAndLaterAFasterUplinkAreNotTakenForDroppedTime() {
    Loop loop = new Loop();
    loop.upTicks += 30;
    loop.run(300);
    loop.downTicks += 30;
    loop.run(200);
    loop.upTicks -= 30;
    loop.run(200);

    assertThat(loop.jumps).isZero();
  }

  /** Plays the link and the server for the clock, at one frame and one snapshot a tick. */
  private final class Loop {
    private static final int USUAL_TICKS = 5;

    final DoubleSummaryStatistics frameTicks = new DoubleSummaryStatistics();
    final DoubleSummaryStatistics speeds = new DoubleSummaryStatistics();
    int upTicks = USUAL_TICKS;
    int downTicks = USUAL_TICKS;
    int droppedTicks;
    int jumps;
    double skipped;
    private final Deque<Packet> inputs = new ArrayDeque<>();
    private final Deque<Report> reports = new ArrayDeque<>();
    private long frame;

    private record Packet(long tick, long dueFrame) {}

    private record Report(long tick, long earlyTicks, long dueFrame) {}

    Loop() {
      clock.setHistoryTicks(200);
      clock.start(-downTicks, 0, 100 * MILLIS, 0);
      run(500);
    }

    double lead() {
      return clock.tick() - (double) (frame - droppedTicks);
    }

    void run(int frames) {
      for (int count = 0; count < frames; count++) {
        long nanos = ++frame * 10 * MILLIS;
        long serverTick = frame - droppedTicks;
        while (!inputs.isEmpty() && inputs.element().dueFrame() <= frame) {
          long tick = inputs.remove().tick();
          reports.add(new Report(tick, tick - serverTick, frame + downTicks));
        }
        clock.snapshot(serverTick - downTicks, nanos, (upTicks + downTicks) * 10L * MILLIS);
        while (!reports.isEmpty() && reports.element().dueFrame() <= frame) {
          Report report = reports.remove();
          clock.arrived(report.tick(), (double) report.earlyTicks(), nanos);
        }
        advance(nanos);
      }
    }

    private void advance(long nanos) {
      double before = clock.tick();
      if (clock.advance(nanos)) {
        jumps++;
        // The reports of an earlier epoch never reach the clock.
        inputs.clear();
        reports.clear();
        return;
      }
      frameTicks.accept(clock.tick() - before);
      speeds.accept(clock.tick() - before - clock.skippedTicks());
      skipped += clock.skippedTicks();
      if ((long) clock.tick() > (long) before) {
        clock.sent((long) clock.tick(), nanos);
        inputs.add(new Packet((long) clock.tick(), frame + upTicks));
      }
    }
  }
}
