package dev.netcode.lab.yard;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.sweep.Sweep;
import dev.netcode.testkit.sweep.Trial;
import dev.netcode.transport.Admission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** One match of the sweep's game. */
public final class Yard {
  static final float HALF_WIDTH = 24;
  static final float INTEREST_RADIUS = 20;

  private final long seed;
  private final Settings settings;
  private final Referee referee;
  private final Director director;
  private final List<Feature> features = new ArrayList<>();

  private Yard(Trial trial) {
    seed = trial.seed();
    SplittableRandom random = new SplittableRandom(~seed);
    // Four seeds in five play a game with no world motors, whose client takes other paths.
    settings = Settings.pick(random, seed % 5 == 4);
    referee = new Referee(trial.length(), settings, random.split());
    director = new Director(settings, random.split(), referee);
    features.addAll(
        List.of(
            new Bells(referee),
            new Rockets(referee),
            new Targets(referee),
            new Turrets(referee),
            new Viewpoints(referee),
            new Guests(referee, this::join)));
    // A seed that leaves some features out is cheaper, and goes deeper with the others.
    sometimes(random, 3, new Audiences(referee));
    sometimes(random, 3, new Drones(referee));
    sometimes(random, 3, new Gauges(referee));
    sometimes(random, 3, new Gifts(referee));
    sometimes(random, 3, new Rides(referee));
    sometimes(random, 8, new Leaks(referee));
    sometimes(random, 12, new Uploads(referee, this::join));
    sometimes(random, 20, new Flood(referee, this::join));
    sometimes(random, 16, new Downloads(referee, this::join));
    if (settings.rules().interactions()) {
      // Leaving out the bulk transfers pays for part of the extra replays.
      features.removeIf(
          feature ->
              feature instanceof Uploads
                  || feature instanceof Flood
                  || feature instanceof Downloads);
      features.addAll(List.of(new Pickups(referee), new Stomps(referee), new Barrels(referee)));
      sometimes(random, 2, new Strays(referee));
      sometimes(random, 8, new Gremlins(referee));
    }
    sometimes(random, 3, new Squads(referee));
    sometimes(random, 3, new Bags(referee));
  }

  /** Returns a sweep of this game. Guests come on top of its seats. */
  static Sweep sweep() {
    return Sweep.of(Yard::play).clients(3).length(Duration.ofSeconds(25));
  }

  /** Plays a trial, and fails it if a client or the server saw what it should not have. */
  public static void play(Trial trial) {
    Yard yard = new Yard(trial);
    Match.Builder<Move> match = Match.builder(yard.server());
    yard.features.forEach(match::observe);
    if (yard.features.stream().anyMatch(Gremlins.class::isInstance)) {
      match.expectFaults();
    }
    // Three has no factor in common with the five that picks the world motors.
    if (trial.seed() % 3 == 2) {
      trial.behindHost();
    }
    trial.play(match.observe(yard.director).observe(yard.referee), yard::join);
    yard.referee.verifyEnd();
  }

  static int seatOf(Player player) {
    return player.identity().charAt(0);
  }

  static Vec3 onGround(Vec2 point) {
    return new Vec3(point.x(), point.y(), 0);
  }

  static int secretOf(int seat) {
    return 1_000 + seat;
  }

  private void sometimes(RandomGenerator random, int oneIn, Feature feature) {
    if (random.nextInt(oneIn) == 0) {
      features.add(feature);
    }
  }

  private GameServerBuilder<Move> server() {
    GameServerBuilder<Move> server =
        GameServer.builder(settings.rules().game())
            .seed(seed)
            .firstTick(settings.firstTick())
            .bytesPerSecond(settings.bytesPerSecond())
            .interestRadius(INTEREST_RADIUS)
            .visibility((player, entity) -> isVisible(entity, seatOf(player)))
            .priority(Lift.class, 10)
            .priority(Crate.class, 0.5f)
            .admission(
                credential ->
                    CompletableFuture.completedFuture(
                        new Admission.Accept(Character.toString(credential[0]))))
            .onStart(director::start)
            .onJoin(director::respawn)
            .onTick(director::tick);
    return settings.chains() ? server : server.acknowledgedBaselinesOnly();
  }

  private MatchClient<Move> join(Match<Move> match, int seat, Route route) {
    GameClientBuilder<Move> builder =
        GameClient.builder(match.game()).historyTicks(settings.historyTicks());
    ClientCheck witness = new ClientCheck(seat, referee, builder);
    referee.seatNext(seat);
    MatchClient<Move> client = match.join(builder, route, new byte[] {(byte) seat});
    witness.watch(client);
    SplittableRandom random = new SplittableRandom(seed * 1_000 + seat);
    return client.play(new YardBot(client, random, settings, referee));
  }

  static boolean isVisible(ServerEntity<?> entity, int seat) {
    if (entity.state() instanceof Crate crate) {
      return crate.seenBy().includes(seat);
    }
    if (entity.state() instanceof Barrels.Barrel barrel) {
      return barrel.seenBy().includes(seat);
    }
    return !(entity.state() instanceof Runner runner) || isVisible(runner, seat);
  }

  static boolean isVisible(Runner runner, int seat) {
    return !runner.gear().cloaked() || runner.gear().team().includes(seat);
  }
}
