package dev.netcode.lab.yard;

import dev.netcode.lab.yard.Happenings.Knock;
import dev.netcode.lab.yard.Happenings.Note;
import dev.netcode.lab.yard.Happenings.Parcel;
import dev.netcode.lab.yard.Runner.Gear;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchObserver;
import java.util.List;
import java.util.random.RandomGenerator;

/** The server's code. At random it does all that a client cannot foresee. */
final class Director implements MatchObserver<Move> {
  // Each act comes about once in this time.
  private static final double SECONDS_PER_ROUND = 2.5;
  private static final int ACTS = 150;
  private static final int QUAKE_TICKS = 20;

  private final Settings settings;
  private final RandomGenerator random;
  private final Referee referee;
  private int crates;
  private int notes;
  private double actsDue;
  private long quakeEndTick;

  Director(Settings settings, RandomGenerator random, Referee referee) {
    this.settings = settings;
    this.random = random;
    this.referee = referee;
  }

  /** It comes after the features, whose hooks may change who has a body. */
  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onTick(Director::tellSecrets);
  }

  void start(ServerWorld world) {
    world.spawn(new Lift(new Vec3(Lift.placeAt(world.tick() + 1.0), 0, 0)));
    world.spawn(new Cart(new Vec2(5, 5), 0, 0));
    world.spawn(new Ball(new Vec3(-5, 5, 0), Vec3.ZERO, (short) 0, false));
    age(world.spawn(Beacon.FIRST));
    while (crates < settings.crates()) {
      world.spawn(Crate.of(crates++, 0));
    }
  }

  void respawn(Player player) {
    ServerEntity<Runner> old = player.controlled(Runner.class);
    if (old != null) {
      old.remove();
    }
    age(player.spawn(Runner.at(somewhere(), Yard.seatOf(player))));
  }

  void tick(ServerWorld world) {
    actsDue += referee.isPlaying() ? ACTS / SECONDS_PER_ROUND / settings.tickRate() : 0;
    for (; actsDue >= 1; actsDue--) {
      int act = random.nextInt(ACTS);
      changeScenery(world, act);
      if (!world.players().isEmpty()) {
        Player player = any(world.players());
        write(player, act);
        handOver(player, act);
      }
      if (!world.entities(Runner.class).isEmpty()) {
        meddle(any(world.entities(Runner.class)), act);
      }
    }
    if (world.tick() < quakeEndTick && world.tick() % 2 == 0) {
      world.entities(Crate.class).forEach(Director::shake);
    }
  }

  /** Brings an entity's count of teleports near its wrap. */
  private <S> void age(ServerEntity<S> entity) {
    for (int count = 0; count < settings.teleports(); count++) {
      entity.teleport(entity.state());
    }
  }

  private void changeScenery(ServerWorld world, int act) {
    ServerEntity<Crate> crate = any(world.entities(Crate.class));
    switch (act) {
      case 0, 1, 2, 3 -> shake(crate);
      case 4, 5 -> crate.emit(new Knock(crate.state().serial()));
      case 6 -> {
        crate.remove();
        world.spawn(Crate.of(crates++, 0));
      }
      case 7 -> quakeEndTick = random.nextInt(4) == 0 ? world.tick() + QUAKE_TICKS : quakeEndTick;
      case 8, 9, 10 -> {
        ServerEntity<Beacon> beacon = world.entities(Beacon.class).get(0);
        beacon.teleport(beacon.state().atOtherSite());
      }
      case 14 -> {
        ServerEntity<Ball> ball = world.entities(Ball.class).get(0);
        ball.set(new Ball(ball.state().position(), somewhere().times(0.5f), (short) 60, false));
      }
      case 15, 16 -> world.entities(Rocket.class).forEach(ServerEntity::remove);
      default -> {}
    }
  }

  private void write(Player player, int act) {
    switch (act) {
      case 20, 21, 22, 23 -> player.send(new Note(notes++, "for you"));
      case 24, 25 -> player.world().broadcast(new Note(notes++, "for all ✓"));
      case 26, 27, 28 -> player.sendUnreliable(new Note(notes++, "perhaps"));
      case 29 -> player.sendUnreliable(Parcel.of(random.nextInt(900)));
      case 30 -> {
        if (!referee.isCalm() && player.stats().queuedMessageBytes() < 1_000) {
          player.send(Parcel.of(random.nextInt(settings.maxParcelBytes())));
        }
      }
      default -> {}
    }
  }

  private void handOver(Player player, int act) {
    ServerWorld world = player.world();
    List<ServerEntity<Runner>> runners = world.entities(Runner.class);
    if (act == 40) {
      player.control(world.entities(Cart.class).get(0));
    } else if (act == 41) {
      respawn(player);
    } else if (act == 42 && !runners.isEmpty()) {
      player.control(any(runners));
    } else if (act >= 44 && act < 50 && player.controlled(Runner.class) == null) {
      runners.stream().filter(runner -> runner.player() == player).forEach(ServerEntity::remove);
      respawn(player);
    }
  }

  private void meddle(ServerEntity<Runner> entity, int act) {
    Runner runner = entity.state();
    Gear gear = runner.gear();
    switch (act) {
      case 60, 61 -> entity.set(runner.with(runner.position().plus(somewhere().times(0.05f))));
      case 62 -> entity.teleport(runner.with(somewhere()));
      case 63, 64 -> entity.set(runner.with(new Gear(gear.team(), !gear.cloaked(), false)));
      case 65 -> entity.set(runner.with(new Gear(gear.team(), gear.cloaked(), true)));
      default -> {}
    }
  }

  /** Gives each body the secret of whoever has it now, which nobody else may then read. */
  private static void tellSecrets(ServerWorld world) {
    for (ServerEntity<Runner> runner : world.entities(Runner.class)) {
      int secret = secretOf(runner, runner.state().secret());
      if (secret != runner.state().secret()) {
        runner.set(runner.state().withSecret(secret));
      }
    }
    ServerEntity<Cart> cart = world.entities(Cart.class).get(0);
    int secret = secretOf(cart, cart.state().secret());
    if (secret != cart.state().secret()) {
      cart.set(new Cart(cart.state().position(), cart.state().heading(), secret));
    }
  }

  private static int secretOf(ServerEntity<?> entity, int ifNobodys) {
    Player player = entity.player();
    return player == null ? ifNobodys : Yard.secretOf(Yard.seatOf(player));
  }

  private static void shake(ServerEntity<Crate> crate) {
    crate.set(Crate.of(crate.state().serial(), crate.state().version() + 1));
  }

  private Vec3 somewhere() {
    return new Vec3(random.nextFloat(-20, 20), random.nextFloat(-20, 20), 0);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
