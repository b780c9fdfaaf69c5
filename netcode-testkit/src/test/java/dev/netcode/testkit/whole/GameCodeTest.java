package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.GameClient;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.GameFault;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.motor.MotorCheck;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Score;
import dev.netcode.transport.Admission;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.LocalServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameCodeTest {
  record Picky(@Quantized(step = 1) float value) {
    Picky {
      if (value == 3) {
        throw new IllegalArgumentException("three");
      }
    }
  }

  private final List<GameFault> faults = new ArrayList<>();
  private final List<NativeMotor> motors = new ArrayList<>();
  private final Game<Move> nativeGame =
      Game.builder("native", Move.class).entity(Score.class, NativeMotor::new).build();

  @Test
  void anErrorFromNeutralInputOrFromOnFaultDoesNotEscape() {
    Game<Move> game =
        Range.game(
            builder ->
                builder.neutralInput(
                    last -> {
                      throw new NoClassDefFoundError("Gone");
                    }));
    var server =
        Range.server(game)
            .onFault(faults::add)
            .onFault(
                fault -> {
                  throw new LinkageError("again");
                });
    try (Match<Move> match = Match.builder(server).expectFaults().start()) {
      MatchClient<Move> client = match.join(lag(50)).hold(Move.RUN);
      match.run(ofSeconds(1));
      faults.clear();
      client.stall(ofSeconds(5));
      match.run(ofSeconds(1));
      Hero stopped = Range.hero(match, 0).state();
      match.run(ofSeconds(1));
      assertThat(Range.hero(match, 0).state()).isEqualTo(stopped);
      assertThat(faults).singleElement().asString().contains("neutralInput", "Gone");
    }
  }

  @Test
  void anAdmissionWithNoReasonIsAFault() {
    var server =
        Range.server()
            .admission(credential -> completedFuture(new Admission.Refuse(null)))
            .onFault(faults::add);
    try (Match<Move> match = Match.builder(server).expectFaults().start()) {
      GameClient<Move> client = match.join(lag(50)).game();
      match.run(ofSeconds(1));
      assertThat(client.disconnect().reason()).isEqualTo(Reason.REFUSED);
      assertThat(faults).singleElement().asString().contains("The reason is null");
    }
  }

  @Test
  void anInputThatRefusesItsRoundedValueIsAFault() {
    Game<Picky> game = Game.builder("picky", Picky.class).entity(Score.class).build();
    try (Match<Picky> match =
        Match.builder(GameServer.builder(game)).expectFaults().withoutInvariants().start()) {
      match.join(GameClient.builder(game).onFault(faults::add), lag(50)).hold(new Picky(3.1f));
      match.run(ofSeconds(1));
      assertThat(faults).first().asString().contains("must accept rounded values");
    }
  }

  @Test
  void eachEndpointClosesItsOwnMotorOnceAndWhatThatThrowsIsAFault() {
    var server = GameServer.builder(nativeGame).onFault(faults::add);
    try (Match<Move> match = Match.builder(server).expectFaults().start()) {
      GameClient<Move> client = match.join(lag(50)).game();
      match.run(ofSeconds(1));
      client.close();
      assertThat(motors).extracting(motor -> motor.closes).containsExactly(0, 1);
      motors.get(0).failsToClose = true;
    }
    assertThat(motors).extracting(motor -> motor.closes).containsExactly(1, 1);
    assertThat(faults).singleElement().asString().contains("Closing the motor of Score");
  }

  @Test
  void aServerThatFailsToStartClosesItsMotorAndItsTransport() {
    var server =
        GameServer.builder(nativeGame)
            .onStart(
                world -> {
                  throw new UnsatisfiedLinkError("no physics");
                });
    LocalServer transport = LocalServer.offline(() -> 0);
    assertThatThrownBy(() -> server.build(transport)).hasMessage("no physics");
    assertThat(motors).extracting(motor -> motor.closes).containsExactly(1);
    try (GameClient<Move> client = GameClient.builder(nativeGame).build(transport.connect())) {
      client.update(Move.IDLE);
      assertThat(client.disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
    }
  }

  @Test
  void theMotorCheckAndAReplayCloseEveryMotorThatTheyMake(@TempDir Path folder) {
    Path trace = folder.resolve("trace");
    MotorCheck.of(nativeGame, new Score(0)).ticks(50).saveTrace(trace);
    int checked = motors.size();
    MotorCheck.verifyTrace(nativeGame, trace);
    assertThat(checked).isPositive();
    assertThat(motors).hasSize(checked + 1).allMatch(motor -> motor.closes == 1);
  }

  private final class NativeMotor implements Motor<Score, Move>, AutoCloseable {
    int closes;
    boolean failsToClose;

    NativeMotor() {
      motors.add(this);
    }

    @Override
    public Score simulate(Score score, Move move, Step step) {
      return score;
    }

    @Override
    public void close() {
      closes++;
      if (failsToClose) {
        throw new IllegalStateException("stuck");
      }
    }
  }
}
