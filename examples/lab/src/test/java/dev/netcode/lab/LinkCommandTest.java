package dev.netcode.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkCommandTest {
  @TempDir Path folder;

  @Test
  void printsTheFourFiguresAsOneJsonObject() throws IOException {
    LabRun run = LabRun.of("link", "--rtt-trace", trace("0,80", "10000,80"), "--json");

    assertThat(run.status()).isZero();
    assertThat(JsonParser.parseString(run.out()).getAsJsonObject().keySet())
        .containsExactly("inputWaitMs", "lateInputShare", "viewDelayMs", "extrapolatedFrameShare");
    assertThat(figures(run).inputWaitMs()).isBetween(8.0, 12.5);
    assertThat(figures(run).viewDelayMs()).isCloseTo(1000.0 / 30 + 3, within(0.1));
    assertThat(figures(run).lateInputShare() + figures(run).extrapolatedFrameShare()).isZero();
  }

  @Test
  void theRatesChangeTheFigures() throws IOException {
    String trace = trace("0,80", "10000,80");
    LabRun run =
        LabRun.of("link", "--rtt-trace", trace, "--fps", "20", "--snapshot-hz", "10", "--json");

    assertThat(figures(run).inputWaitMs()).isBetween(24.0, 42.0);
    assertThat(figures(run).viewDelayMs()).isCloseTo(103, within(0.1));
  }

  @Test
  void anOutageShowsOnlyInTheFiguresOfItsDirection() throws IOException {
    // Two of the twenty seconds after the warm-up are lost.
    String broken = trace("0,20", "9000,20", "10000,", "12000,20", "21000,20");
    String sound = trace("0,20", "11000,20");
    LinkFigures up =
        figures(LabRun.of("link", "--up-trace", broken, "--down-trace", sound, "--json"));
    LinkFigures down =
        figures(LabRun.of("link", "--up-trace", sound, "--down-trace", broken, "--json"));

    assertThat(up.lateInputShare()).isCloseTo(0.085, within(0.01));
    assertThat(up.extrapolatedFrameShare()).isZero();
    assertThat(down.lateInputShare()).isZero();
    assertThat(down.extrapolatedFrameShare()).isCloseTo(0.085, within(0.01));
  }

  @Test
  void printsATableForAPreset() {
    assertThat(LabRun.of("link", "--preset", "lan", "--fps", "60").out())
        .contains("mean input wait", "late inputs", "mean view delay", "extrapolated frames");
  }

  @ParameterizedTest
  @CsvSource({
    "--fps, 0, frame rate",
    "--fps, NaN, frame rate",
    "--snapshot-hz, 25, does not divide",
    "--rtt-trace, other.csv, exactly one"
  })
  void namesAMistake(String option, String value, String cause) {
    LabRun run = LabRun.of("link", "--preset", "LAN", option, value, "--json");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(cause).hasLineCount(1);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void failsIfTheConnectionDoesNotLast() throws IOException {
    LabRun run = LabRun.of("link", "--rtt-trace", trace("0,20", "5000,", "50000,20"), "--json");

    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("did not last");
    assertThat(run.out()).isEmpty();
  }

  private String trace(String... rows) throws IOException {
    Path file = Files.createTempFile(folder, "trace", ".csv");
    return Files.writeString(file, "send_ms,delay_ms\n" + String.join("\n", rows)).toString();
  }

  private static LinkFigures figures(LabRun run) {
    return new Gson().fromJson(run.out(), LinkFigures.class);
  }
}
