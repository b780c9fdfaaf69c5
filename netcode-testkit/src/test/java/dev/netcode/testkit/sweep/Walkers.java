package dev.netcode.testkit.sweep;

import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import java.util.function.Supplier;

/** The least game. */
final class Walkers {
  private static final Game<Push> GAME = game(() -> Walkers::walk);

  private Walkers() {}

  static GameServerBuilder<Push> server() {
    return server(GAME);
  }

  static GameServerBuilder<Push> server(Game<Push> game) {
    return GameServer.builder(game).onJoin(player -> player.spawn(new Walker(Vec3.ZERO)));
  }

  static Game<Push> game(Supplier<Motor<Walker, Push>> motors) {
    return Game.builder("walkers", Push.class).entity(Walker.class, motors).build();
  }

  static Walker walk(Walker walker, Push push, Step step) {
    return new Walker(walker.position().plus(new Vec3(push.x() * step.dt(), 0, 0)));
  }

  static Push pace(GameClient<Push> view, double seconds) {
    return new Push((long) seconds % 2 == 0 ? 1 : -1);
  }

  /** Fails if the server ever stalls for longer than it can catch up. */
  static void playWithoutLosingTime(Trial trial) {
    if (trial.play(server(), Walkers::pace).server().stats().droppedTicks() > 0) {
      throw new AssertionError("The server lost time.");
    }
  }

  record Push(@Axis float x) {}

  record Walker(@Position Vec3 position) {}
}
