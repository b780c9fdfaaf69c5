package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.MaxLength;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** One tick of a server and of four clients, whose heroes walk with bags that do not change. */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class BagBenchmark extends Timed {
  private static final int PLAYERS = 4;

  record Item(UUID id, int count, float wear) {}

  record Hero(Runner body, @MaxLength(32) String name, @MaxLength(600) List<Item> bag) {}

  record Bare(Runner body) {}

  /** With 0, the state has neither a bag nor a name. */
  @Param({"0", "60", "600"})
  int items;

  private final List<GameClient<Move>> clients = new ArrayList<>();
  private Class<?> kind;
  private Rig rig;

  @Setup
  public void start() {
    Game<Move> game =
        Game.builder("bags", Move.class)
            .entity(
                Hero.class,
                () ->
                    (hero, move, step) ->
                        new Hero(
                            Running.advance(hero.body(), move, step.dt()), hero.name(), hero.bag()))
            .entity(
                Bare.class,
                () -> (bare, move, step) -> new Bare(Running.advance(bare.body(), move, step.dt())))
            .build();
    SplittableRandom random = new SplittableRandom(1);
    List<Item> bag = new ArrayList<>();
    while (bag.size() < items) {
      bag.add(new Item(new UUID(random.nextLong(), random.nextLong()), random.nextInt(99), 1));
    }
    Record state =
        items == 0 ? new Bare(Runner.at(Vec3.ZERO)) : new Hero(Runner.at(Vec3.ZERO), "Ada", bag);
    kind = state.getClass();
    rig = new Rig(GameServer.builder(game).onJoin(player -> player.spawn(state)));
    while (clients.size() < PLAYERS) {
      clients.add(rig.join(GameClient.builder(game), Rig.ROUTE.withLoss(0.01)));
    }
    rig.settle();
  }

  @Benchmark
  public void tick(Blackhole screen) {
    rig.tick();
    for (GameClient<Move> client : clients) {
      for (EntityView<?> entity : client.entities(kind)) {
        screen.consume(entity.rendered());
      }
    }
  }

  @TearDown
  public void check() {
    clients.forEach(
        client -> Rig.require(client.entities(kind).size() == PLAYERS, "Heroes are missing."));
  }
}
