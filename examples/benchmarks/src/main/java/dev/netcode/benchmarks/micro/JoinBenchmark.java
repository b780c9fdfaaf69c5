package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.testkit.network.Route;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * Both ends' work from building a client until it draws a whole world at rest, and leaves. The
 * network is simulated, so there is no key agreement in it.
 */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class JoinBenchmark extends Timed {
  private static final int MAX_TICKS = 600;

  @Param({"100", "1000"})
  int entities;

  private final Game<Move> game = Running.game().entity(Crate.class).build();
  private Rig rig;

  record Crate(Vec3 position, int contents) {}

  @Setup
  public void start() {
    rig = new Rig(Rig.server(game, 0));
    for (int number = 0; number < entities; number++) {
      rig.server.world().spawn(new Crate(new Vec3(number % 37, 0, number % 41), number));
    }
  }

  @Benchmark
  public void joinAndLeave() {
    GameClient<Move> client = rig.join(GameClient.builder(game), Route.LAN);
    for (int ticks = 0;
        client.entities(Crate.class).size() < entities || client.controlled(Runner.class) == null;
        ticks++) {
      Rig.require(ticks < MAX_TICKS, "The world did not arrive.");
      rig.tick();
    }
    rig.leave(client);
  }
}
