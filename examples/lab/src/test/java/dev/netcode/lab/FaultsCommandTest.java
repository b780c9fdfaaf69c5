package dev.netcode.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FaultsCommandTest {
  @TempDir Path folder;

  @Test
  void oneSeedGivesTheSameBytesAndAnotherDoesNot() {
    Path first = run("5", "first");
    Path again = run("5", "again");

    for (String file : List.of("clean.csv", "impaired.csv", "overrun.csv", "report.html")) {
      assertThat(again.resolve(file)).hasSameBinaryContentAs(first.resolve(file));
    }
    assertThat(run("6", "other").resolve("impaired.csv"))
        .content()
        .isNotEqualTo(text(first, "impaired.csv"));
    assertThat(text(first, "clean.csv"))
        .startsWith(
            "client,input_tick,server_tick,outcome,correction,replayed,first_replayed_tick,misses,resets")
        .contains(",keep,", "\n1,")
        .doesNotContain(",replay,", ",reset,");
    assertThat(text(first, "impaired.csv")).contains(",replay,", "server_change");
    assertThat(text(first, "overrun.csv"))
        .containsSubsequence(",reset,", ",adopt,", ",replay,", ",keep,");
    // On a text this long, AssertJ's search for a subsequence takes a minute, so it is split first.
    assertThat(text(first, "report.html").split("\"", -1))
        .containsSubsequence("clean", "impaired", "SERVER_CHANGE", "overrun");
  }

  @Test
  void anOutThatIsAFileIsRefusedAtOnce() throws IOException {
    Path file = Files.createFile(folder.resolve("taken"));
    LabRun run = LabRun.of("faults", "--udp", "--out", file.toString());

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith("error: --out").hasLineCount(1);
  }

  private Path run(String seed, String name) {
    Path out = folder.resolve(name);
    LabRun run = LabRun.of("faults", "--seed", seed, "--out", out.toString());
    assertThat(run.status()).as(run.out()).isZero();
    assertThat(run.out()).containsPattern("overrun +1 .* pass");
    assertThat(run.err()).contains("[3/3] overrun");
    return out;
  }

  private static String text(Path directory, String file) {
    return contentOf(directory.resolve(file).toFile());
  }
}
