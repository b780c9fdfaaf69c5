package dev.netcode.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SweepCommandTest {
  @TempDir Path folder;

  @Test
  void theFirstSeedsPass() {
    LabRun run = LabRun.of("sweep", "--seeds", "12", "--json", "--out", folder.toString());

    assertThat(run.out().strip())
        .as(run.err())
        .isEqualTo("{\"seeds\":12,\"failures\":0,\"reproductions\":[]}");
    assertThat(run.err()).contains("12 of 12 seeds, 0 failed");
    assertThat(run.status()).isZero();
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
