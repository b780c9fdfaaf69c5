package dev.netcode.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class RareSeedsTest {
  @TempDir Path folder;

  // In 32 a download pauses during a bandwidth probe. In 269 a runner leaves after the last query
  // by distance. In 314 a replay brings back a barrel that the engine has just broken. In 7754 the
  // server runs a press from before a jump of the clock.
  @ParameterizedTest
  @ValueSource(strings = {"32", "269", "314", "7754"})
  void aSeedWithARareOrderOfEventsPasses(String seed) {
    LabRun run = LabRun.of("sweep", "--only", seed, "--out", folder.toString());

    assertThat(run.out().lines()).containsExactly("seeds     1", "failures  0");
  }
}
