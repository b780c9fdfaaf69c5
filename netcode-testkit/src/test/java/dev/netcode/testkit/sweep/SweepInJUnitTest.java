package dev.netcode.testkit.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assumptions;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestExecutionResult.Status;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** A sweep keeps to JUnit's assumptions and configuration parameters, as any test does. */
final class SweepInJUnitTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"neverApplies", "neverAppliesByAssertJ", "reproductionDoesNotApply"})
  void aSweepWhoseEverySeedFailsAnAssumptionIsAborted(String method) {
    TestExecutionResult result = run(method, true);

    assertThat(result.getStatus()).isEqualTo(Status.ABORTED);
    assertThat(result.getThrowable().orElseThrow()).hasMessageContaining("no engine");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFailedAssumptionSkipsItsOwnSeedAndHidesNoFailure() {
    assertThat(run("skipsOneSeed", true).getStatus()).isEqualTo(Status.SUCCESSFUL);
    assertThat(run("skipsOneSeedAndFailsTheRest", true).getThrowable().orElseThrow())
        .hasMessageStartingWith("2 of 2 seeds failed. Seed 1 failed: Wrong score.");
  }

  @Test
  void reportsCanBeSwitchedOff() {
    assertThat(run("skipsOneSeedAndFailsTheRest", false).getThrowable().orElseThrow())
        .hasMessageContaining("only = \"1:none\"")
        .hasMessageNotContaining("Report:");
    assertThat(folder).isEmptyDirectory();

    run("skipsOneSeedAndFailsTheRest", true);
    assertThat(folder).isDirectoryRecursivelyContaining("glob:**seed-1.html");
  }

  private TestExecutionResult run(String method, boolean reports) {
    List<TestExecutionResult> results = new ArrayList<>();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectMethod(Sweeps.class, method, Trial.class))
                .configurationParameter("junit.jupiter.conditions.deactivate", "*DisabledCondition")
                .configurationParameter("netcode.reports.folder", folder.toString())
                .configurationParameter("netcode.reports.enabled", String.valueOf(reports))
                .build(),
            new TestExecutionListener() {
              @Override
              public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                results.add(result);
              }
            });
    return results.get(0);
  }

  @Disabled("The tests above run them.")
  static final class Sweeps {
    @SweepTest(seeds = 3, parallel = true)
    void neverApplies(Trial unused) {
      assumeTrue(false, "no engine");
    }

    @SweepTest(seeds = 3)
    void neverAppliesByAssertJ(Trial trial) {
      Assumptions.assumeThat(trial.seed()).as("no engine").isNegative();
    }

    @SweepTest(only = "1")
    void reproductionDoesNotApply(Trial unused) {
      assumeTrue(false, "no engine");
    }

    @SweepTest(seeds = 3, clients = 1, seconds = 1)
    void skipsOneSeed(Trial trial) {
      trial.play(Walkers.server(), Walkers::pace);
      assumeTrue(trial.seed() > 0);
    }

    @SweepTest(seeds = 3, clients = 1, seconds = 1)
    void skipsOneSeedAndFailsTheRest(Trial trial) {
      skipsOneSeed(trial);
      throw new AssertionError("Wrong score.");
    }
  }
}
