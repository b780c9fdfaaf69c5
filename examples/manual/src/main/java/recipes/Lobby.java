package recipes;

import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.List;
import recipes.Walking.Hero;
import recipes.Walking.Move;

/** Starts the match when at least two players are there and all are ready. */
public final class Lobby {
  public record Guest(boolean ready) {}

  public record SetReady(boolean ready) {}

  public static final Game<Move> GAME =
      Walking.game("lobby")
          .entity(Guest.class)
          .showPlayer(Guest.class)
          .message(SetReady.class)
          .build();

  private Lobby() {}

  public static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME)
        .onJoin(player -> player.spawn(new Guest(false)))
        .onMessage(SetReady.class, Lobby::setReady)
        .onTick(Lobby::startIfAllAreReady);
  }

  static void setReady(Player player, SetReady request) {
    for (ServerEntity<Guest> guest : player.world().entities(Guest.class)) {
      if (guest.player() == player) {
        guest.set(new Guest(request.ready()));
      }
    }
  }

  static void startIfAllAreReady(ServerWorld world) {
    List<ServerEntity<Guest>> guests = world.entities(Guest.class);
    if (guests.size() >= 2 && guests.stream().allMatch(guest -> guest.state().ready())) {
      guests.forEach(ServerEntity::remove);
      world.players().forEach(player -> player.spawn(new Hero(Vec2.ZERO)));
      world.drain(); // Nobody else may join.
    }
  }

  public static List<String> lines(GameClient<Move> client) {
    return client.entities(Guest.class).stream()
        .map(guest -> "Player " + guest.playerId() + " ready: " + guest.rendered().ready())
        .toList();
  }
}
