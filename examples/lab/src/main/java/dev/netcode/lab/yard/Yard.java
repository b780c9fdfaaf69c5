package dev.netcode.lab.yard;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.Game;
import dev.netcode.lab.yard.Happenings.Bell;
import dev.netcode.lab.yard.Happenings.Bounced;
import dev.netcode.lab.yard.Happenings.Burst;
import dev.netcode.lab.yard.Happenings.Jumped;
import dev.netcode.lab.yard.Happenings.Knock;
import dev.netcode.lab.yard.Happenings.Note;
import dev.netcode.lab.yard.Happenings.Parcel;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.sweep.Trial;
import dev.netcode.transport.Admission;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** One match of the sweep's game. */
public final class Yard {
  static final float HALF_WIDTH = 24;
  static final float INTEREST_RADIUS = 20;
  private static final Game<Move> SLOW = game(30);
  private static final Game<Move> FAST = game(60);

  private final long seed;
  private final Settings settings;
  private final Referee referee;
  private final Director director;
  private final List<Witness> witnesses = new ArrayList<>();

  private Yard(Trial trial) {
    seed = trial.seed();
    SplittableRandom random = new SplittableRandom(~seed);
    settings = Settings.pick(random);
    referee = new Referee(trial.length(), settings);
    director = new Director(settings, random, referee);
  }

  /** Plays a trial, and fails it if a client or the server saw what it should not have. */
  public static void play(Trial trial) {
    Yard yard = new Yard(trial);
    Match<Move> match = trial.play(Match.builder(yard.server()).observe(yard.referee), yard::join);
    yard.witnesses.forEach(witness -> witness.verifyEnd(match));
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

  private static Game<Move> game(int snapshotRate) {
    return Game.builder("yard", Move.class)
        .snapshotRate(snapshotRate)
        .entity(Runner.class, () -> Runner::simulate)
        .entity(Cart.class, () -> Cart::simulate)
        .autonomous(Lift.class, () -> Lift::simulate)
        .autonomous(Ball.class, () -> Ball::simulate)
        .autonomous(Rocket.class, () -> Rocket::simulate)
        .entity(Crate.class)
        .entity(Beacon.class)
        .entity(Score.class)
        .predictEverywhere(Cart.class)
        .predictEverywhere(Ball.class)
        .event(Jumped.class)
        .event(Burst.class)
        .event(Bounced.class)
        .event(Bell.class)
        .event(Knock.class)
        .message(Note.class)
        .message(Parcel.class)
        .build();
  }

  private GameServerBuilder<Move> server() {
    GameServerBuilder<Move> server =
        GameServer.builder(settings.fastSnapshots() ? FAST : SLOW)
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
    Witness witness = new Witness(seat, referee, builder);
    witnesses.add(witness);
    MatchClient<Move> client = match.join(builder, route, new byte[] {(byte) seat});
    witness.watch(client);
    SplittableRandom random = new SplittableRandom(seed * 1_000 + seat);
    return client.play(new YardBot(seat, random, settings, referee));
  }

  static boolean isVisible(ServerEntity<?> entity, int seat) {
    if (entity.state() instanceof Crate crate) {
      return crate.seenBy().includes(seat);
    }
    return !(entity.state() instanceof Runner runner) || isVisible(runner, seat);
  }

  static boolean isVisible(Runner runner, int seat) {
    return !runner.gear().cloaked() || runner.gear().team().includes(seat);
  }
}
