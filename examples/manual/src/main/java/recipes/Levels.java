package recipes;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.List;
import java.util.function.Consumer;
import recipes.Walking.Hero;
import recipes.Walking.Move;

/** Moves everyone to another level. */
public final class Levels {
  public record Level(@MaxLength(32) String name) {}

  public record Chest(@Position Vec2 position) {}

  public static final Game<Move> GAME =
      Walking.game("levels").entity(Level.class).entity(Chest.class).build();

  private Levels() {}

  public static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME)
        .onStart(world -> enter(world, "cellar", List.of(new Vec2(3, 0))))
        .onJoin(player -> player.spawn(new Hero(Vec2.ZERO)));
  }

  static void enter(ServerWorld world, String name, List<Vec2> chests) {
    world.entities(Level.class).forEach(ServerEntity::remove);
    world.entities(Chest.class).forEach(ServerEntity::remove);
    world.spawn(new Level(name));
    chests.forEach(position -> world.spawn(new Chest(position)));
    world.entities(Hero.class).forEach(hero -> hero.teleport(new Hero(Vec2.ZERO)));
  }

  public static GameClientBuilder<Move> client(Consumer<String> loadScenery) {
    return GameClient.builder(GAME)
        .onAppear(Level.class, level -> loadScenery.accept(level.rendered().name()));
  }
}
