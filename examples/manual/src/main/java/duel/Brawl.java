package duel;

import dev.netcode.field.Axis;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.Step;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.List;

/** The game of the manual's page on interactions. */
public final class Brawl {
  public record Move(@Axis Vec2 stick, @Press boolean punch, @Press boolean shoot, Vec2 aim) {}

  public record Brawler(@Position Vec2 position, Vec2 knockback, int health, int coins) {}

  public record Coin(@Position Vec2 position) {}

  public record Picked(EntityId coin) {}

  public record Hit(EntityId target) {}

  public static final Game<Move> GAME =
      Game.builder("brawl", Move.class)
          .entity(Brawler.class, () -> Brawl::walk)
          .entity(Coin.class)
          .world(() -> Brawl::pickUp)
          .world(() -> Brawl::fight)
          .predictWithin(Brawler.class, 6)
          .event(Picked.class)
          .event(Hit.class)
          .build();

  private Brawl() {}

  static Brawler walk(Brawler me, Move move, Step step) {
    Vec2 velocity = move.stick().times(5).plus(me.knockback());
    Vec2 knockback = me.knockback().length() < 0.1f ? Vec2.ZERO : me.knockback().times(0.9f);
    return new Brawler(
        me.position().plus(velocity.times(step.dt())), knockback, me.health(), me.coins());
  }

  static void pickUp(WorldStep<Move> world) {
    for (Member<Brawler> brawler : world.shuffled(Brawler.class)) {
      if (!brawler.isPredicted()) {
        continue;
      }
      for (Member<Coin> coin : world.near(Coin.class, brawler.state().position(), 1)) {
        coin.remove();
        Brawler now = brawler.state();
        brawler.set(new Brawler(now.position(), now.knockback(), now.health(), now.coins() + 1));
        brawler.emit(new Picked(coin.id()));
      }
    }
  }

  static void fight(WorldStep<Move> world) {
    for (Member<Brawler> attacker : world.shuffled(Brawler.class)) {
      Move move = world.input(attacker);
      if (move.punch()) {
        punch(world, attacker);
      }
      if (move.shoot()) {
        shoot(world, attacker, move.aim());
      }
    }
  }

  static void punch(WorldStep<Move> world, Member<Brawler> attacker) {
    Vec2 from = attacker.state().position();
    for (Member<Brawler> victim : world.near(Brawler.class, from, 2)) {
      Brawler now = victim.state();
      if (!victim.id().equals(attacker.id())) {
        Vec2 away = now.position().minus(from).normalized();
        victim.set(new Brawler(now.position(), away.times(12), now.health(), now.coins()));
      }
    }
  }

  static void shoot(WorldStep<Move> world, Member<Brawler> shooter, Vec2 aim) {
    for (Entity<Brawler> seen : world.seenBy(shooter, Brawler.class)) {
      Member<Brawler> target = world.find(seen.id(), Brawler.class);
      if (target != null && seen.state().position().distance(aim) < 0.5f) {
        Brawler now = target.state();
        target.set(new Brawler(now.position(), now.knockback(), now.health() - 10, now.coins()));
        shooter.emit(new Hit(target.id()));
      }
    }
  }

  /** Sends every brawler that has no player to a coin. */
  static void driveBots(ServerWorld world) {
    for (ServerEntity<Brawler> bot : world.entities(Brawler.class)) {
      if (bot.player() == null) {
        Vec2 at = bot.state().position();
        List<ServerEntity<Coin>> coins = world.near(Coin.class, at, 20);
        Vec2 way = coins.isEmpty() ? Vec2.ZERO : coins.get(0).state().position().minus(at);
        bot.setInput(new Move(way.normalized(), false, false, Vec2.ZERO));
      }
    }
  }
}
