package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.Step;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec3;
import dev.netcode.report.Emitted;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A jump hits the dummies that the player saw nearby, and knocks other runners back. On a good link
 * each predicted hit is confirmed, bit for bit, and the count of hits on screen never falls.
 */
final class Stomps extends Feature {
  private static final float REACH = 12;
  private static final float KNOCKBACK_REACH = 4;
  private static final float DUMMY_SPEED = 2;

  private final Map<EntityView<Dummy>, Integer> drawnHits = new HashMap<>();

  /** Server code walks it, so every client draws it delayed. */
  record Dummy(@Position @Quantized(step = 0.01) Vec3 position, int hits) {}

  /** It holds the bits of a coordinate, since events that differ only in a float would match. */
  record Hit(int seenAtBits) {}

  /** A dummy emits it, so it is the predicted event of a delayed entity. */
  record Groan(int serial) {}

  Stomps(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Dummy.class).event(Hit.class).event(Groan.class).world(() -> Stomps::stomp);
  }

  /** Runs a runner's own motor, in which a shot also hits the puck, which is predicted. */
  static Runner runAndAim(Runner runner, Move move, Step step) {
    if (move.fire()) {
      for (Entity<Targets.Puck> puck : step.seen(Targets.Puck.class)) {
        if (puck.state().position().distance(runner.position()) < REACH) {
          step.emit(new Hit(Float.floatToIntBits(puck.state().position().x())));
        }
      }
    }
    return runner.simulate(move, step);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onStart(world -> world.spawn(new Dummy(somewhereWithin(5), 0))).onTick(this::walk);
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    Set<Emitted<Hit>> mustCount = new HashSet<>();
    builder
        .onEvent(
            Hit.class,
            hit -> {
              if (hit.predicted() && referee.isExacting() && referee.hasRoomToSpare(client)) {
                mustCount.add(hit);
              }
            })
        .onCancel(
            Hit.class,
            hit -> {
              if (mustCount.remove(hit) && referee.hasPredictedRightlySince(client, hit.tick())) {
                referee.foul("A hit of %s was cancelled on a good link: %s.", client, hit);
              }
            })
        .onDisappear(Dummy.class, (view, why) -> drawnHits.remove(view));
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    if (!referee.isExacting()) {
      return;
    }
    for (EntityView<Dummy> dummy : client.game().entities(Dummy.class)) {
      int hits = dummy.rendered().hits();
      Integer before = drawnHits.put(dummy, hits);
      if (before != null
          && hits < before
          && referee.hasRoomToSpare(client)
          && referee.hasPredictedRightlySince(client, client.game().tick() - settings.tickRate())) {
        referee.foul("The hits that %s drew fell from %d to %d.", client, before, hits);
      }
    }
  }

  private static void stomp(WorldStep<Move> world) {
    for (Member<Runner> runner : world.entities(Runner.class)) {
      if (world.input(runner).jump()) {
        hitDummies(world, runner);
        knockBack(world, runner);
      }
    }
  }

  private static void hitDummies(WorldStep<Move> world, Member<Runner> runner) {
    for (Entity<Dummy> seen : world.seenBy(runner, Dummy.class)) {
      Member<Dummy> dummy = world.find(seen.id(), Dummy.class);
      Vec3 seenAt = seen.state().position();
      if (dummy != null && seenAt.distance(runner.state().position()) < REACH) {
        Vec3 position = dummy.state().position();
        dummy.set(
            new Dummy(
                position.withY(position.y() > 0 ? position.y() - 1 : position.y() + 1),
                dummy.state().hits() + 1));
        dummy.emit(new Groan(world.input(runner).serial()));
        runner.emit(new Hit(Float.floatToIntBits(seenAt.x())));
      }
    }
  }

  private static void knockBack(WorldStep<Move> world, Member<Runner> runner) {
    Vec3 centre = runner.state().position();
    for (Member<Runner> victim : world.near(Runner.class, centre, KNOCKBACK_REACH)) {
      if (!victim.id().equals(runner.id())) {
        Vec3 position = victim.state().position();
        victim.set(victim.state().with(position.plus(position.minus(centre).withZ(0).times(0.2f))));
      }
    }
  }

  private void walk(ServerWorld world) {
    ServerEntity<Dummy> dummy = only(world, Dummy.class);
    Vec3 position = dummy.state().position();
    int direction = world.tick() / (2L * settings.tickRate()) % 2 == 0 ? 1 : -1;
    float x = position.x() + direction * DUMMY_SPEED / settings.tickRate();
    dummy.set(new Dummy(position.withX(x), dummy.state().hits()));
  }
}
