package dev.netcode.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarksTest {
  private static final String HEADER = "tick,player,x,y,z,yaw,pitch,t_ms\n";

  @TempDir Path folder;
  private final StringWriter errors = new StringWriter();

  @Test
  void recordedPlayersTakeUnderHalfOfTheReferenceAtOnePercentLoss() {
    Path team = Path.of(System.getProperty("shared.data", ""), "movement", "team-60hz.csv.gz");
    assumeTrue(Files.exists(team), "the shared recordings are absent");
    JsonObject figures = bandwidth(team, "0.01", "30");
    assertThat(figures.get("bitsPerUpdate").getAsDouble()).isBetween(10.0, 41.5 / 2);
    assertThat(figures.get("inputBytesPerPacket").getAsDouble()).isBetween(10.0, 24.0);
  }

  @Test
  void absencesAndRespawnsAreFollowedHoweverTheFileIsSaved() throws IOException {
    StringBuilder rows = new StringBuilder(HEADER);
    for (int tick = 0; tick < 600; tick++) {
      if (tick % 200 < 190) {
        rows.append(
            String.format(
                Locale.ROOT,
                "%d,a,%.2f,0,0,%d,0,%d\n",
                tick,
                tick % 150 / 20.0,
                7 * tick % 360,
                17 * tick));
      }
    }
    Path file = folder.resolve("walk.csv");
    JsonObject clean = bandwidth(Files.writeString(file, rows), "0", "5");
    String saved = "My walk\n\n" + rows.toString().replace(',', ';').replace('.', ',');
    assertThat(bandwidth(Files.writeString(file, saved), "0", "5")).isEqualTo(clean);
    assertThat(clean.get("checkedValues").getAsLong()).isGreaterThan(32 * 60 * 4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0,a,1,2,3,4,5,0 1,a,1,far,3,4,5,17   | line 3: y 'far' is not a number; give metres
          0,a,1,2,3,4,5,0 0,a,1,2,3,4,5,0      | line 3: tick '0' comes twice
          0,a,1,2,3,4,5,0 1,a,1,2,3,4,5,0.017  | line 3: t_ms '0.017' does not make
          0,a,1,2,3,4,5,0 2,a,1,2,3,4,5,17     | most rows follow a gap
          0,a,1,2,3,4,5,0                      | at least two ticks
          """)
  void aBadRecordingIsExplained(String rows, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.csv"), HEADER + rows.replace(' ', '\n'));
    assertThat(run("bandwidth", "--movement", file.toString())).isEmpty();
    assertThat(errors.toString()).contains(cause);
  }

  @Test
  void matchesThatHaveEndedLeaveTheHeapLevel() {
    JsonObject figures =
        JsonParser.parseString(run("churn", "--matches", "500", "--json")).getAsJsonObject();
    assertThat(figures.get("matchesEnded").getAsInt()).isEqualTo(500);
    assertThat(figures.get("growthBytesPerMatch").getAsDouble()).isBetween(-500.0, 500.0);
  }

  @Test
  void aHostsMatchesMustBeEqual() {
    assertThat(run("capacity", "--matches", "3", "--clients", "10")).isEmpty();
    assertThat(errors.toString()).containsAnyOf("a multiple of --matches", "needs Linux");
  }

  private JsonObject bandwidth(Path file, String loss, String seconds) {
    String json =
        run(
            "bandwidth",
            "--movement",
            file.toString(),
            "--loss",
            loss,
            "--seconds",
            seconds,
            "--json");
    assertThat(errors.toString()).isEmpty();
    return JsonParser.parseString(json).getAsJsonObject();
  }

  private String run(String... arguments) {
    StringWriter out = new StringWriter();
    Benchmarks.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(errors))
        .execute(arguments);
    return out.toString();
  }
}
