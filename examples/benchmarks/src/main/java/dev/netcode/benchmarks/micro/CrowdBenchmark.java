package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.field.Position;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.List;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A server's tick of monsters that wander and keep apart, each with one query by distance. */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class CrowdBenchmark extends Timed {
  private static final float PERSONAL_SPACE = 1.5f;
  private static final float AREA_EACH = 4;

  /** The code that asks. */
  public enum Asker {
    MOTOR,
    WORLD_MOTOR,
    SERVER_CODE
  }

  record Monster(@Position Vec2 position, Vec2 home) {}

  @Param({"200", "2000"})
  int monsters;

  @Param Asker asker;

  private Rig rig;

  @Setup
  public void start() {
    Game.Builder<Move> game = Game.builder("crowd", Move.class);
    switch (asker) {
      case MOTOR ->
          game.autonomous(
              Monster.class,
              () ->
                  (monster, step) ->
                      moved(
                          monster,
                          step.near(Monster.class, monster.position(), PERSONAL_SPACE),
                          step.tick()));
      case WORLD_MOTOR -> game.entity(Monster.class).world(() -> CrowdBenchmark::keepApart);
      case SERVER_CODE -> game.entity(Monster.class);
    }
    GameServerBuilder<Move> server = GameServer.builder(game.build()).onStart(this::populate);
    rig =
        new Rig(
            asker == Asker.SERVER_CODE ? server.onTick(CrowdBenchmark::keepApartOnServer) : server);
    rig.tick();
    Rig.require(rig.server.stats().faults() == 0, "The monsters' code failed.");
  }

  @Benchmark
  public void tick() {
    rig.tick();
  }

  private void populate(ServerWorld world) {
    SplittableRandom random = new SplittableRandom(1);
    float side = (float) Math.sqrt(monsters * AREA_EACH);
    for (int count = 0; count < monsters; count++) {
      Vec2 home = new Vec2(random.nextFloat(side), random.nextFloat(side));
      world.spawn(new Monster(home, home));
    }
  }

  private static void keepApart(WorldStep<Move> world) {
    for (Member<Monster> monster : world.entities(Monster.class)) {
      monster.set(
          moved(
              monster.state(),
              world.near(Monster.class, monster.state().position(), PERSONAL_SPACE),
              world.tick()));
    }
  }

  private static void keepApartOnServer(ServerWorld world) {
    for (ServerEntity<Monster> monster : world.entities(Monster.class)) {
      monster.set(
          moved(
              monster.state(),
              world.near(Monster.class, monster.state().position(), PERSONAL_SPACE),
              world.tick()));
    }
  }

  /** Walks toward a goal that swings about its home, and away from its neighbours. */
  private static Monster moved(Monster monster, List<? extends Entity<Monster>> near, long tick) {
    float swing = ((tick + (long) (100 * monster.home().x())) & 256) == 0 ? 5 : -5;
    Vec2 way = monster.home().plus(new Vec2(swing, 0)).minus(monster.position()).limitedTo(1);
    for (Entity<Monster> other : near) {
      way = way.plus(monster.position().minus(other.state().position()).normalized());
    }
    return new Monster(monster.position().plus(way.times(0.04f)), monster.home());
  }
}
