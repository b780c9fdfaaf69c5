package dev.netcode.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.golden.Zoo.Keeper;
import dev.netcode.golden.Zoo.Rock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class GoldenTest {
  private static final Path FILE = Path.of("golden.txt");

  @BeforeAll
  static void recordIfAsked() throws IOException {
    if (Boolean.getBoolean("golden.record")) {
      Files.writeString(FILE, String.join("\n", new Recorder().record()) + "\n");
    }
  }

  @Test
  void theJvmGivesTheGoldenLines() throws IOException {
    List<String> golden = Files.readAllLines(FILE);
    List<String> replayed = Golden.replay(golden);

    assertThat(replayed).hasSameSizeAs(golden).hasSizeGreaterThan(ScriptedPlayer.FRAMES);
    for (int line = 0; line < golden.size(); line++) {
      assertThat(replayed.get(line))
          .as(
              "Line %d. If you meant to change the wire or the client, run:"
                  + " mvn test -pl examples/golden -am -Dtest=GoldenTest -Dgolden.record",
              line + 1)
          .isEqualTo(golden.get(line));
    }
  }

  @Test
  void theRecordedMatchIsOneThatPlaysAndReplays() {
    Recorder recorder = new Recorder();
    List<String> lines = recorder.record();

    assertThat(Golden.replay(lines)).isEqualTo(lines);
    assertThat(recorder.player.client().entities(Rock.class)).hasSize(8);
    assertThat(recorder.player.client().controlled(Keeper.class).simulated().bag()).hasSize(149);
    assertThat(recorder.player.client().stats().corrections()).isPositive();
  }
}
