package dev.netcode.lab.yard;

import dev.netcode.field.EntityId;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.report.Emitted;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import java.util.HashSet;
import java.util.Set;

/**
 * Server code drives the cart and the runners that no player has. Each of its presses happens once.
 */
final class Strays extends Feature {
  // Above the serial of any player's press.
  private static final int FIRST_SERIAL = 10_001;

  private final Set<Integer> dueJumps = new HashSet<>();
  // It stays odd, so that no jump leaves a turret, which must have a player.
  private int serial = FIRST_SERIAL;

  Strays(Referee referee) {
    super(referee);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onTick(this::steer).onEmit(this::checkJump);
  }

  private void steer(ServerWorld world) {
    if (!aboutEvery(0.6)) {
      return;
    }
    ServerEntity<Runner> runner =
        world.entities(Runner.class).stream()
            .filter(each -> each.player() == null)
            .findFirst()
            .orElseGet(() -> world.spawn(Runner.at(somewhereWithin(10), 0).withSecret(0)));
    serial += 2;
    dueJumps.add(serial);
    runner.setInput(towardsTheMiddle(runner.state().position(), true));
    ServerEntity<Cart> cart = only(world, Cart.class);
    if (cart.player() == null) {
      cart.setInput(towardsTheMiddle(Yard.onGround(cart.state().position()), false));
    }
  }

  private Move towardsTheMiddle(Vec3 from, boolean jump) {
    Vec3 way = somewhereWithin(10).minus(from).times(0.1f);
    return new Move(
        new Vec2(way.x(), way.y()),
        random.nextFloat(0.5f),
        random.nextBoolean(),
        Move.aimOf(serial),
        jump,
        false,
        EntityId.NONE);
  }

  private void checkJump(Emitted<?> emitted) {
    if (emitted.event() instanceof Happenings.Jumped jump
        && jump.serial() >= FIRST_SERIAL
        && !dueJumps.remove(jump.serial())) {
      referee.foul("A press of a bot happened twice: %s.", emitted);
    }
  }
}
