package dev.netcode.testkit.timing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.ClientStats;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.PlayerStats;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** A match of one player's runner and one crate, with what each end did on record. */
final class LinkCourse implements AutoCloseable {
  static final float SPEED = 6;
  static final Route ROUTE = Route.roundTrip(ofMillis(100));
  static final Stick IDLE = new Stick(0, 0, false, false);
  static final Stick RIGHT = new Stick(1, 0, false, false);

  final Match<Stick> match;
  final MatchClient<Stick> client;
  final ServerEntity<Crate> crate;

  /** The client's ticks, from the last call of {@link #film}. */
  final List<TickReport> reports = new ArrayList<>();

  /** The inputs that the server simulated, likewise. */
  final List<Stick> taken = new ArrayList<>();

  /** The crate as {@link Player#rewind} gave it in each tick, likewise. */
  final List<Crate> rewound = new ArrayList<>();

  private final List<Shot> shots = new ArrayList<>();
  private boolean filming;

  record Stick(@Axis float right, @Degrees float yaw, @Press boolean jump, @Press boolean blink) {}

  record Runner(@Position Vec3 position, @Degrees float heading, Quat tilt, float aim, int jumps) {
    Runner shifted(float z) {
      return new Runner(position.plus(new Vec3(0, 0, z)), heading, tilt, aim, jumps);
    }

    Runner turned(float newHeading, Quat newTilt) {
      return new Runner(position, newHeading, newTilt, aim, jumps);
    }
  }

  record Crate(@Position Vec3 position, @Degrees float heading, Quat tilt, float speed) {
    Crate shifted(float z) {
      return new Crate(position.plus(new Vec3(0, 0, z)), heading, tilt, speed);
    }

    Crate turned(float newHeading, Quat newTilt) {
      return new Crate(position, newHeading, newTilt, speed);
    }

    Crate at(float newSpeed) {
      return new Crate(position, heading, tilt, newSpeed);
    }
  }

  /** One frame. */
  record Shot(long nanos, Runner drawn, Runner simulated, Crate crate, double viewTick) {}

  LinkCourse(Route route) {
    this(server(60), UnaryOperator.identity(), route, 1);
  }

  LinkCourse(
      GameServerBuilder<Stick> server,
      UnaryOperator<GameClientBuilder<Stick>> settings,
      Route route,
      long seed) {
    this(Match.builder(server).seed(seed), settings, route);
  }

  LinkCourse(
      Match.Builder<Stick> setUp, UnaryOperator<GameClientBuilder<Stick>> settings, Route route) {
    match = setUp.observe(new Camera()).start();
    crate = match.world().spawn(new Crate(Vec3.ZERO, 0, Quat.IDENTITY, SPEED));
    client = match.join(settings.apply(GameClient.builder(match.game())).onTick(this::note), route);
  }

  static GameServerBuilder<Stick> server(int tickRate) {
    return GameServer.builder(
            Game.builder("course", Stick.class)
                .tickRate(tickRate)
                .entity(Runner.class, () -> LinkCourse::run)
                .autonomous(Crate.class, () -> LinkCourse::slide)
                .build())
        .onJoin(player -> player.spawn(new Runner(Vec3.ZERO, 0, Quat.IDENTITY, 0, 0)));
  }

  /** Returns a bot whose stick is different in every frame. */
  static Bot<Stick> weaving() {
    return (view, seconds) -> new Stick((float) StrictMath.sin(7 * seconds), 0, false, false);
  }

  /** Gives the clocks the time to find their usual delays. */
  LinkCourse settle() {
    match.run(ofSeconds(4));
    return this;
  }

  /** Lets time pass, and returns the frames that were drawn. */
  List<Shot> film(Duration length) {
    shots.clear();
    reports.clear();
    taken.clear();
    rewound.clear();
    filming = true;
    match.run(length);
    filming = false;
    return List.copyOf(shots);
  }

  /** Gives one input in the next frame, and another in those after it. */
  void tap(Stick once, Stick after) {
    Deque<Stick> first = new ArrayDeque<>(List.of(once));
    client.play((view, seconds) -> first.isEmpty() ? after : first.remove());
  }

  /** Checks that from now on each input is on time and is predicted rightly, a press included. */
  void assertInControl() {
    long missed = player().stats().inputsMissed();
    int jumps = runner().state().jumps();
    tap(new Stick(-1, 0, true, false), new Stick(-1, 0, false, false));
    List<Shot> film = film(ofMillis(500));
    assertThat(player().stats().inputsMissed() - missed).as("late inputs").isZero();
    assertThat(runner().state().jumps() - jumps).as("jumps").isOne();
    assertThat(last(taken).right()).isEqualTo(-1);
    assertThat(last(film).drawn().position().x() - film.get(0).drawn().position().x())
        .as("drawn distance")
        .isBetween(-0.55f * SPEED, -0.35f * SPEED);
    assertThat(reports).extracting(TickReport::outcome).contains(Outcome.KEEP);
    assertEndsEqual();
  }

  void assertEndsEqual() {
    client.hold(IDLE);
    match.run(ofSeconds(1));
    assertThat(own().simulated()).isEqualTo(runner().state());
  }

  /** Checks the next half second against the delays that a steady link has at 60 fps. */
  void assertUsualDelays() {
    PlayerStats before = player().stats();
    match.run(ofMillis(500));
    PlayerStats after = player().stats();
    double waitMillis =
        (after.inputWaitMillis() - before.inputWaitMillis())
            / (double) (after.inputsOnTime() - before.inputsOnTime());
    assertThat(after.inputsMissed()).isEqualTo(before.inputsMissed());
    assertThat(waitMillis).as("input wait").isBetween(4.0, 27.0);
    assertThat(viewDelayMillis()).as("view delay").isBetween(33.0, 42.0);
  }

  /** Returns how far the next frame lies behind the server, less the delay of the link. */
  double viewDelayMillis() {
    nextFrame();
    double ticks = match.server().clockTick() - client.game().viewTick();
    return 1000 * ticks / match.game().tickRate()
        - (double) client.link().route().down().medianDelay().toNanos() / 1e6;
  }

  /** Runs until just after the client's next frame. */
  void nextFrame() {
    shots.clear();
    filming = true;
    match.runUntil(() -> !shots.isEmpty(), ofMinutes(2));
    filming = false;
  }

  Player player() {
    return match.world().players().get(0);
  }

  ServerEntity<Runner> runner() {
    return Objects.requireNonNull(player().controlled(Runner.class));
  }

  EntityView<Runner> own() {
    return Objects.requireNonNull(client.game().controlled(Runner.class));
  }

  EntityView<Crate> seenCrate() {
    return client.game().entities(Crate.class).get(0);
  }

  ClientStats stats() {
    return client.game().stats();
  }

  /** Returns how fast something on screen changed from each frame to the next, per second. */
  static List<Double> speeds(List<Shot> film, ToDoubleFunction<Shot> value) {
    List<Double> speeds = new ArrayList<>();
    for (int index = 1; index < film.size(); index++) {
      Shot before = film.get(index - 1);
      Shot after = film.get(index);
      double change = value.applyAsDouble(after) - value.applyAsDouble(before);
      speeds.add(change * 1e9 / (double) (after.nanos() - before.nanos()));
    }
    return speeds;
  }

  static <T> T last(List<T> list) {
    return list.get(list.size() - 1);
  }

  @Override
  public void close() {
    match.close();
  }

  private void note(TickReport report) {
    if (filming) {
      reports.add(report);
    }
  }

  private static Runner run(Runner runner, Stick stick, Step step) {
    if (stick.blink()) {
      step.teleport();
    }
    Vec3 move = new Vec3(stick.right() * SPEED * step.dt(), 0, stick.blink() ? 0.5f : 0);
    int jumps = runner.jumps() + (stick.jump() ? 1 : 0);
    return new Runner(
        runner.position().plus(move), runner.heading(), runner.tilt(), stick.yaw(), jumps);
  }

  private static Crate slide(Crate crate, Step step) {
    Vec3 position = crate.position().plus(new Vec3(crate.speed() * step.dt(), 0, 0));
    return new Crate(position, crate.heading(), crate.tilt(), crate.speed());
  }

  private final class Camera implements MatchObserver<Stick> {
    @Override
    public void serverStarting(Match<Stick> starting, GameServerBuilder<Stick> server) {
      server.onTick(
          world -> {
            if (filming && !world.players().isEmpty()) {
              taken.add(player().input(Stick.class));
              player().rewind(Crate.class).forEach(seen -> rewound.add(seen.state()));
            }
          });
    }

    @Override
    public void frameEnded(MatchClient<Stick> drawing, Stick input) {
      GameClient<Stick> game = drawing.game();
      if (filming
          && drawing == client
          && game.controlled(Runner.class) != null
          && !game.entities(Crate.class).isEmpty()) {
        shots.add(
            new Shot(
                match.nowNanos(),
                own().rendered(),
                own().simulated(),
                seenCrate().rendered(),
                game.viewTick()));
      }
    }
  }
}
