package dev.netcode.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both clocks in a closed loop with a server. */
class SteeringTest {
  @ParameterizedTest
  @ValueSource(ints = {15, 30, 60, 128})
  void noInputIsEverLateOnACleanLinkAtAnyFrameRateOrPhase(int tickRate) {
    for (double framesPerSecond : new double[] {10, 15, 30, 59.94, 60, 144}) {
      for (int phase = 0; phase < 8; phase++) {
        Loop loop = new Loop(tickRate, 1 + phase % 2, 0, phase);
        double oneWay = phase < 5 ? 0 : 0.05;
        loop.delay = time -> oneWay;
        loop.framesPerSecond = framesPerSecond;
        loop.nextFrame = phase / 8.0 / framesPerSecond;
        Loop.Figures figures = loop.run(6);
        String name = framesPerSecond + " fps, phase " + phase;
        assertThat(figures.ticks).as(name).isGreaterThan(5 * tickRate);
        assertThat(figures.lateInputs).as(name).isZero();
        assertThat(figures.extrapolatedFrames).as(name).isZero();
        assertThat(figures.worstSpeedChange).as(name).isLessThan(0.04);
      }
    }
  }

  @Test
  void rareSchedulingNoiseMakesNoInputLate() {
    Loop loop = Loop.withRoundTrip(0);
    Random random = new Random(1);
    loop.delay = time -> random.nextInt(500) == 0 ? 0.006 : 0;
    loop.frameNoise = 0.3;
    Loop.Figures figures = loop.run(120);
    assertThat(figures.lateInputs).isZero();
    assertThat(figures.waitMillis()).isLessThan(17);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.995, 1.005})
  void followsDrift(double clientSpeed) {
    Loop loop = Loop.withRoundTrip(0.1);
    loop.clientSpeed = clientSpeed;
    loop.run(3);
    Loop.Figures figures = loop.run(300);
    assertThat(figures.lateInputs + figures.extrapolatedFrames + figures.jumps).isZero();
    assertUsualDelays(figures, 50);
  }

  @ParameterizedTest
  @ValueSource(longs = {-5_000_000_000L, Long.MAX_VALUE - 2_000_000_000L})
  void theOriginOfTimeMakesNoDifference(long originNanos) {
    Loop plain = new Loop(60, 2, 0, 1);
    Loop shifted = new Loop(60, 2, originNanos, 1);
    assertThat(shifted.run(8)).usingRecursiveComparison().isEqualTo(plain.run(8));
    assertThat(shifted.viewTick()).isEqualTo(plain.viewTick()).isGreaterThan(500_400);
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "server", "outage", "queue"})
  void recoversFromAStall(String kind) {
    for (double seconds : new double[] {0.2, 0.5, 3, 60}) {
      Loop loop = Loop.withRoundTrip(0.1);
      loop.run(5);
      double end = 5 + seconds;
      switch (kind) {
        case "client" -> loop.nextFrame = end;
        case "server" -> loop.serverResumes = end;
        case "outage" -> loop.delay = time -> time >= 5 && time < end ? Double.NaN : 0.05;
        default -> loop.delay = time -> 0.05 + (time >= 5 ? Math.max(0, end - time) : 0);
      }
      loop.run(seconds + 1);
      Loop.Figures after = loop.run(4);
      assertThat(after.lateInputs + after.extrapolatedFrames + after.jumps).isZero();
      assertUsualDelays(loop.run(1), 50);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.08, 0.4, 2})
  void settlesAfterTheDelayChangesForGood(double oneWay) {
    Loop loop = Loop.withRoundTrip(0.1);
    loop.delay = time -> time < 5 ? 0.05 : oneWay;
    loop.run(7 + 4 * oneWay);
    Loop.Figures figures = loop.run(3);
    assertThat(figures.lateInputs + figures.jumps).isZero();
    assertUsualDelays(figures, 1000 * oneWay);
  }

  @Test
  void waitsOutHeavyLoss() {
    Loop loop = Loop.withRoundTrip(0.15);
    loop.loss = 0.1;
    loop.run(3);
    assertThat(loop.run(120).lateShare()).isLessThan(0.01);
  }

  @ParameterizedTest
  @CsvSource({
    "5g-public-urban-rtt.csv, 17, 0.005, 42, 0.01",
    "5g-private-urban-rtt.csv, 17, 0.005, 42, 0.01",
    "5g-public-weak-to-strong-rtt.csv, 25, 0.01, 45, 0.015"
  })
  void meetsTheTargetsOnRecordedLinks(
      String name, double waitMillis, double late, double viewMillis, double extrapolated)
      throws IOException {
    Path file = Path.of(System.getProperty("shared.data", ""), "latency", name);
    assumeTrue(Files.exists(file), "the shared data is absent");
    NavigableMap<Double, Double> delays = new TreeMap<>();
    Files.readAllLines(file).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .forEach(
            row -> delays.put(Double.parseDouble(row[0]) / 1e3, Double.parseDouble(row[1]) / 2e3));
    double median = delays.values().stream().sorted().toList().get(delays.size() / 2);

    Loop.Figures fast = replay(delays, 240);
    assertThat(fast.waitMillis()).isLessThan(waitMillis);
    assertThat(fast.lateShare()).isLessThan(late);
    assertThat(fast.viewLagMillis() - 1000 * median).isLessThan(viewMillis);
    assertThat(fast.extrapolatedShare()).isLessThan(extrapolated);
    Loop.Figures slow = replay(delays, 60);
    assertThat(slow.waitMillis()).isLessThan(waitMillis + 10);
    assertThat(slow.lateShare()).isLessThan(late);
  }

  private static Loop.Figures replay(NavigableMap<Double, Double> delays, int framesPerSecond) {
    Loop loop = Loop.withRoundTrip(0);
    loop.delay = time -> delays.floorEntry(time).getValue();
    loop.framesPerSecond = framesPerSecond;
    loop.run(3);
    return loop.run(delays.lastKey() - 3);
  }

  private static void assertUsualDelays(Loop.Figures figures, double oneWayMillis) {
    assertThat(figures.waitMillis()).isBetween(4.0, 17.0);
    assertThat(figures.viewLagMillis() - oneWayMillis).isBetween(33.0, 42.0);
  }
}
