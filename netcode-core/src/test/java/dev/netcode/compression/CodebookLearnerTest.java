package dev.netcode.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.netcode.schema.Lane;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class CodebookLearnerTest {
  private static final int CHAINS = CoderPair.ages(2, 4, 6, 8);
  private static final int ROWS_PER_PERIOD = 32 * 30;
  private static final List<Lane> ONE_NUMBER = CoderPair.POSE.subList(0, 1);

  private int snapshot = BaselineAges.MAX_AGE;
  private int codebooks;

  @Test
  void learnsAnAccelerationWithinSecondsAndThenSeldomPublishes() {
    long[] remote = new long[40 * ROWS_PER_PERIOD];
    Arrays.setAll(remote, time -> (int) (25L * time * time));
    CoderPair link = new CoderPair(ONE_NUMBER);
    assertThat(bitsPerRow(link, remote, 1)).isGreaterThan(8);
    bitsPerRow(link, remote, 5);
    codebooks = 0;
    assertThat(bitsPerRow(link, remote, 30)).isLessThan(2.1);
    assertThat(codebooks).isLessThan(2);
  }

  @Test
  void comesCloseToTheEntropyOfARandomWalkOfAnySize() {
    for (int size : new int[] {3, 1000, 3_000_000}) {
      Random random = new Random(size);
      long[] remote = new long[12 * ROWS_PER_PERIOD];
      for (int time = 1; time < remote.length; time++) {
        remote[time] = (int) (remote[time - 1] + Math.round(size * random.nextGaussian()));
      }
      double entropy = Math.log(size * Math.sqrt(4 * Math.PI * Math.E)) / Math.log(2);
      CoderPair link = new CoderPair(ONE_NUMBER);
      snapshot = BaselineAges.MAX_AGE;
      bitsPerRow(link, remote, 6);
      assertThat(bitsPerRow(link, remote, 4)).isBetween(entropy, entropy + 0.6);
    }
  }

  @Test
  void findsTheBusyLaneOfAWideRow() {
    Random random = new Random(1);
    long[] remote = new long[3 * ROWS_PER_PERIOD * 40];
    for (int index = 43; index < remote.length; index += 40) {
      remote[index] = remote[index - 40] + (random.nextInt(8) == 0 ? 1 : 0);
    }
    CoderPair link = new CoderPair(Collections.nCopies(40, CoderPair.POSE.get(0)));
    bitsPerRow(link, remote, 2);
    assertThat(IntStream.range(0, 40).filter(lane -> !link.book().quiet[lane])).containsExactly(3);
  }

  @Test
  void offersNothingToClientsThatGetTooFewRows() {
    long[] remote = new long[ROWS_PER_PERIOD];
    Arrays.setAll(remote, time -> 25L * time * time);
    CoderPair link = new CoderPair(ONE_NUMBER);
    for (int time = BaselineAges.MAX_AGE; time < remote.length; time++) {
      link.send(remote, time, CHAINS);
    }
    assertThat(link.improve(0.001)).isZero();
    assertThat(link.improve(1)).isPositive();
  }

  @Test
  void halvesTheReferenceModelOnRecordedPlay() throws IOException {
    Path file = Path.of(System.getProperty("shared.data", ""), "movement", "team-60hz.csv.gz");
    assumeTrue(Files.exists(file), "the shared movement recordings are absent");
    double referenceBits = 41.5;
    assertThat(bitsPerRow(new CoderPair(CoderPair.POSE), poses(file), 60))
        .isLessThan(0.45 * referenceBits);
  }

  /** Carries on along a track for some half seconds. The mean includes the codebooks. */
  private double bitsPerRow(CoderPair link, long[] remote, int periods) {
    double bits = 0;
    for (int period = 0; period < periods; period++) {
      for (int row = 0; row < ROWS_PER_PERIOD; row++) {
        bits += link.send(remote, snapshot++, CHAINS);
      }
      int codebookBits = link.improve(1);
      codebooks += codebookBits > 0 ? 1 : 0;
      bits += codebookBits;
    }
    return bits / periods / ROWS_PER_PERIOD;
  }

  /** Returns the players' tracks, one after another. */
  private static long[] poses(Path file) throws IOException {
    double[] steps = {0.01, 0.01, 0.01, 360.0 / 4096, 360.0 / 4096};
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      List<String[]> lines =
          new String(in.readAllBytes(), StandardCharsets.UTF_8)
              .lines()
              .skip(1)
              .map(line -> line.split(",", -1))
              .sorted(Comparator.comparing(cells -> cells[1]))
              .toList();
      long[] remote = new long[lines.size() * CoderPair.POSE.size()];
      for (int row = 0; row < lines.size(); row++) {
        for (int lane = 0; lane < steps.length; lane++) {
          long value = Math.round(Double.parseDouble(lines.get(row)[2 + lane]) / steps[lane]);
          remote[row * CoderPair.POSE.size() + lane] = CoderPair.POSE.get(lane).wrap(value);
        }
      }
      return remote;
    }
  }
}
