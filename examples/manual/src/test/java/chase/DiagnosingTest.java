package chase;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import chase.Rules.Move;
import chase.Rules.Runner;
import dev.netcode.client.GameClient;
import dev.netcode.field.Position;
import dev.netcode.field.Tolerance;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.report.Correction;
import dev.netcode.server.Recording;
import dev.netcode.testkit.InputScript;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.motor.MotorCheck;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.replay.Replay;
import dev.netcode.testkit.report.Report;
import dev.netcode.testkit.sweep.SweepTest;
import dev.netcode.testkit.sweep.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosingTest {
  record Ball(@Position @Tolerance(0.001) Vec2 position, @Tolerance(0.01) Vec2 velocity) {}

  private static final Move RIGHT = new Move(new Vec2(1, 0), false);

  @TempDir Path folder;

  @Test
  void theMotorIsPure() {
    MotorCheck.of(Rules.GAME, new Runner(Vec2.ZERO, Vec2.ZERO)).verify();
  }

  @Test
  void aGoldenTraceHolds() throws IOException {
    Path trace = folder.resolve("runner.rec");
    // Once:
    MotorCheck.of(Rules.GAME, new Runner(Vec2.ZERO, Vec2.ZERO)).saveTrace(trace);
    // On every JDK and CPU:
    MotorCheck.verifyTrace(Rules.GAME, trace);
  }

  @Test
  void aLostBurstOfInputsHeals() {
    try (Match<Move> match = Match.start(Server.builder(), 7)) {
      MatchClient<Move> client = match.join(Route.roundTrip(ofMillis(150)).withLoss(0.05));
      match.runUntil(() -> client.game().controlled(Runner.class) != null, ofSeconds(5));

      client.link().dropNext(Direction.UP, 20);
      client.play(InputScript.builder(Rules.GAME).hold(RIGHT, ofSeconds(2)).build());
      match.run(ofSeconds(3));

      assertThat(match).hasNoResets().converges();
    }
  }

  @SweepTest(seeds = 20)
  void survivesBadNetworks(Trial trial) {
    trial.play(
        Server.builder(),
        (view, seconds) -> new Move(new Vec2((float) Math.sin(seconds), 0), false));
  }

  @Test
  void aShoveIsExplained() {
    List<String> log = new ArrayList<>();
    var client =
        GameClient.builder(Rules.GAME)
            .onTick(
                report -> {
                  for (Correction correction : report.corrections()) {
                    log.add(report.serverTick() + ": " + correction.cause() + correction.fields());
                  }
                });
    Path report = folder.resolve("report.html");
    try (Match<Move> match = Match.builder(Server.builder()).observe(Report.to(report)).start()) {
      match.join(client, Route.LAN);
      match.run(ofSeconds(1));
      match.world().entities(Runner.class).get(0).set(new Runner(new Vec2(1, 0), Vec2.ZERO));
      match.run(ofSeconds(1));
    }
    assertThat(log).singleElement().asString().contains("SERVER_CHANGE", "position");
    assertThat(report).isNotEmptyFile();
  }

  @Test
  void aRecordedMatchReplays() throws IOException {
    Path file = folder.resolve("match.rec");
    try (Match<Move> match = Match.start(Server.builder(), 1)) {
      Recording recording = match.world().record(file, ForkJoinPool.commonPool());
      match.join(Route.LAN).hold(RIGHT);
      match.run(ofSeconds(2));
      recording.close();
    }
    try (Replay<Move> replay = Replay.open(Rules.GAME, file)) {
      assertThat(replay.findDivergence()).isEmpty();
      replay.seek(replay.lastTick());
      assertThat(replay.entities(Runner.class).get(0).state().position().x()).isGreaterThan(5);
    }
  }

  @Test
  void aToleranceIsAccepted() {
    assertThat(Game.builder("balls", Move.class).entity(Ball.class).build().name())
        .isEqualTo("balls");
  }
}
