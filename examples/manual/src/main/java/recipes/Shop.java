package recipes;

import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import java.util.HashMap;
import java.util.Map;
import recipes.Walking.Move;

/** Buys and sells items at a player's request. */
public final class Shop {
  public enum Item {
    POTION,
    SWORD
  }

  public record Trader(@OwnerOnly int gold, @OwnerOnly @MaxLength(2) Map<Item, Integer> bag) {}

  public sealed interface Request {}

  public record Buy(int number, Item item) implements Request {}

  public record Sell(int number, Item item) implements Request {}

  public record Reply(int number, boolean accepted) {}

  public static final Game<Move> GAME =
      Game.builder("shop", Move.class)
          .entity(Trader.class, () -> (trader, move, step) -> trader)
          .message(Request.class)
          .message(Reply.class)
          .build();

  private static final Map<Item, Integer> PRICES = Map.of(Item.POTION, 10, Item.SWORD, 80);

  private Shop() {}

  public static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME)
        .onJoin(player -> player.spawn(new Trader(100, Map.of())))
        .onMessage(Buy.class, (player, buy) -> serve(player, buy.number(), buy.item(), 1))
        .onMessage(Sell.class, (player, sell) -> serve(player, sell.number(), sell.item(), -1));
  }

  static void serve(Player player, int number, Item item, int count) {
    ServerEntity<Trader> trader = player.controlled(Trader.class);
    player.send(new Reply(number, trader != null && trade(trader, item, count)));
  }

  static boolean trade(ServerEntity<Trader> trader, Item item, int count) {
    Map<Item, Integer> bag = new HashMap<>(trader.state().bag());
    int held = bag.merge(item, count, Integer::sum);
    int gold = trader.state().gold() - count * PRICES.getOrDefault(item, 0);
    if (held < 0 || gold < 0) {
      return false;
    }
    bag.remove(item, 0);
    trader.set(new Trader(gold, Map.copyOf(bag)));
    return true;
  }
}
