package couch;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerWorld;
import dev.netcode.transport.Disconnect;
import java.util.LinkedHashMap;
import java.util.Map;

/** A game for two pads on one client, which has a version and a world that can be saved. */
final class Couch {
  record Pads(@Axis Vec2 first, @Axis Vec2 second) {}

  record Hero(@Position Vec2 position, int pad) {}

  static Hero walk(Hero hero, Pads pads, Step step) {
    Vec2 stick = hero.pad() == 0 ? pads.first() : pads.second();
    return new Hero(hero.position().plus(stick.times(5 * step.dt())), hero.pad());
  }

  record Chest(EntityId next) {}

  record Save(long nextId, Map<EntityId, Chest> chests) {}

  static final Game<Pads> GAME =
      Game.builder("couch", Pads.class)
          .version("1.4")
          .entity(Hero.class, () -> Couch::walk)
          .entity(Chest.class)
          .showPlayer(Hero.class)
          .build();

  private Couch() {}

  static GameServerBuilder<Pads> server() {
    return GameServer.builder(GAME)
        .onJoin(
            player -> {
              player.spawn(new Hero(Vec2.ZERO, 0));
              player.spawnAdditional(new Hero(new Vec2(2, 0), 1));
            });
  }

  static String label(EntityView<Hero> hero, GameClient<Pads> client) {
    long player = hero.playerId();
    return player == 0 ? "nobody" : player == client.playerId() ? "you" : "player " + player;
  }

  static Save save(ServerWorld world) {
    Map<EntityId, Chest> chests = new LinkedHashMap<>();
    world.entities(Chest.class).forEach(chest -> chests.put(chest.id(), chest.state()));
    return new Save(world.nextId(), chests);
  }

  static void load(ServerWorld world, Save save) {
    world.restoreNextId(save.nextId());
    save.chests().forEach(world::restore);
  }

  static String explain(Disconnect why) {
    Disconnect.Versions versions = why.versions();
    return versions == null
        ? why.detail()
        : "You have " + versions.client() + ". This server needs " + versions.server() + ".";
  }
}
