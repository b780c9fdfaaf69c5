package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.GameClient;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.server.Player;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One shot: the server rebuilds every target as the shooter saw it. */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class RewindBenchmark extends Timed {
  @Param({"32", "320"})
  int entities;

  private Player shooter;

  @Setup
  public void start() {
    Game<Move> game = Running.game().build();
    Rig rig = new Rig(Rig.server(game, entities - 1));
    rig.join(GameClient.builder(game), Rig.ROUTE);
    rig.settle();
    shooter = rig.server.world().players().get(0);
    Rig.require(rewind().size() == entities, "Entities are missing.");
  }

  @Benchmark
  public List<Entity<Runner>> rewind() {
    return shooter.rewind(Runner.class);
  }
}
