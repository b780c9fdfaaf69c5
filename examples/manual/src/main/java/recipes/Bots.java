package recipes;

import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.List;
import recipes.Walking.Hero;
import recipes.Walking.Move;

/** Keeps four heroes in the game, and lets bots play those that no person does. */
public final class Bots {
  public static final Game<Move> GAME = Walking.game("bots").build();
  static final Vec2 GOAL = new Vec2(0, 20);

  private Bots() {}

  public static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME)
        .maxPlayers(4)
        .onStart(
            world -> {
              for (int place = 0; place < 4; place++) {
                world.spawn(new Hero(new Vec2(place, 0)));
              }
            })
        .onJoin(player -> player.control(bots(player.world()).get(0)))
        .onTick(world -> bots(world).forEach(Bots::think));
  }

  static List<ServerEntity<Hero>> bots(ServerWorld world) {
    return world.entities(Hero.class).stream().filter(hero -> hero.player() == null).toList();
  }

  static void think(ServerEntity<Hero> bot) {
    bot.setInput(new Move(GOAL.minus(bot.state().position()).limitedTo(1)));
  }
}
