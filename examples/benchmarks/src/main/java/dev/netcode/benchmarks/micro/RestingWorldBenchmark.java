package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.GameClient;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.ServerWorld;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One server tick for eight players who run among resting crates, at one density. */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class RestingWorldBenchmark extends Timed {
  private static final int PLAYERS = 8;
  private static final float SPACING = 4;
  private static final float RADIUS = 40;

  record Crate(@Position @Quantized(step = 0.01) Vec3 position) {}

  @Param({"10000", "100000"})
  int crates;

  private Rig rig;

  @Setup
  public void start() {
    Game<Move> game = Running.game().entity(Crate.class).build();
    rig = new Rig(Rig.server(game, 0).interestRadius(RADIUS).onStart(this::scatter));
    GameClient<Move> first = rig.join(GameClient.builder(game), Rig.ROUTE);
    for (int player = 1; player < PLAYERS; player++) {
      rig.join(GameClient.builder(game), Rig.ROUTE);
    }
    rig.settle();
    int seen = first.entities(Crate.class).size();
    Rig.require(seen > 300 && seen < 400, "A player sees " + seen + " crates.");
  }

  @Setup(Level.Invocation)
  public void play() {
    rig.updateClients();
    rig.advance();
  }

  @Benchmark
  public void serverTick() {
    rig.server.update();
  }

  private void scatter(ServerWorld world) {
    int side = (int) Math.ceil(Math.sqrt(crates));
    int middle = side / 2;
    for (int index = 0; index < crates; index++) {
      int row = index / side;
      world.spawn(new Crate(new Vec3(index % side - middle, 0, row - middle).times(SPACING)));
    }
  }
}
