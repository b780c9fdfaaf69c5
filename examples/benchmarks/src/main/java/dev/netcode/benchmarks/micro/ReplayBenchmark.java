package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.GameClient;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A client's update that replays a round trip of 200 ms, motors included. */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class ReplayBenchmark extends Timed {
  @Param({"1", "50"})
  int predicted;

  private Rig rig;
  private GameClient<Move> client;
  private long shoves;

  record Drone(@Position Vec3 position, Vec3 velocity) {
    Drone orbit(Step step) {
      Vec3 pulled = velocity.minus(position.times(step.dt()));
      return new Drone(position.plus(pulled.times(step.dt())), pulled);
    }
  }

  @Setup
  public void start() {
    Game<Move> game = Running.game().autonomous(Drone.class, () -> Drone::orbit).build();
    rig =
        new Rig(
            Rig.server(game, 0)
                .onJoin(
                    player -> {
                      for (int number = 1; number < predicted; number++) {
                        player.spawn(new Drone(new Vec3(number, 1, 0), new Vec3(0, 1, number)));
                      }
                    }));
    client = rig.join(GameClient.builder(game), Route.roundTrip(Duration.ofMillis(200)));
    rig.settle();
  }

  @Setup(Level.Invocation)
  public void shove() {
    ServerEntity<Runner> runner = rig.server.world().entities(Runner.class).get(0);
    runner.set(Runner.at(new Vec3(0, 1 + ++shoves % 7, 0)));
    rig.advance();
    rig.server.update();
  }

  @Benchmark
  public void correctedFrame() {
    rig.updateClients();
  }

  @TearDown
  public void check() {
    Rig.require(client.stats().corrections() > shoves * 9 / 10, "Too few frames replayed.");
  }
}
