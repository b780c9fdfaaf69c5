package recipes;

import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import java.util.List;
import recipes.Walking.Hero;
import recipes.Walking.Move;

/** Lets any player stop and resume the game. */
public final class Pausing {
  public record Pause() {}

  public record SetPaused(boolean paused) {}

  public static final Game<Move> GAME =
      Game.builder("pausing", Move.class)
          .entity(Hero.class, () -> Pausing::walk)
          .entity(Pause.class)
          .message(SetPaused.class)
          .build();

  private Pausing() {}

  static Hero walk(Hero hero, Move move, Step step) {
    return step.entities(Pause.class).isEmpty() ? Walking.walk(hero, move, step) : hero;
  }

  public static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME)
        .onJoin(player -> player.spawn(new Hero(Vec2.ZERO)))
        .onMessage(SetPaused.class, Pausing::setPaused);
  }

  static void setPaused(Player player, SetPaused request) {
    List<ServerEntity<Pause>> pauses = player.world().entities(Pause.class);
    if (!request.paused()) {
      pauses.forEach(ServerEntity::remove);
    } else if (pauses.isEmpty()) {
      player.world().spawn(new Pause());
    }
  }
}
