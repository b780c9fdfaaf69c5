package dev.netcode.testkit.timing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.PlayerStats;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** A player who dodges about at 8 m/s and 120 fps, while something else loads the uplink. */
final class Upload implements AutoCloseable {
  private static final float SPEED = 8;
  private static final int SLICE_MILLIS = 10;

  final Match<Heading> match;
  final MatchClient<Heading> client;
  private final Route route;
  private final Random random;
  private Heading heading = new Heading(0, 0);
  private double turnSeconds;
  private Vec3 drawn = Vec3.ZERO;
  private double longestStride;

  record Heading(@Axis float x, @Axis float z) {}

  record Dodger(@Position Vec3 position) {}

  /** What one stretch of play came to. The stride is the most that one frame moved the player. */
  record Figures(
      long corrections, long resets, long lateInputs, double waitMillis, double stride) {}

  Upload(Route route, int historyTicks, long seed) {
    this.route = route;
    random = new Random(seed);
    Game<Heading> game =
        Game.builder("upload", Heading.class).entity(Dodger.class, () -> Upload::move).build();
    match =
        Match.start(
            GameServer.builder(game).onJoin(player -> player.spawn(new Dodger(Vec3.ZERO))), seed);
    client = match.join(GameClient.builder(game).historyTicks(historyTicks), route);
    client.frameRate(120).play(this::dodge);
    match.run(ofSeconds(5));
  }

  /** The delay is there for one spell and gone for the next. */
  static DoubleUnaryOperator steps(int millis, double spellSeconds) {
    return seconds -> seconds % (2 * spellSeconds) < spellSeconds ? millis : 0;
  }

  /** The delay climbs by 300 ms, drops, and rests before it climbs again. */
  static DoubleUnaryOperator climbs(double climbSeconds, double restSeconds) {
    return seconds -> {
      double share = seconds % (climbSeconds + restSeconds) / climbSeconds;
      return share < 1 ? 300 * share : 0;
    };
  }

  /** Plays with the milliseconds that a function of the seconds passed adds to the uplink. */
  Figures play(Duration length, DoubleUnaryOperator addedMillis) {
    long corrections = client.game().stats().corrections();
    long resets = client.game().stats().resets();
    PlayerStats before = match.world().players().get(0).stats();
    longestStride = 0;
    for (long millis = 0; millis < length.toMillis(); millis += SLICE_MILLIS) {
      Duration added = ofNanos((long) (1e6 * addedMillis.applyAsDouble((double) millis / 1000)));
      client.setRoute(route.withUp(up -> up.withLatency(up.medianDelay().plus(added))));
      match.run(ofMillis(SLICE_MILLIS));
    }
    PlayerStats after = match.world().players().get(0).stats();
    return new Figures(
        client.game().stats().corrections() - corrections,
        client.game().stats().resets() - resets,
        after.inputsMissed() - before.inputsMissed(),
        (after.inputWaitMillis() - before.inputWaitMillis())
            / (double) (after.inputsOnTime() - before.inputsOnTime()),
        longestStride);
  }

  @Override
  public void close() {
    match.close();
  }

  private Heading dodge(GameClient<Heading> view, double seconds) {
    EntityView<Dodger> own = view.controlled(Dodger.class);
    if (own != null) {
      longestStride = Math.max(longestStride, own.rendered().position().minus(drawn).length());
      drawn = own.rendered().position();
    }
    if (seconds >= turnSeconds) {
      turnSeconds = seconds + 0.1 + 0.2 * random.nextDouble();
      double angle = 2 * Math.PI * random.nextDouble();
      heading = new Heading((float) StrictMath.cos(angle), (float) StrictMath.sin(angle));
    }
    return heading;
  }

  private static Dodger move(Dodger dodger, Heading heading, Step step) {
    float reach = SPEED * step.dt();
    return new Dodger(
        dodger.position().plus(new Vec3(heading.x() * reach, 0, heading.z() * reach)));
  }
}
