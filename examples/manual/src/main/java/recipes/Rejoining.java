package recipes;

import dev.netcode.field.MaxLength;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.transport.Admission;
import java.time.Duration;
import recipes.Walking.Hero;
import recipes.Walking.Move;

/** Keeps a hero for a player whose game has crashed. */
public final class Rejoining {
  public record Briefing(@MaxLength(200) String text) {}

  public static final Game<Move> GAME = Walking.game("rejoining").message(Briefing.class).build();

  private Rejoining() {}

  public static GameServerBuilder<Move> server(Admission admission) {
    return GameServer.builder(GAME)
        .admission(admission)
        .onJoin(
            player -> {
              player.spawn(new Hero(Vec2.ZERO));
              brief(player);
            })
        .onRejoin(Duration.ofMinutes(2), Rejoining::brief);
  }

  static void brief(Player player) {
    player.send(new Briefing("Find the key."));
  }
}
