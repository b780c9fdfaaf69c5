package recipes;

import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import recipes.Walking.Move;

/** Shows a team's plan to that team alone. */
public final class Teams {
  public enum Team {
    RED,
    BLUE
  }

  public record Soldier(@Position Vec2 position, Team team) {}

  public record Plan(Team team, Vec2 target) {}

  public static final Game<Move> GAME =
      Game.builder("teams", Move.class)
          .entity(Soldier.class, () -> Teams::march)
          .entity(Plan.class)
          .build();

  private Teams() {}

  public static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME)
        .visibility(Teams::maySee)
        .onStart(
            world -> {
              world.spawn(new Plan(Team.RED, new Vec2(10, 0)));
              world.spawn(new Plan(Team.BLUE, new Vec2(-10, 0)));
            })
        .onJoin(
            player ->
                player.spawn(new Soldier(Vec2.ZERO, player.id() % 2 == 1 ? Team.RED : Team.BLUE)));
  }

  static boolean maySee(Player player, ServerEntity<?> entity) {
    if (entity.state() instanceof Plan plan) {
      ServerEntity<Soldier> soldier = player.controlled(Soldier.class);
      return soldier != null && soldier.state().team() == plan.team();
    }
    return true;
  }

  static Soldier march(Soldier soldier, Move move, Step step) {
    return new Soldier(soldier.position().plus(move.stick().times(step.dt())), soldier.team());
  }
}
