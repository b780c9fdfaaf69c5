package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.replay.Replay;
import dev.netcode.testkit.whole.Range.Bullet;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestoreTest {
  @ParameterizedTest
  @ValueSource(longs = {100, 1L << 52})
  void referencesHoldAndNewIdsFollowOnClientsAndInARecording(long nextId, @TempDir Path folder) {
    EntityId liftId = new EntityId(nextId - 5);
    Path file = folder.resolve("match.rec");
    var server =
        GameServer.builder(
                Range.game(
                    builder ->
                        builder
                            .predictEverywhere(Range.Lift.class)
                            .showPlayer(Hero.class)
                            .version("3")))
            .onStart(
                world -> {
                  world.restoreNextId(nextId);
                  world.restore(liftId, new Range.Lift(Vec3.ZERO));
                  world.restore(new EntityId(7), new Hero(Vec3.ZERO, liftId, 5));
                  world.restore(new EntityId(3), Hero.at(9));
                  world.record(file, Runnable::run);
                })
            .onJoin(
                player -> {
                  player.control(player.world().find(new EntityId(7), Hero.class));
                  player.spawnAdditional(Hero.at(2));
                });
    try (Match<Move> match = Match.start(server, 1)) {
      MatchClient<Move> client = match.join(lag(60));
      match.run(ofSeconds(1));
      client.play(Range.fireOnce(200));
      match.run(ofSeconds(1));
      GameClient<Move> game = client.game();
      assertThat(game.entities(Hero.class))
          .extracting(view -> view.id().value())
          .containsExactly(3L, 7L, nextId);
      assertThat(game.controlled(Hero.class).simulated().position().x())
          .as("carried by its lift")
          .isGreaterThan(7);
      assertThat(game.entities(Bullet.class))
          .extracting(view -> view.id().value())
          .containsExactly(nextId + 1, nextId + 2);
      assertThat(match.world().nextId()).isEqualTo(nextId + 3);
      match.drain();
    }
    try (Replay<Move> replay = Replay.open(Range.GAME, file)) {
      assertThat(replay.findDivergence()).isEmpty();
      replay.seek(replay.lastTick() - 1);
      assertThat(replay.entities(Hero.class))
          .extracting(hero -> hero.id().value() + " of " + hero.player())
          .containsExactly("3 of 0", "7 of 1", nextId + " of 1");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0, not that of an entity",
    "-4, not that of an entity",
    "4611686018427387909, provisional",
    "10, not below the restored next id",
    "5, restored twice"
  })
  void aBadIdIsRefused(long id, String message) {
    assertRefused(
        message,
        world -> {
          world.restoreNextId(10);
          world.restore(new EntityId(5), Hero.at(0)).remove();
          world.restore(new EntityId(id), Crate.at(0, 0));
        });
  }

  @Test
  void restoringAtTheWrongTimeIsRefused() {
    Consumer<ServerWorld> counter = world -> world.restoreNextId(10);
    Consumer<ServerWorld> restore = world -> world.restore(new EntityId(5), Hero.at(0));
    Consumer<ServerWorld> spawn = world -> world.spawn(Hero.at(0));
    assertRefused("Call restoreNextId before restore", restore);
    assertRefused(
        "Call record after the last restore",
        counter
            .andThen(world -> world.record(OutputStream.nullOutputStream(), Runnable::run))
            .andThen(restore));
    assertRefused("Call restoreNextId once", counter.andThen(counter));
    assertRefused("before the first spawn", spawn.andThen(counter));
    assertRefused("before the first spawn", counter.andThen(spawn).andThen(restore));
    assertRefused("from 1 to 2^52", world -> world.restoreNextId(0));
    assertRefused("from 1 to 2^52", world -> world.restoreNextId((1L << 52) + 1));
    try (Match<Move> match = Match.start(Range.server().onStart(counter), 1)) {
      assertThatThrownBy(() -> restore.accept(match.world())).hasMessageContaining("in onStart");
    }
  }

  private static void assertRefused(String message, Consumer<ServerWorld> hook) {
    assertThatThrownBy(() -> Match.start(Range.server().onStart(hook), 1))
        .hasMessageContaining(message);
  }
}
