package dev.netcode.testkit.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.google.gson.JsonObject;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.report.ReportedGame.Push;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Launches tests as a user writes them, with no word of reports in them. */
class FailedTestReportsTest {
  @TempDir Path folder;

  @Test
  void eachFailureOfAMatchGetsAReportAndPrintsItsPath() throws IOException {
    String printed = launch(UsersTests.class, true);
    assertThat(reports())
        .allSatisfy(file -> assertThat(printed).contains(file.toUri().toString()))
        .extracting(file -> file.getFileName().toString().replaceAll("-.*", ""))
        .containsExactly(
            "UsersTests.failsAfterManyMatches",
            "UsersTests.failsOnAnotherThread",
            "UsersTests.failsTwice",
            "UsersTests.failsTwice");
    JsonObject data = ReportedGame.dataOf(reports().get(0));
    assertThat(ReportedGame.firstOf(data, "verdicts").get("detail").getAsString())
        .contains("expected: <1> but was: <2>");
    assertThat(data.getAsJsonArray("runs"))
        .extracting(run -> run.getAsJsonObject().get("seed").getAsInt())
        .containsExactly(5, 4, 3, 2);
  }

  @Test
  void aMatchInAFieldIsReportedToo() throws IOException {
    launch(UsersTestWithAField.class, true);
    assertThat(reports()).hasSize(1);
    assertThat(
            ReportedGame.firstOf(ReportedGame.dataOf(reports().get(0)), "runs")
                .get("seed")
                .getAsInt())
        .isEqualTo(42);
  }

  @Test
  void itCanBeSwitchedOff() throws IOException {
    launch(UsersTestWithAField.class, false);
    assertThat(reports()).isEmpty();
  }

  private List<Path> reports() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private String launch(Class<?> tests, boolean enabled) {
    PrintStream original = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, UTF_8));
    try {
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(selectClass(tests))
                  .configurationParameter(
                      "junit.jupiter.conditions.deactivate", "*DisabledCondition")
                  .configurationParameter("netcode.reports.folder", folder.toString())
                  .configurationParameter("netcode.reports.enabled", String.valueOf(enabled))
                  .build());
    } finally {
      System.setErr(original);
    }
    return printed.toString(UTF_8);
  }

  private static void play(long seed) {
    try (Match<Push> match = Match.start(ReportedGame.server(), seed)) {
      match.join(ReportedGame.ROUTE);
      match.run(ofSeconds(1));
    }
  }

  @Disabled("These fail on purpose, for the enclosing test to launch.")
  static class UsersTests {
    @Test
    void passes() {
      play(1);
    }

    @Test
    void failsWithoutAMatch() {
      assertEquals(1, 2);
    }

    @Test
    void failsAfterManyMatches() {
      for (int seed = 0; seed < 6; seed++) {
        play(seed);
      }
      assertEquals(1, 2);
    }

    @Test
    void failsOnAnotherThread() {
      assertTimeoutPreemptively(ofMinutes(1), () -> play(1));
      throw new IllegalStateException("Not even an assertion.");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void failsTwice(long seed) {
      play(seed);
      assertThat(seed).isZero();
    }
  }

  @Disabled("This fails on purpose, for the enclosing test to launch.")
  static class UsersTestWithAField {
    private final Match<Push> match = Match.start(ReportedGame.server(), 42);

    @Test
    void fails() {
      match.runUntil(() -> false, ofSeconds(1));
    }
  }
}
