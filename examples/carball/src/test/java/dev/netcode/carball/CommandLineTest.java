package dev.netcode.carball;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(String line) {
    return Carball.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(line.split(" "));
  }

  @Test
  void measurePrintsOneObjectWithTheFigures() {
    assertThat(run("measure --crates 20 --round-trip-ms 100 --loss 0.01 --seconds 1 --json"))
        .isZero();

    JsonObject figures = JsonParser.parseString(out.toString()).getAsJsonObject();
    assertThat(figures.get("cpuShareOfPredictingAll").getAsDouble()).isPositive();
    assertThat(figures.get("libraryMicrosPerFrame").getAsDouble())
        .isPositive()
        .isLessThan(figures.get("clientMicrosPerFrame").getAsDouble());
    assertThat(figures.get("downBytesPerSecond").getAsDouble())
        .isPositive()
        .isLessThan(figures.get("downBytesPerSecondWithHeaders").getAsDouble());
    assertThat(figures.get("ballJumpP99").getAsDouble()).isBetween(0.0, 1.0);
  }

  @ParameterizedTest
  @CsvSource({
    "measure --crates -1, Give --crates a value from 0 to 4000.",
    "measure --round-trip-ms 5000, Give --round-trip-ms a value from 0 to 1000.",
    "measure --loss 1, Give --loss a value from 0 to 0.5.",
    "measure --loss NaN, Give --loss a value from 0 to 0.5.",
    "measure --seconds 0, Give --seconds a value from 1 to 3600.",
    "measure --crates many, is not an int"
  })
  void aBadOptionIsExplained(String line, String explanation) {
    assertThat(run(line)).isEqualTo(2);
    assertThat(err.toString()).contains(explanation);
    assertThat(out.toString()).isEmpty();
  }
}
