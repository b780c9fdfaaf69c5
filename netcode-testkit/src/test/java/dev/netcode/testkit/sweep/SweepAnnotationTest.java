package dev.netcode.testkit.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.netcode.testkit.Match;
import java.nio.file.Path;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

final class SweepAnnotationTest {
  private static final String REPRODUCTION = "1:7";

  @TempDir Path folder;

  @SweepTest(seeds = 10, seconds = 3, parallel = true)
  void aSoundGamePasses(Trial trial, TestInfo unused) {
    Match<?> match = trial.play(Walkers.server(), Walkers::pace);

    assertThat(match.seed()).isEqualTo(trial.seed());
    assertThat(match.world().players()).hasSizeGreaterThanOrEqualTo(4);
  }

  @Test
  void theLineThatAFailurePrintsReproducesIt() {
    String swept = failureOf("swept");

    assertThat(swept).endsWith("only = \"" + REPRODUCTION + "\"").contains(folder.toString());
    assertThat(failureOf("reproduced"))
        .startsWith("1 of 1 seeds failed.")
        .contains(swept.substring(swept.indexOf("Seed "), swept.indexOf("Report:")));
  }

  private String failureOf(String method) {
    SummaryGeneratingListener summary = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectMethod(Failing.class, method, Trial.class))
                .configurationParameter("junit.jupiter.conditions.deactivate", "*DisabledCondition")
                .configurationParameter("netcode.reports.folder", folder.toString())
                .build(),
            summary);
    return summary.getSummary().getFailures().get(0).getException().getMessage();
  }

  @Disabled("They fail on purpose, for the test above.")
  static final class Failing {
    @SweepTest(seeds = 12, clients = 2, seconds = 3)
    void swept(Trial trial) {
      Walkers.playWithoutLosingTime(trial);
    }

    @SweepTest(seeds = 12, clients = 2, seconds = 3, only = REPRODUCTION)
    void reproduced(Trial trial) {
      Walkers.playWithoutLosingTime(trial);
    }
  }
}
