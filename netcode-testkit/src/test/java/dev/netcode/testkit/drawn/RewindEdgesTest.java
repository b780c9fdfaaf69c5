package dev.netcode.testkit.drawn;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A rewind holds all that was drawn, also as rationing starts and as entities leave the view. */
class RewindEdgesTest {
  record Trigger(@Press boolean fire, int picture) {}

  /** It crosses 24 m at 6 m/s, and turns back. Off that line it stands. */
  record Walker(@Position @Quantized(step = 0.01) Vec2 position, boolean eastward) {}

  record Noise(long first, long second, long third, long fourth) {}

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<Map<EntityId, Vec2>> pictures = new ArrayList<>();
  private final List<String> misses = new ArrayList<>();
  private int compared;

  @Test
  void aNewWalkerThatHasMissedItsFirstTurnsIsWhereItWasDrawn() {
    shoot(
        crowdedOut(20, 300)
            .onTick(
                world -> {
                  if (world.tick() % 300 == 255) {
                    world.spawn(new Walker(Vec2.ZERO, true));
                  }
                }));
  }

  @Test
  void aWalkerThatWakesAndNeverGetsItsTurnIsWhereItRested() {
    shoot(
        crowdedOut(400, 800)
            .onTick(
                world -> {
                  if (world.tick() == 100) {
                    world
                        .entities(Walker.class)
                        .forEach(walker -> walker.set(new Walker(new Vec2(0, 1), true)));
                  } else if (world.tick() == 420) {
                    world
                        .entities(Walker.class)
                        .forEach(walker -> walker.teleport(new Walker(new Vec2(5, 1), true)));
                  }
                }));
  }

  @Test
  void aWalkerIsThereUntilItsDespawnGetsItsTurn() {
    shoot(crowdedOut(30, 60).interestRadius(10));
  }

  @Test
  void aPredictedWalkerIsThereUntilTheClientHearsThatItHasLeft() {
    shoot(GameServer.builder(game().predictEverywhere(Walker.class).build()).interestRadius(10));
  }

  /** Makes a server whose budget is taken up by noise for the last few ticks of each period. */
  private GameServerBuilder<Trigger> crowdedOut(int noisyTicks, int periodTicks) {
    return GameServer.builder(game().build())
        .bytesPerSecond(8_000)
        .priority(Noise.class, 1_000)
        .priority(Walker.class, 0.01f)
        .onStart(world -> IntStream.range(0, 20).forEach(unused -> world.spawn(noise())))
        .onTick(
            world -> {
              if (world.tick() % periodTicks >= periodTicks - noisyTicks) {
                world.entities(Noise.class).forEach(entity -> entity.set(noise()));
              }
            });
  }

  private void shoot(GameServerBuilder<Trigger> server) {
    server.onJoin(player -> player.watch(Vec3.ZERO)).onTick(this::judge);
    try (Match<Trigger> match = Match.builder(server).seed(1).withoutInvariants().start()) {
      for (int count = 0; count < 20; count++) {
        match.world().spawn(new Walker(new Vec2(count - 10, 0), count % 2 == 0));
      }
      MatchClient<Trigger> shooter = match.join(Route.roundTrip(ofMillis(80)));
      match.run(ofSeconds(3));
      shooter.play(
          (view, seconds) -> {
            Map<EntityId, Vec2> drawn = new HashMap<>();
            view.entities(Walker.class)
                .forEach(walker -> drawn.put(walker.id(), walker.rendered().position()));
            pictures.add(drawn);
            return new Trigger(pictures.size() % 4 == 0, pictures.size() - 1);
          });
      match.run(ofSeconds(15));
    }
    assertThat(compared).isGreaterThan(1_000);
    assertThat(misses.stream().limit(5)).isEmpty();
  }

  private void judge(ServerWorld world) {
    for (Player player : world.players()) {
      Trigger trigger = player.input(Trigger.class);
      if (trigger.fire()) {
        Map<EntityId, Vec2> rewound = new HashMap<>();
        player
            .rewind(Walker.class)
            .forEach(seen -> rewound.put(seen.id(), seen.state().position()));
        pictures
            .get(trigger.picture())
            .forEach(
                (id, drawn) -> {
                  compared++;
                  Vec2 found = rewound.get(id);
                  if (found == null || found.distance(drawn) > 0.03f) {
                    misses.add(world.tick() + ": " + found + " for " + drawn);
                  }
                });
      }
    }
  }

  private Noise noise() {
    return new Noise(random.nextLong(), random.nextLong(), random.nextLong(), random.nextLong());
  }

  private static Game.Builder<Trigger> game() {
    return Game.builder("edges", Trigger.class)
        .autonomous(Walker.class, () -> RewindEdgesTest::walk)
        .entity(Noise.class);
  }

  private static Walker walk(Walker walker, Step step) {
    if (walker.position().y() != 0) {
      return walker;
    }
    float x = walker.position().x();
    boolean eastward = Math.abs(x) > 12 ? x < 0 : walker.eastward();
    return new Walker(new Vec2(x + (eastward ? 6 : -6) * step.dt(), 0), eastward);
  }
}
