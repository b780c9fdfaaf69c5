package dev.netcode.testkit.replay;

import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.replay.Orchard.Apple;
import dev.netcode.testkit.replay.Orchard.Gait;
import dev.netcode.testkit.replay.Orchard.Move;
import dev.netcode.testkit.replay.Orchard.Picker;
import dev.netcode.testkit.replay.Orchard.Sign;
import dev.netcode.testkit.replay.Orchard.Thud;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A match in the orchard whose server code meddles, with its own account of every tick. */
final class Harvest implements AutoCloseable {
  final Match<Move> match;
  final Map<Long, List<Object>> worlds = new HashMap<>();
  final Map<Long, List<Thud>> thuds = new HashMap<>();
  Consumer<ServerWorld> hook = world -> {};
  private final SplittableRandom random;

  Harvest(long seed, int players) {
    random = new SplittableRandom(seed);
    match =
        Match.start(
            GameServer.builder(Orchard.GAME)
                .seed(seed)
                .onStart(world -> world.spawn(Orchard.SIGN))
                .onJoin(player -> player.spawn(Orchard.START))
                .onEvent(Thud.class, (source, thud) -> noteThud(thud))
                .onTick(this::onTick),
            seed);
    for (int count = 0; count < players; count++) {
      match
          .join(Route.WIFI)
          .play(
              (view, seconds) ->
                  new Move(1, (float) (40 * seconds), random.nextInt(20) == 0, Gait.RUN));
    }
  }

  static List<Object> worldOf(Replay<Move> replay) {
    return describe(replay::entities);
  }

  void runTicks(int count) {
    long end = match.world().tick() + count;
    match.runUntil(() -> match.world().tick() >= end, Duration.ofSeconds(count));
  }

  @Override
  public void close() {
    match.close();
  }

  private static List<Object> describe(Function<Class<?>, List<? extends Entity<?>>> entities) {
    return Stream.of(Picker.class, Apple.class, Sign.class)
        .flatMap(kind -> entities.apply(kind).stream())
        .<Object>map(entity -> Map.<EntityId, Object>entry(entity.id(), entity.state()))
        .toList();
  }

  private void noteThud(Thud thud) {
    thuds.computeIfAbsent(match.world().tick(), tick -> new ArrayList<>()).add(thud);
  }

  private void onTick(ServerWorld world) {
    hook.accept(world);
    List<ServerEntity<Picker>> pickers = world.entities(Picker.class);
    if (!pickers.isEmpty() && !world.players().isEmpty()) {
      ServerEntity<Picker> picker = pickers.get(random.nextInt(pickers.size()));
      Picker elsewhere = new Picker(new Vec3(random.nextInt(99), 0, 0), 0, -1);
      switch (random.nextInt(60)) {
        case 0 -> picker.set(elsewhere);
        case 1 -> picker.teleport(elsewhere);
        case 2 -> world.spawn(new Apple(Vec3.ZERO, 0));
        case 3 -> world.entities(Apple.class).forEach(ServerEntity::remove);
        case 4 -> world.players().get(0).control(picker);
        case 5 -> {
          Thud thud = new Thud(Vec3.ZERO, Quat.IDENTITY, 0, "hey", List.of(), world.tick());
          picker.emit(thud);
          noteThud(thud);
        }
        default -> {}
      }
    }
    worlds.put(world.tick(), describe(world::entities));
  }
}
