package dev.netcode.lab;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.netcode.testkit.network.DelayTrace;
import dev.netcode.testkit.network.Link;
import dev.netcode.testkit.network.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the library must feel on recorded links. */
class LinkTargetsTest {
  private static final int SEEDS = 2;
  private static final int SLICE_MILLIS = 250;
  private static final int SLICES_PER_SECOND = 1000 / SLICE_MILLIS;

  @ParameterizedTest
  @CsvSource({
    "5g-public-urban-rtt.csv, 17, 0.005, 42, 0.01",
    "5g-private-urban-rtt.csv, 17, 0.005, 42, 0.01",
    "5g-public-weak-to-strong-rtt.csv, 25, 0.01, 45, 0.015"
  })
  void meetsTheTargetsAt240And60FramesASecond(
      String name, double waitMillis, double late, double viewMillis, double extrapolated)
      throws IOException {
    Route route = Route.roundTrip(DelayTrace.read(shared("latency", name)));
    for (int seed = 0; seed < SEEDS; seed++) {
      for (int framesPerSecond : new int[] {240, 60}) {
        LinkFigures figures = play(route, framesPerSecond, seed);

        assertThat(figures.inputWaitMs()).isLessThan(waitMillis + (framesPerSecond == 60 ? 10 : 0));
        assertThat(figures.lateInputShare()).isLessThan(late);
        assertThat(figures.viewDelayMs()).isLessThan(viewMillis);
        assertThat(figures.extrapolatedFrameShare()).isLessThan(extrapolated);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 240})
  void fewInputsAreLateAt150MillisecondsWithATenthLost(int framesPerSecond) {
    Route route = Route.roundTrip(ofMillis(150)).withLoss(0.1);
    for (int seed = 0; seed < SEEDS; seed++) {
      assertThat(play(route, framesPerSecond, seed).lateInputShare()).isLessThan(0.01);
    }
  }

  /** Takes the recording's bad spells one at a time, and lets a good link follow each. */
  @ParameterizedTest
  @CsvSource({
    "latency, 5g-private-rural-parked-rtt.csv,",
    "latency, 5g-private-rural-outage-rtt.csv,",
    "cellular, ATT-LTE-driving-2016.up, ATT-LTE-driving-2016.down",
    "cellular, Verizon-LTE-short.up, Verizon-LTE-short.down"
  })
  void recoversFromEachBadSpellOfARecording(String folder, String first, String second)
      throws IOException {
    Route route =
        second == null
            ? Route.roundTrip(DelayTrace.read(shared(folder, first)))
            : new Route(Link.ofTrace(shared(folder, first)), Link.ofTrace(shared(folder, second)));
    List<Integer> ends = endsOfBadSpells(route);
    assertThat(ends).isNotEmpty();

    for (int end : ends) {
      try (LinkTrial trial = new LinkTrial(route, 60, 30, end)) {
        long[] lastArrivalNanos = {0};
        trial
            .link()
            .observe(
                datagram ->
                    lastArrivalNanos[0] =
                        Math.max(lastArrivalNanos[0], datagram.arrivalNanos().orElse(0)));
        Duration cutOver = ofMillis((long) end * SLICE_MILLIS);
        trial.run(cutOver);
        trial.link().setRoute(Route.roundTrip(route.down().medianDelay().multipliedBy(2)));
        // The link is back once what it had queued is through.
        trial.run(ofNanos(Math.max(0, lastArrivalNanos[0] - cutOver.toNanos())).plusSeconds(1));

        assertThat(trial.run(ofMillis(3_750)).lateInputShare()).as("after %s", cutOver).isZero();
        LinkFigures usual = trial.run(ofMillis(250));
        assertThat(usual.inputWaitMs()).as("after %s", cutOver).isLessThan(27);
        assertThat(usual.viewDelayMs()).as("after %s", cutOver).isLessThan(42);
        assertThat(trial.disconnect()).isNull();
      }
    }
  }

  /** Plays a whole route, and returns the slices that end a run of mostly late inputs. */
  private static List<Integer> endsOfBadSpells(Route route) {
    List<Integer> ends = new ArrayList<>();
    try (LinkTrial trial = new LinkTrial(route, 60, 30, 0)) {
      int badSlices = 0;
      for (int slice = 0; slice < LinkCommand.lengthOf(route).toMillis() / SLICE_MILLIS; slice++) {
        if (trial.run(ofMillis(SLICE_MILLIS)).lateInputShare() > 0.5) {
          badSlices++;
        } else {
          if (badSlices >= SLICES_PER_SECOND / 2) {
            ends.add(slice - 1);
          }
          badSlices = 0;
        }
      }
      assertThat(trial.disconnect()).isNull();
    }
    return ends;
  }

  private static LinkFigures play(Route route, int framesPerSecond, int seed) {
    try (LinkTrial trial = new LinkTrial(route, framesPerSecond, 30, seed)) {
      trial.run(LinkCommand.WARM_UP);
      return trial.run(LinkCommand.lengthOf(route).minus(LinkCommand.WARM_UP));
    }
  }

  private static Path shared(String folder, String name) {
    Path file = Path.of(System.getProperty("shared.data", ""), folder, name);
    assumeTrue(Files.exists(file), "the shared data is absent");
    return file;
  }
}
