package dev.netcode.quickstart;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.*;
import dev.netcode.game.*;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;

/** The first program. Run it with the argument {@code server}, then once for each client. */
public class Quickstart {
  record Move(
      @Axis float forward,
      @Axis float strafe,
      @Degrees float yaw,
      @Press boolean jump,
      boolean sprint) {}

  record Runner(
      @Position @Quantized(step = 0.01) Vec3 position,
      Vec3 velocity,
      @Degrees float yaw,
      int health) {}

  static final class Walk implements Motor<Runner, Move> {
    @Override
    public Runner simulate(Runner runner, Move move, Step step) {
      float speed = move.sprint() ? 8 : 5;
      float rise = runner.position().y() > 0 ? runner.velocity().y() - 20 * step.dt() : 0;
      rise = move.jump() && runner.position().y() == 0 ? 7 : rise;
      Vec3 velocity = new Vec3(move.strafe() * speed, rise, move.forward() * speed);
      Vec3 next = runner.position().plus(velocity.times(step.dt()));
      return new Runner(next.withY(Math.max(0, next.y())), velocity, move.yaw(), runner.health());
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Game<Move> game =
        Game.builder("arena", Move.class).tickRate(60).entity(Runner.class, Walk::new).build();
    if (args.length > 0 && args[0].equals("server")) {
      try (GameServer<Move> server =
          GameServer.builder(game)
              .onJoin(player -> player.spawn(new Runner(Vec3.ZERO, Vec3.ZERO, 0, 100)))
              .build(UdpServer.bind(7777))) {
        server.run();
      }
      return;
    }
    try (var client = GameClient.builder(game).build(UdpClient.connect("localhost", 7777))) {
      for (int frame = 0; frame < 100 && client.disconnect() == null; frame++, Thread.sleep(50)) {
        client.update(new Move(1, 0, 0, frame % 20 == 0, false));
        for (EntityView<Runner> entity : client.entities(Runner.class)) {
          System.out.println((entity.isControlled() ? "me    " : "other ") + entity.rendered());
        }
      }
    }
  }
}
