package dev.netcode.lab.yard;

import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a motor spawns leaves with its player, unless the leave hook hands it over. */
final class Turrets extends Feature {
  private static final int MAX_TURRETS = 4;

  private final Set<EntityId> handedOver = new HashSet<>();

  record Turret(@Position @Quantized(step = 0.01) Vec3 position) {}

  Turrets(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Turret.class);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onTick(this::check).onLeave((player, why) -> handOver(player));
  }

  private void handOver(Player leaver) {
    for (ServerEntity<Turret> turret : leaver.world().entities(Turret.class)) {
      if (turret.player() == leaver && random.nextInt(3) == 0) {
        turret.setOwner(null);
        handedOver.add(turret.id());
      }
    }
  }

  private void check(ServerWorld world) {
    List<ServerEntity<Turret>> turrets = world.entities(Turret.class);
    int keptOn = 0;
    for (ServerEntity<Turret> turret : turrets) {
      if (handedOver.contains(turret.id())) {
        keptOn++;
      } else if (turret.player() == null || !world.players().contains(turret.player())) {
        referee.foul("A turret outlasted its player: %s.", turret);
      }
    }
    if (keptOn != handedOver.size()) {
      referee.foul("A turret left with the player who had handed it over.");
    }
    if (turrets.size() > MAX_TURRETS) {
      handedOver.remove(turrets.get(0).id());
      turrets.get(0).remove();
    }
  }
}
