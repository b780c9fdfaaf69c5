package dev.netcode.benchmarks.bandwidth;

import dev.netcode.benchmarks.output.Console;
import dev.netcode.client.EntityView;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.Traffic;
import dev.netcode.transport.ConnectionState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures all the payload that one client gets of an {@link AsteroidField}, from its join on. */
@Command(
    name = "asteroids",
    showDefaultValues = true,
    description =
        "Sends tumbling, colliding bodies to one client in virtual time, and checks each value.")
public final class AsteroidsCommand implements Callable<Integer> {
  private static final int TICK_RATE = 60;
  private static final int FRAME_RATE = 120;
  private static final int KEPT_TICKS = 1024;

  // Half a step, and the rounding of the floats that the check itself uses.
  private static final double MAX_ERROR_STEPS = 0.501;

  @Option(names = "--bodies", paramLabel = "N", description = "How many bodies there are.")
  int bodies = 250;

  @Option(names = "--round-trip-ms", paramLabel = "N", description = "The link's round trip.")
  int roundTripMs = 50;

  @Option(names = "--loss", paramLabel = "SHARE", description = "Lost each way: 0.01 is 1%%.")
  double loss;

  @Option(names = "--seconds", paramLabel = "N", description = "The length of the match.")
  int seconds = 120;

  @Option(names = "--seed", paramLabel = "N", description = "Picks the scene and the losses.")
  long seed = 1;

  @Mixin Console console = new Console();

  record Watch() {}

  record Figures(
      int bodies,
      int roundTripMs,
      double loss,
      long payloadBytesPerSecond,
      long downBytesPerSecond,
      double collisionsPerSecond,
      double viewDelayMs,
      double extrapolatedFrameShare,
      long checkedValues,
      double greatestErrorSteps) {}

  @Override
  public Integer call() {
    console.requireBetween("--bodies", bodies, 1, 5000);
    console.requireBetween("--round-trip-ms", roundTripMs, 0, 2000);
    console.requireBetween("--loss", loss, 0, 1);
    console.requireBetween("--seconds", seconds, 5, 3600);
    console.print(measure());
    return 0;
  }

  private Figures measure() {
    AsteroidField field = new AsteroidField(bodies, seed);
    List<ServerEntity<Asteroid>> entities = new ArrayList<>();
    Asteroid[][] truth = new Asteroid[KEPT_TICKS][bodies];
    Game<Watch> game =
        Game.builder("asteroids", Watch.class).tickRate(TICK_RATE).entity(Asteroid.class).build();
    GameServerBuilder<Watch> server =
        GameServer.builder(game)
            .onStart(
                world -> {
                  while (entities.size() < bodies) {
                    entities.add(world.spawn(field.state(entities.size())));
                  }
                })
            .onTick(
                world -> {
                  field.step(1f / TICK_RATE);
                  for (int index = 0; index < bodies; index++) {
                    entities.get(index).set(field.state(index));
                    truth[(int) (world.tick() % KEPT_TICKS)][index] = entities.get(index).state();
                  }
                });
    DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    DoubleSummaryStatistics viewDelay = new DoubleSummaryStatistics();
    DoubleSummaryStatistics extrapolated = new DoubleSummaryStatistics();
    try (Match<Watch> match = Match.builder(server).seed(seed).withoutInvariants().start()) {
      MatchClient<Watch> client =
          match.join(Route.roundTrip(Duration.ofMillis(roundTripMs)).withLoss(loss));
      client
          .frameRate(FRAME_RATE)
          .play(
              (view, time) -> {
                if (view.state() == ConnectionState.CONNECTED) {
                  viewDelay.accept(view.stats().viewDelayMillis());
                  extrapolated.accept(view.stats().extrapolating() ? 1 : 0);
                }
                return new Watch();
              });
      Asteroid[] checked = new Asteroid[bodies];
      for (int frame = 0; frame < seconds * TICK_RATE; frame++) {
        match.run(Duration.ofNanos(1_000_000_000L / TICK_RATE));
        for (EntityView<Asteroid> view : client.game().entities(Asteroid.class)) {
          int index = (int) (view.id().value() - entities.get(0).id().value());
          if (!view.authoritative().equals(checked[index])) {
            checked[index] = view.authoritative();
            errors.accept(errorOf(checked[index], index, truth, match.world().tick()));
          }
        }
      }
      Traffic down = client.link().traffic(Direction.DOWN);
      return new Figures(
          bodies,
          roundTripMs,
          loss,
          down.bytes() / seconds,
          down.wireBytes() / seconds,
          (double) field.collisions() / seconds,
          viewDelay.getAverage(),
          extrapolated.getAverage(),
          errors.getCount(),
          errors.getMax());
    }
  }

  /**
   * Returns a decoded state's error against the newest tick that it is a rounding of, or throws.
   */
  private static double errorOf(Asteroid decoded, int index, Asteroid[][] truth, long newestTick) {
    for (long tick = newestTick; tick > Math.max(0, newestTick - KEPT_TICKS); tick--) {
      double error = decoded.errorSteps(truth[(int) (tick % KEPT_TICKS)][index]);
      if (error <= MAX_ERROR_STEPS) {
        return error;
      }
    }
    throw new IllegalStateException(
        "Body %d was decoded as %s, which it never was.".formatted(index, decoded));
  }
}
