package dev.netcode.lab.yard;

import dev.netcode.bridge.Internals;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec3;
import dev.netcode.replication.ReplicatedEntity;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A player who loses their body to another keeps their view where it was, or becomes a spectator.
 */
final class Viewpoints extends Feature {
  // An entity stays in view until it is a tenth farther than the radius.
  private static final float REACH = 1.1f * Yard.INTEREST_RADIUS + 0.01f;

  // Where each driver of the cart was at the last snapshot at which they drove it.
  private final Map<Long, Vec3> drivenAt = new HashMap<>();

  private final Map<EntityId, Vec3> crateAt = new HashMap<>();

  Viewpoints(Referee referee) {
    super(referee);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onTick(world -> world.players().forEach(this::follow)).onTick(this::noteCrates);
  }

  private void noteCrates(ServerWorld world) {
    if (world.tick() % settings.rules().ticksPerSnapshot() == 0) {
      crateAt.clear();
      world
          .entities(Crate.class)
          .forEach(crate -> crateAt.put(crate.id(), crate.state().position()));
    }
  }

  private void follow(Player player) {
    List<ServerEntity<Crate>> crates = player.world().entities(Crate.class);
    ServerEntity<Cart> cart = player.controlled(Cart.class);
    Vec3 viewpoint = drivenAt.get(player.id());
    if (aboutEvery(30)) {
      player.control(null);
      player.watch(crates.get(random.nextInt(crates.size())));
      drivenAt.remove(player.id());
    } else if (player.controlled(Runner.class) != null
        || player.controlled(Squads.Mate.class) != null
        || player.controlled(Bags.Porter.class) != null) {
      drivenAt.remove(player.id());
    } else if (cart != null && player.world().tick() % settings.rules().ticksPerSnapshot() == 0) {
      drivenAt.put(player.id(), Yard.onGround(cart.state().position()));
    } else if (cart == null && viewpoint != null) {
      for (ServerEntity<Crate> crate : crates) {
        // The view goes by where a crate was at the last snapshot.
        if (crate.state().position().equals(crateAt.get(crate.id()))
            && crate.state().position().distance(viewpoint) > REACH + 1
            && crate instanceof ReplicatedEntity<?> replica
            && Internals.ofPlayer(player).maySee(replica)) {
          referee.foul("The view of %s followed a cart that they had lost.", player);
        }
      }
    }
  }
}
