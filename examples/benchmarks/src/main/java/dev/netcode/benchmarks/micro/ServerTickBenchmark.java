package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Restless;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A server's tick at 60 Hz, without sockets or encryption, for players who stand in rooms. */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
@Measurement(iterations = 5, time = 3)
public class ServerTickBenchmark extends Timed {
  private static final int RATE = 60;
  private static final double[] LOSSES = {0, 0.002, 0.01, 0.03};

  /** The clients' links. */
  public enum Links {
    /** Round trips from 20 to 180 ms, jitter up to 7 ms, and 0, 0.2, 1 or 3% loss. */
    MIXED,
    /** The same clean link for all. */
    EQUAL
  }

  @Param("64")
  int clients;

  @Param("64")
  int visible;

  @Param Links links;

  private final List<GameClient<Move>> players = new ArrayList<>();
  private Rig rig;

  @Setup
  public void start() {
    Game<Move> game = Running.game().build();
    rig =
        new Rig(
            GameServer.builder(game)
                .maxPlayers(clients)
                .interestRadius(Running.ROOM_VIEW_RADIUS)
                .onJoin(
                    player ->
                        player.spawn(Runner.at(Running.room((int) (player.id() - 1) / visible)))));
    SplittableRandom random = new SplittableRandom(1);
    for (int index = 0; index < clients; index++) {
      Route route =
          links == Links.EQUAL
              ? Rig.ROUTE
              : Route.roundTrip(Duration.ofMillis(random.nextInt(20, 181)))
                  .withJitter(Duration.ofMillis(random.nextInt(8)))
                  .withLoss(LOSSES[index % LOSSES.length]);
      players.add(rig.join(GameClient.builder(game), route, new Restless(index, RATE)));
    }
    rig.settle();
  }

  @Setup(Level.Invocation)
  public void play() {
    rig.updateClients();
    rig.advance();
  }

  @Benchmark
  public void tick() {
    rig.server.update();
  }

  @TearDown
  public void check() {
    int seen = players.stream().mapToInt(client -> client.entities(Runner.class).size()).sum();
    int lastRoom = clients % visible;
    Rig.require(
        seen == (clients - lastRoom) * visible + lastRoom * lastRoom, "Players are missing.");
  }
}
