package dev.netcode.lab.faults;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.InputRecorder;
import dev.netcode.testkit.InputScript;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.time.Duration;

/** The game, and the movement that every client repeats. */
final class Course {
  static final Game<Move> GAME =
      Game.builder("faults", Move.class).entity(Runner.class, KinematicMotor::new).build();

  private static final Duration LENGTH = Duration.ofSeconds(6);

  private Course() {}

  static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME)
        .onJoin(player -> player.spawn(Runner.standingAt(new Vec3(2 * player.id() - 3f, 0, -3))));
  }

  /** Records a bot that jumps on to a box, slides along two walls and crosses the yard. */
  static InputScript<Move> recordMovement() {
    try (Match<Move> match = Match.start(server(), 0)) {
      MatchClient<Move> client = match.join(Route.PERFECT);
      match.runUntil(() -> client.game().controlled(Runner.class) != null, LENGTH);
      InputRecorder<Move> recorder = InputRecorder.start(GAME, client.game());
      client.play(new Tourist());
      match.run(LENGTH);
      return recorder.stop();
    }
  }

  private static final class Tourist implements Bot<Move> {
    private static final double SECONDS_BETWEEN_JUMPS = 2;
    private double nextJumpSeconds = 0.7;

    @Override
    public Move play(GameClient<Move> view, double seconds) {
      EntityView<Runner> self = view.controlled(Runner.class);
      boolean jump = seconds >= nextJumpSeconds && self != null && self.simulated().grounded();
      nextJumpSeconds += jump ? SECONDS_BETWEEN_JUMPS : 0;
      float yaw = (float) (8 * seconds * seconds);
      boolean sprint = seconds < 4 || seconds > 4.5;
      return new Move(1, seconds > 5 ? 0.5f : 0, yaw, jump, sprint);
    }
  }
}
