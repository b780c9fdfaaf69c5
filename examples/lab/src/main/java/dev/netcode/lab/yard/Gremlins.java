package dev.netcode.lab.yard;

import dev.netcode.bridge.EntityType;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.Game;
import dev.netcode.game.GameFault;
import dev.netcode.game.Member;
import dev.netcode.game.WorldStep;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.Objects;

/**
 * A world motor now and then throws or sets invalid states. Nothing that it did before a throw
 * lasts.
 */
final class Gremlins extends Feature {
  private static final int PERIOD_TICKS = 53;

  /** While it exists, the faults happen. Only a motor that then throws marks it. */
  record Gremlin(boolean marked) {}

  /** Only a motor that then throws emits it. */
  record Cackle(int unheard) {}

  Gremlins(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Gremlin.class).event(Cackle.class);
  }

  /** Has the calling world motor fail, if a failure is due in this tick. */
  static void strike(WorldStep<Move> world, Runnable setInvalidStates) {
    for (Member<Gremlin> gremlin : world.entities(Gremlin.class)) {
      if (world.tick() % PERIOD_TICKS == 0) {
        gremlin.set(new Gremlin(true));
        gremlin.emit(new Cackle(0));
        gremlin.spawn(new Gremlin(true));
        world.entities(Runner.class).forEach(runner -> runner.spawn(new Gremlin(true)));
        world.entities(Barrels.Barrel.class).forEach(Member::remove);
        throw new Mischief();
      } else if (world.tick() % PERIOD_TICKS == PERIOD_TICKS / 2) {
        setInvalidStates.run();
      }
    }
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onStart(world -> world.spawn(new Gremlin(false))).onFault(this::check);
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    builder
        .onFault(this::check)
        .onEvent(Cackle.class, cackle -> referee.foul("An undone event reached %s.", client));
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    for (EntityView<Gremlin> gremlin : client.game().entities(Gremlin.class)) {
      if (gremlin.rendered().marked()) {
        referee.foul("An undone change or spawn reached %s.", client);
      }
    }
  }

  private void check(GameFault fault) {
    Throwable cause = Objects.requireNonNull(fault.getCause());
    if (!(cause instanceof Mischief) && !EntityType.isInvalidState(cause)) {
      referee.foul("A fault that the test did not plan: %s", fault);
    }
  }

  private static final class Mischief extends RuntimeException {
    Mischief() {
      super("This fault is part of the test.", null, false, false);
    }
  }
}
