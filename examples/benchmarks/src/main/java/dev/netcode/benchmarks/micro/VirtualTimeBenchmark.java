package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Restless;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A second of a test's match on Wi-Fi. 1,000 microseconds is 1,000 times real time. */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class VirtualTimeBenchmark extends Timed {
  @Param({"2", "20"})
  int clients;

  @Param({"false", "true"})
  boolean invariants;

  private Match<Move> match;

  @Setup
  public void start() {
    Match.Builder<Move> builder =
        Match.builder(Rig.server(Running.game().snapshotRate(30).build(), 0));
    match = (invariants ? builder : builder.withoutInvariants()).start();
    for (int number = 0; number < clients; number++) {
      Restless player = new Restless(number, 60);
      match.join(Route.WIFI).play((view, seconds) -> player.next());
    }
  }

  @Benchmark
  public void oneSecond() {
    match.run(Duration.ofSeconds(1));
  }

  @TearDown
  public void check() {
    Rig.require(
        match.clients().get(0).game().entities(Runner.class).size() == clients,
        "Players are missing.");
  }
}
