package dev.netcode.carball;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.carball.rules.Ball;
import dev.netcode.carball.rules.Car;
import dev.netcode.carball.rules.Chaser;
import dev.netcode.carball.rules.Crate;
import dev.netcode.carball.rules.Drive;
import dev.netcode.carball.rules.Motion;
import dev.netcode.carball.rules.Physics;
import dev.netcode.carball.rules.Pitch;
import dev.netcode.carball.rules.Rules;
import dev.netcode.carball.rules.Score;
import dev.netcode.math.Vec2;
import dev.netcode.server.Recording;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.motor.MotorCheck;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.replay.Replay;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CarballTest {
  private static final Route LINK = Route.roundTrip(ofMillis(100)).withLoss(0.01);

  private static Match<Drive> start() {
    return Match.start(Rules.server(Rules.GAME, Pitch.STANDARD, 100, 1), 1);
  }

  private static List<Vec2> cratePositions(Match<Drive> match) {
    return match.world().entities(Crate.class).stream()
        .map(crate -> crate.state().motion().position())
        .toList();
  }

  @Test
  void aMatchThatScattersCratesConverges() {
    try (Match<Drive> match = start()) {
      for (int index = 0; index < Rules.CARS; index++) {
        match.join(LINK).play((client, seconds) -> Chaser.drive(client, Pitch.STANDARD));
      }
      match.run(ofSeconds(1));
      List<Vec2> before = cratePositions(match);
      match.run(ofSeconds(7));

      assertThat(cratePositions(match))
          .filteredOn(at -> !before.contains(at))
          .hasSizeGreaterThan(5);
      assertThat(match).hasNoResets().converges();
    }
  }

  @Test
  void thePhysicsPassesTheMotorCheck() {
    MotorCheck.of(
            Rules.GAME,
            new Car(Motion.at(new Vec2(-3, 0), 0).moving(new Vec2(10, 0), 0), true),
            new Ball(Motion.at(Vec2.ZERO, 0)),
            new Crate(Motion.at(new Vec2(3, 0.3f), 0)),
            new Crate(Motion.at(new Vec2(4.2f, 0), 0)))
        .ticks(200)
        .verify();
  }

  @Test
  void aRecordingReplaysWithinTolerance(@TempDir Path folder) {
    Path file = folder.resolve("carball.rec");
    try (Match<Drive> match = start();
        Recording recording = match.world().record(file, Runnable::run)) {
      match.run(ofSeconds(8));
      assertThat(recording.isActive()).isTrue();
    }
    try (Replay<Drive> replay = Replay.open(Rules.GAME, file)) {
      assertThat(replay.findDivergence()).isEmpty();
    }
    try (Replay<Drive> replay =
        Replay.open(
            Rules.predictingNearCrates(Rules.entities())
                .world(() -> new Physics<>(new Pitch(20, 9).newEngine(), Rules.SOLIDS))
                .build(),
            file)) {
      assertThat(replay.findDivergence()).isPresent();
    }
  }

  @Test
  void aPlayerTakesOverFromABotAndHandsTheCarBack() {
    try (Match<Drive> match = Match.start(Rules.server(Rules.GAME, Pitch.STANDARD, 0, 1), 1)) {
      MatchClient<Drive> client = match.join(LINK);
      match.run(ofSeconds(2));
      ServerEntity<Car> car = match.world().players().get(0).controlled(Car.class);
      assertThat(client.game().entities(Car.class)).hasSize(Rules.CARS);

      Motion parked = Motion.at(new Vec2(-30, 15), 0);
      car.teleport(car.state().with(parked));
      match.run(ofMillis(500));
      assertThat(car.state().motion().position()).isEqualTo(parked.position());

      client.game().close();
      match.run(ofSeconds(2));
      assertThat(car.isRemoved()).isFalse();
      assertThat(car.state().motion().position().distance(parked.position())).isGreaterThan(3);
    }
  }

  @Test
  void aGoalCountsOnceAndTheBallReturnsToTheCentre() {
    try (Match<Drive> match = start()) {
      MatchClient<Drive> client = match.join(LINK);
      match.run(ofSeconds(1));
      ServerEntity<Ball> ball = match.world().entities(Ball.class).get(0);
      ball.teleport(new Ball(Motion.at(new Vec2(39, 0), 0).moving(new Vec2(10, 0), 0)));
      match.run(ofMillis(600));

      assertThat(client.game().entities(Score.class).get(0).rendered()).isEqualTo(new Score(1, 0));
      assertThat(ball.state().motion().position().length()).isLessThan(10);
    }
  }
}
