package duel;

import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.List;
import java.util.function.Consumer;

/** The game that shows a family of messages, and positions in a large world. */
public final class Market {
  public record Idle() {}

  public sealed interface Request {}

  public record Buy(int item) implements Request {}

  public record Sell(int item, int price) implements Request {}

  public record Place(double x, double y, double z) {}

  public record Stall(@Position Place at) {}

  public static final Game<Idle> GAME =
      Game.builder("market", Idle.class).entity(Stall.class).message(Request.class).build();

  private Market() {}

  public static GameServerBuilder<Idle> server(Consumer<String> log) {
    return GameServer.builder(GAME)
        .onMessage(Request.class, (player, request) -> log.accept("asked for " + request))
        .onMessage(Buy.class, (player, buy) -> log.accept("bought item " + buy.item()));
  }

  public static List<ServerEntity<Stall>> stallsAround(ServerWorld world, Place at) {
    return world.near(Stall.class, at.x(), at.y(), at.z(), 20);
  }
}
