package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One tick of many servers in one JVM, with four players each and 30 snapshots a second. */
public class MatchesBenchmark extends Timed {
  private static final int PLAYERS = 4;

  @Param({"200", "2000"})
  int matches;

  private final List<Rig> rigs = new ArrayList<>();

  @Setup
  public void start() {
    Game<Move> game = Running.game().snapshotRate(30).build();
    for (int number = 0; number < matches; number++) {
      Rig rig = new Rig(Rig.server(game, 0));
      for (int player = 0; player < PLAYERS; player++) {
        rig.join(GameClient.builder(game).ignoreOtherEntities(), Rig.ROUTE);
      }
      rig.settle();
      rigs.add(rig);
    }
  }

  @Setup(Level.Invocation)
  public void play() {
    for (Rig rig : rigs) {
      rig.updateClients();
      rig.advance();
    }
  }

  @Benchmark
  public void tickAllServers() {
    for (Rig rig : rigs) {
      rig.server.update();
    }
  }

  @TearDown
  public void check() {
    Rig.require(
        rigs.stream().allMatch(rig -> rig.server.stats().players() == PLAYERS), "Players left.");
  }
}
