package dev.netcode.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SweepCommandTest {
  @TempDir Path folder;

  @Test
  void twoHundredSeedsPass() {
    LabRun run = LabRun.of("sweep", "--seeds", "200", "--json", "--out", folder.toString());

    assertThat(run.out().strip())
        .as(run.err())
        .isEqualTo("{\"seeds\":200,\"failures\":0,\"reproductions\":[]}");
    assertThat(run.err()).contains("200 of 200 seeds, 0 failed");
    assertThat(run.status()).isZero();
  }

  /**
   * In order: a part before the hello, a rewind at the edge of the view, a link too slow to join, a
   * late rocket in another's tick, a small rise in delay that held the budget down for good, a late
   * rocket fired by the next body, a rewind of what was in view for one snapshot, and the late
   * hello of a client that had left.
   */
  @ParameterizedTest
  @ValueSource(strings = {"603", "3481", "4069", "5174", "5783", "11888", "15080", "18351"})
  void seedsThatFoundAFaultPass(String seed) {
    LabRun run = LabRun.of("sweep", "--only", seed, "--out", folder.toString());
    assertThat(run.status()).as(run.out()).isZero();
  }

  @Test
  void aReproductionRunsAlone() {
    LabRun run = LabRun.of("sweep", "--only", "3:0,2", "--out", folder.toString());

    assertThat(run.out().lines()).containsExactly("seeds     1", "failures  0");
  }

  @Test
  void aBadOptionIsNamed() {
    LabRun run = LabRun.of("sweep", "--seeds", "0");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("The number of seeds is 0");
  }
}
