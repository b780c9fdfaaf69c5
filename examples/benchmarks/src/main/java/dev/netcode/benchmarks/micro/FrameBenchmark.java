package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** A client's frame at 60 a second: it updates, and reads the state to draw of every entity. */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class FrameBenchmark extends Timed {
  @Param({"100", "1000"})
  int entities;

  @Param({"30", "60"})
  int snapshotHz;

  private Rig rig;
  private GameClient<Move> client;

  @Setup
  public void start() {
    Game<Move> game = Running.game().snapshotRate(snapshotHz).build();
    rig = new Rig(Rig.server(game, entities - 1));
    client = rig.join(GameClient.builder(game), Rig.ROUTE);
    rig.settle();
  }

  @Setup(Level.Invocation)
  public void serve() {
    rig.advance();
    rig.server.update();
  }

  @Benchmark
  public void frame(Blackhole screen) {
    rig.updateClients();
    for (EntityView<Runner> entity : client.entities(Runner.class)) {
      screen.consume(entity.rendered());
    }
  }

  @TearDown
  public void check() {
    Rig.require(client.entities(Runner.class).size() == entities, "Entities are missing.");
  }
}
