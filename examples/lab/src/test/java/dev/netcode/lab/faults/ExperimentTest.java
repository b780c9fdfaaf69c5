package dev.netcode.lab.faults;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ExperimentTest {
  @Test
  void everyScenarioPassesOnManySeeds() {
    for (long seed = 0; seed < Long.getLong("faults.seeds", 10); seed++) {
      Experiment experiment = new Experiment(seed, false);
      for (Scenario scenario : Scenario.values()) {
        assertThat(experiment.run(scenario, List.of()).failure()).as(scenario.label()).isNull();
      }
    }
  }

  @Test
  void theMovementUsesAllOfTheMotor() {
    List<Runner> path = new ArrayList<>();
    runClean(
        match ->
            match.world().entities(Runner.class).stream()
                .limit(1)
                .forEach(runner -> path.add(runner.state())));

    assertThat(path)
        .anyMatch(
            runner -> runner.velocity().withY(0).length() > KinematicMotor.SPRINT_SPEED - 0.01f)
        .anyMatch(runner -> runner.velocity().y() > 5)
        .as("on a box")
        .anyMatch(runner -> runner.grounded() && runner.position().y() == 0.8f)
        .as("sliding along a wall")
        .anyMatch(runner -> runner.position().z() == 12 - Level.RADIUS && runner.velocity().x() > 1)
        .as("inside the yard")
        .allMatch(
            runner ->
                runner.position().y() >= 0
                    && runner.position().x() < 12
                    && runner.position().z() < 12);
    assertThat(path.get(path.size() - 1).velocity()).isEqualTo(Vec3.ZERO);
  }

  @Test
  void onlyAnOverrunJumpsVisibly() {
    Experiment experiment = new Experiment(1, false);

    assertThat(experiment.run(Scenario.CLEAN, List.of()).trace().clients)
        .allMatch(client -> client.largestJump < 0.1);
    assertThat(experiment.run(Scenario.OVERRUN, List.of()).trace().clients)
        .allMatch(client -> client.largestJump > 5);
  }

  @Test
  void aPauseFailsTheCleanRunAndIsRecognized() {
    Run run = runClean(match -> pauseAt(match, 200));

    assertThat(run.failure()).contains("LATE_INPUT");
    assertThat(run.wasSpoiledByPause()).isTrue();
  }

  @Test
  void aPauseExcusesNoOtherCorrection() {
    Run run =
        runClean(
            match -> {
              pauseAt(match, 200);
              if (match.world().tick() == 300) {
                ServerEntity<Runner> runner = match.world().entities(Runner.class).get(0);
                runner.set(runner.state().shoved(new Vec3(0, 3, 0)));
              }
            });

    assertThat(run.failure()).isNotNull();
    assertThat(run.wasSpoiledByPause()).isFalse();
  }

  private static void pauseAt(Match<Move> match, long tick) {
    if (match.world().tick() == tick) {
      MatchClient<Move> client = match.clients().get(0);
      client.stall(ofMillis(200));
    }
  }

  private static Run runClean(Consumer<Match<Move>> everyTick) {
    MatchObserver<Move> observer =
        new MatchObserver<>() {
          @Override
          public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
            server.onTick(world -> everyTick.accept(match));
          }
        };
    return new Experiment(1, false).run(Scenario.CLEAN, List.of(observer));
  }
}
