package dev.netcode.lab;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.PlayerStats;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualClient;
import dev.netcode.transport.Disconnect;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * One player on a route, with default settings, who steers all the time and watches a steady mover.
 * Where the mover is drawn tells which moment is on screen.
 */
final class LinkTrial implements AutoCloseable {
  private static final int TICK_RATE = 60;
  // A power of two, so that a float holds each tick's position exactly.
  private static final double METRES_PER_TICK = 0.125;
  private static final double MILLIS_PER_TICK = 1000.0 / TICK_RATE;

  private final Match<Steer> match;
  private final MatchClient<Steer> client;
  private final double oneWayMillis;
  private @Nullable Player player;
  private DoubleSummaryStatistics viewLagTicks = new DoubleSummaryStatistics();
  private long extrapolatedFrames;

  record Steer(@Axis float sideways) {}

  record Pilot(@Position Vec3 position) {}

  record Mover(@Position Vec3 position) {}

  LinkTrial(Route route, double framesPerSecond, int snapshotRate, long seed) {
    Game<Steer> game =
        Game.builder("link", Steer.class)
            .tickRate(TICK_RATE)
            .snapshotRate(snapshotRate)
            .entity(Pilot.class, () -> LinkTrial::steer)
            .autonomous(Mover.class, () -> LinkTrial::move)
            .build();
    GameServerBuilder<Steer> server =
        GameServer.builder(game)
            .onStart(world -> world.spawn(new Mover(Vec3.ZERO)))
            .onJoin(this::admit);
    MatchObserver<Steer> screen =
        new MatchObserver<>() {
          @Override
          public void frameEnded(MatchClient<Steer> drawing, Steer input) {
            drawing.game().entities(Mover.class).forEach(LinkTrial.this::look);
          }
        };
    match = Match.builder(server).seed(seed).withoutInvariants().observe(screen).start();
    // The trial reports a disconnect itself, so the client need not log it.
    client =
        match
            .join(GameClient.builder(game).onDisconnect(why -> {}), route)
            .frameRate(framesPerSecond)
            .play((view, seconds) -> new Steer((float) StrictMath.sin(3 * seconds)));
    oneWayMillis = (double) route.down().medianDelay().toNanos() / 1e6;
  }

  /** Lets time pass, and returns the figures of that stretch alone. */
  LinkFigures run(Duration length) {
    viewLagTicks = new DoubleSummaryStatistics();
    extrapolatedFrames = 0;
    Inputs before = inputs();
    match.run(length);
    Inputs after = inputs();
    double onTime = (double) (after.onTime - before.onTime);
    double missed = (double) (after.missed - before.missed);
    double frames = (double) viewLagTicks.getCount();
    return new LinkFigures(
        (after.waitMillis - before.waitMillis) / onTime,
        missed / (onTime + missed),
        viewLagTicks.getSum() / frames * MILLIS_PER_TICK - oneWayMillis,
        (double) extrapolatedFrames / frames);
  }

  VirtualClient link() {
    return client.link();
  }

  /** Returns why the connection ended, or null if it has not. */
  @Nullable Disconnect disconnect() {
    return client.game().disconnect();
  }

  @Override
  public void close() {
    match.close();
  }

  private void admit(Player joined) {
    player = joined;
    joined.spawn(new Pilot(Vec3.ZERO));
  }

  private void look(EntityView<Mover> mover) {
    double drawnTick = tickOf(mover.rendered());
    viewLagTicks.accept(match.server().clockTick() - drawnTick);
    // Blending back from a standstill draws the mover behind the moment that is extrapolated to.
    if (Math.max(drawnTick, client.game().viewTick()) > tickOf(mover.authoritative())) {
      extrapolatedFrames++;
    }
  }

  private Inputs inputs() {
    if (player == null) {
      return new Inputs(0, 0, 0);
    }
    PlayerStats stats = player.stats();
    return new Inputs(stats.inputsOnTime(), stats.inputsMissed(), stats.inputWaitMillis());
  }

  private static Pilot steer(Pilot pilot, Steer input, Step step) {
    return new Pilot(pilot.position().plus(new Vec3(input.sideways() * step.dt(), 0, 0)));
  }

  private static Mover move(Mover mover, Step step) {
    return new Mover(mover.position().withX((float) ((double) step.tick() * METRES_PER_TICK)));
  }

  private static double tickOf(Mover mover) {
    return mover.position().x() / METRES_PER_TICK;
  }

  private record Inputs(long onTime, long missed, double waitMillis) {}
}
