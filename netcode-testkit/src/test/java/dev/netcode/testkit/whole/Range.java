package dev.netcode.testkit.whole;

import dev.netcode.field.Axis;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.field.RidesOn;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.Random;
import java.util.function.UnaryOperator;

/** A shooting range: the small game that the tests of this package play. */
final class Range {
  static final float SPEED = 6;

  /** A shot fires a bullet that lives for {@code life} ticks. */
  record Move(@Axis float run, @Press boolean fire, int life) {
    static final Move IDLE = new Move(0, false, 0);
    static final Move RUN = new Move(1, false, 0);
  }

  record Hero(
      @Position @Quantized(step = 0.01) Vec3 position,
      @RidesOn EntityId lift,
      @OwnerOnly int ammo) {
    static Hero at(float x) {
      return new Hero(new Vec3(x, 0, 0), EntityId.NONE, 1000);
    }

    Hero withAmmo(int rounds) {
      return new Hero(position, lift, rounds);
    }
  }

  record Bullet(@Position @Quantized(step = 0.01) Vec3 position, int life, int serial) {}

  record Lift(@Position Vec3 position) {}

  record Crate(@Position @Quantized(step = 0.01) Vec3 position, boolean open) {
    static Crate at(float x, float z) {
      return new Crate(new Vec3(x, 0, z), false);
    }
  }

  record Score(int points) {}

  record Shot(int life) {}

  @SuppressWarnings("ArrayRecordComponent") // Bytes are how a message carries bulk data.
  record Parcel(int number, @MaxLength(1 << 20) byte[] data) {
    static Parcel of(int number, int bytes) {
      byte[] data = new byte[bytes];
      new Random(number).nextBytes(data);
      return new Parcel(number, data);
    }
  }

  static final Game<Move> GAME = game(builder -> builder.predictEverywhere(Lift.class));

  private Range() {}

  static Game<Move> game(UnaryOperator<Game.Builder<Move>> change) {
    return change
        .apply(
            Game.builder("range", Move.class)
                .entity(Hero.class, () -> Range::walk)
                .autonomous(Bullet.class, () -> Range::fly)
                .autonomous(Lift.class, () -> Range::glide)
                .entity(Crate.class)
                .entity(Score.class)
                .event(Shot.class)
                .message(Parcel.class))
        .build();
  }

  static GameServerBuilder<Move> server() {
    return server(GAME);
  }

  static GameServerBuilder<Move> server(Game<Move> game) {
    return GameServer.builder(game).onJoin(player -> player.spawn(Hero.at(0)));
  }

  static Route lag(int roundTripMillis) {
    return Route.roundTrip(Duration.ofMillis(roundTripMillis));
  }

  static Player player(Match<Move> match, int index) {
    return match.world().players().get(index);
  }

  static ServerEntity<Hero> hero(Match<Move> match, int index) {
    return player(match, index).controlled(Hero.class);
  }

  /** Fires in its first frame, and then stands still. */
  static Bot<Move> fireOnce(int life) {
    boolean[] fired = {false};
    return (view, seconds) -> {
      Move move = new Move(0, !fired[0], life);
      fired[0] = true;
      return move;
    };
  }

  private static Hero walk(Hero hero, Move move, Step step) {
    if (move.life() < 0) {
      step.emit(new Shot(move.life()));
      throw new IllegalStateException("a negative life");
    }
    Vec3 position = hero.position().plus(new Vec3(move.run() * SPEED * step.dt(), 0, 0));
    for (Entity<Lift> lift : step.entities(Lift.class)) {
      if (lift.id().equals(hero.lift())) {
        position = glide(lift.state(), step).position().plus(new Vec3(0, 1, 0));
      }
    }
    if (!move.fire() || hero.ammo() == 0) {
      return new Hero(position, hero.lift(), hero.ammo());
    }
    step.emit(new Shot(move.life()));
    if (move.life() > 0) {
      step.spawn(new Bullet(position, move.life(), move.life()));
    }
    return new Hero(position, hero.lift(), hero.ammo() - 1);
  }

  private static Bullet fly(Bullet bullet, Step step) {
    if (bullet.life() == 1) {
      step.remove();
    }
    return new Bullet(
        bullet.position().plus(new Vec3(0, 0, 0.25f)), bullet.life() - 1, bullet.serial());
  }

  private static Lift glide(Lift lift, Step step) {
    return new Lift(lift.position().plus(new Vec3(4 * step.dt(), 0, 0)));
  }
}
