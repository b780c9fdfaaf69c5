package dev.netcode.testkit.interaction;

import dev.netcode.client.EntityView;
import dev.netcode.field.Axis;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.Step;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.time.Duration;

/** A game in which players pick things up, punch, dig, shoot and push crates. */
final class Brawl {
  static final float SPEED = 6;
  static final float REACH = 3;
  static final Route LINK = Route.roundTrip(Duration.ofMillis(120)).withLoss(0.01);

  record Act(
      @Axis Vec2 move,
      @Press boolean use,
      @Press boolean shoot,
      @Quantized(step = 0.001, min = -500, max = 500) Vec2 aim) {
    static final Act IDLE = walk(0);
    static final Act USE = new Act(Vec2.ZERO, true, false, Vec2.ZERO);

    static Act walk(float east) {
      return new Act(new Vec2(east, 0), false, false, Vec2.ZERO);
    }
  }

  record Hero(@Position @Quantized(step = 0.01) Vec2 position, Vec2 push, int coins) {
    static Hero at(float x, float y) {
      return new Hero(new Vec2(x, y), Vec2.ZERO, 0);
    }
  }

  record Loot(@Position Vec2 position) {}

  record Block(@Position Vec2 position) {}

  /** Only server code walks it. */
  record Monster(@Position @Quantized(step = 0.01) Vec2 position, int health) {}

  record Crate(
      @Position @Quantized(step = 0.01) Vec2 position, @Quantized(step = 0.01) Vec2 velocity) {
    static Crate at(float x, float y) {
      return new Crate(new Vec2(x, y), Vec2.ZERO);
    }
  }

  record Picked(EntityId loot) {}

  record Hit(EntityId target) {}

  private Brawl() {}

  static Game.Builder<Act> entities() {
    return Game.builder("brawl", Act.class)
        .entity(Hero.class, () -> Brawl::walk)
        .entity(Loot.class)
        .entity(Block.class)
        .entity(Monster.class)
        .entity(Crate.class)
        .event(Picked.class)
        .event(Hit.class);
  }

  static Game.Builder<Act> rules() {
    return entities().world(() -> Brawl::act).world(() -> Brawl::slide);
  }

  /** Players start two metres apart, along y. */
  static GameServerBuilder<Act> server(Game.Builder<Act> game) {
    return GameServer.builder(game.build())
        .onJoin(player -> player.spawn(Hero.at(0, 2 * (int) (player.id() - 1))));
  }

  static Match<Act> start(GameServerBuilder<Act> server, long seed) {
    return Match.builder(server).seed(seed).start();
  }

  /** Presses in the client's next frame, and then plays on with another input. */
  static void press(MatchClient<Act> client, Act press, Act then) {
    boolean[] pressed = {false};
    client.play(
        (game, seconds) -> {
          Act act = pressed[0] ? then : press;
          pressed[0] = true;
          return act;
        });
  }

  static EntityView<Hero> hero(MatchClient<Act> client) {
    return client.game().controlled(Hero.class);
  }

  private static Hero walk(Hero hero, Act act, Step step) {
    Vec2 next = hero.position().plus(act.move().times(SPEED).plus(hero.push()).times(step.dt()));
    boolean blocked = !step.near(Block.class, next, 1).isEmpty();
    return new Hero(blocked ? hero.position() : next, slowed(hero.push()), hero.coins());
  }

  private static void act(WorldStep<Act> world) {
    for (Member<Hero> hero : world.shuffled(Hero.class)) {
      Act act = world.input(hero);
      if (act.use()) {
        use(world, hero, hero.state().position());
      }
      if (act.shoot()) {
        for (Entity<Monster> seen : world.seenBy(hero, Monster.class)) {
          if (seen.state().position().distance(act.aim()) < 0.02f) {
            hero.emit(new Hit(seen.id()));
          }
        }
      }
    }
  }

  private static void use(WorldStep<Act> world, Member<Hero> hero, Vec2 at) {
    for (Member<Loot> loot : world.near(Loot.class, at, REACH)) {
      loot.remove();
      hero.set(new Hero(at, hero.state().push(), hero.state().coins() + 1));
      hero.emit(new Picked(loot.id()));
    }
    world.near(Block.class, at, REACH).forEach(Member::remove);
    for (Member<Monster> monster : world.near(Monster.class, at, REACH)) {
      monster.set(
          new Monster(
              monster.state().position().plus(new Vec2(0, 1)), monster.state().health() - 10));
      monster.emit(new Hit(monster.id()));
    }
    for (Member<Hero> victim : world.near(Hero.class, at, 1.5f)) {
      if (!victim.id().equals(hero.id())) {
        victim.set(new Hero(victim.state().position(), new Vec2(10, 0), victim.state().coins()));
      }
    }
  }

  private static void slide(WorldStep<Act> world) {
    for (Member<Hero> hero : world.entities(Hero.class)) {
      for (Member<Crate> crate : world.near(Crate.class, hero.state().position(), 1)) {
        if (hero.isPredicted() && crate.isPredicted()) {
          Vec2 away = crate.state().position().minus(hero.state().position()).normalized();
          crate.set(new Crate(crate.state().position(), away.times(2 * SPEED)));
          hero.set(new Hero(hero.state().position(), away.times(-2), hero.state().coins()));
        }
      }
    }
    for (Member<Crate> crate : world.entities(Crate.class)) {
      Crate state = crate.state();
      if (crate.isPredicted()) {
        crate.set(
            new Crate(
                state.position().plus(state.velocity().times(world.dt())),
                slowed(state.velocity())));
      }
    }
  }

  private static Vec2 slowed(Vec2 velocity) {
    return velocity.length() < 0.1f ? Vec2.ZERO : velocity.times(0.93f);
  }
}
