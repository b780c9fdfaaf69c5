package dev.netcode.testkit;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Sled.Pull;
import dev.netcode.testkit.network.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DrainTest {
  record Comet(@Position @Quantized(step = 0.01) Vec3 position, int life, @OwnerOnly int secret) {}

  record Lift(@Position Vec3 position, @OwnerOnly int secret) {}

  private static final Game<Pull> GAME =
      Game.builder("sky", Pull.class)
          .entity(Sled.class, () -> Sled.MOTOR)
          .autonomous(
              Comet.class,
              () ->
                  (comet, step) -> {
                    if (comet.life() == 0) {
                      step.remove();
                    }
                    return new Comet(
                        comet.position().plus(new Vec3(0.317f, 0, 0)), comet.life() - 1, 1);
                  })
          .autonomous(
              Lift.class,
              () ->
                  (lift, step) ->
                      new Lift(new Vec3(0, (float) (step.tick() % 9), 0), lift.secret()))
          .predictEverywhere(Lift.class)
          .build();

  /** Comets come, cross the view and go without end, and a filter keeps changing its mind. */
  private static GameServerBuilder<Pull> restlessWorld(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return Sled.server(GAME)
        .interestRadius(20)
        .visibility(
            (player, entity) ->
                (entity.id().value() + player.id() + player.world().tick() / 50) % 5 != 0)
        .onStart(world -> world.spawn(new Lift(Vec3.ZERO, 3)))
        .onTick(
            world -> {
              if (world.tick() % 5 == 0) {
                world.spawn(new Comet(new Vec3(-random.nextInt(40), 0, 3), random.nextInt(250), 1));
              }
            });
  }

  static final class RestlessMatch implements Runnable {
    @Override
    public void run() {
      // The checks of each frame would find some of the bugs before the drain could.
      play(Match.builder(restlessWorld(1)).seed(1).withoutInvariants());
    }

    static void play(Match.Builder<Pull> builder) {
      try (Match<Pull> match = builder.start()) {
        match.join(Route.LTE.withLoss(0.2)).hold(new Pull(2, true)).frameRate(144);
        match.join(Route.SATELLITE).frameRate(2).link().clock().setDrift(0.3);
        MatchClient<Pull> cut = match.join(Route.WIFI).hold(new Pull(-3, false));
        match.run(ofSeconds(3));
        cut.cut(ofSeconds(500)).stall(ofSeconds(500));
        match.stallServer(ofMillis(700));
        match.run(ofMillis(500));
        long startNanos = match.nowNanos();

        assertThat(match).converges();
        assertThat(match.nowNanos() - startNanos).isLessThan(ofSeconds(15).toNanos());
      }
    }
  }

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("drain.seeds", 5));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aWorldThatNeverRestsConverges(long seed) {
    RestlessMatch.play(Match.builder(restlessWorld(seed)).seed(seed));
  }

  @Test
  void soDoesOneThatIsTooBigForItsLink() {
    SplittableRandom random = new SplittableRandom(1);
    GameServerBuilder<Pull> crowded =
        restlessWorld(1)
            .visibility((player, entity) -> true)
            .bytesPerSecond(8_000)
            .onTick(
                world ->
                    random
                        .doubles(6, -15, 0)
                        .forEach(x -> world.spawn(new Comet(new Vec3((float) x, 0, 0), 60, 1))));
    try (Match<Pull> match = Match.start(crowded, 1)) {
      match.join(Route.LTE);
      match.run(ofSeconds(3));

      assertThat(match).converges();
    }
  }

  static Stream<Arguments> bugs() {
    return Stream.of(
        argumentSet(
            "a departure is ignored",
            "client/ReceivedEntityRouter.java",
            "leaving.add(remote);",
            "",
            "Comet \\d+ at tick \\d+: it is gone or out of view"),
        argumentSet(
            "an arrival is ignored",
            "client/ReceivedEntityRouter.java",
            "waiting.add(remote);",
            "",
            "lacks (Sled|Comet) \\d+"),
        argumentSet(
            "onlookers get no changes",
            "replication/Replicator.java",
            "entity.onlookerHistory.record(snapshot, scratch, exactScratch);",
            "",
            "position is .* on the client and .* on the server"),
        argumentSet(
            "entities take turns with budget to spare",
            "replication/SnapshotWriter.java",
            "if (!table.needsUpdate(index)) {",
            "if (!table.needsUpdate(index) || (table.history(index) != null"
                + " && !table.history(index).wireLayout.isPredicted() && table.sent(index) != 0"
                + " && (replicator.snapshot + index) % 4 != 0)) {",
            "did not converge.*position is .* on the client and .* on the server"));
  }

  @ParameterizedTest
  @MethodSource("bugs")
  void aBugInReplicationIsFound(
      String file, String passage, String replacement, String failure, @TempDir Path scratch)
      throws IOException {
    try (PatchedLibrary library = PatchedLibrary.of(scratch, file, passage, replacement)) {
      assertThatThrownBy(() -> library.run(RestlessMatch.class))
          .isInstanceOf(AssertionError.class)
          .hasMessageFindingMatch(failure);
    }
  }

  @Test
  void aMotorWithHiddenStateNeverConverges() {
    int[] calls = {0};
    Game<Pull> game = Sled.game(() -> (sled, pull, step) -> new Sled(sled.position(), calls[0]++));
    try (Match<Pull> match = Match.start(Sled.server(game), 2)) {
      match.join(Sled.ROUTE);

      assertThatThrownBy(match::drain)
          .hasMessageContainingAll("mispredicts", "MOTOR", "honks is", "seed 2");
    }
  }

  @Test
  void clientsThatLeftOrVanishedAreNotWaitedFor() {
    try (Match<Pull> match = Match.start(Sled.server(Sled.GAME), 2)) {
      MatchClient<Pull> leaver = match.join(Sled.ROUTE);
      MatchClient<Pull> ghost = match.join(Sled.ROUTE);
      match.join(Sled.ROUTE);
      match.run(ofSeconds(1));
      leaver.game().close();
      ghost.link().vanish();
      match.drain();

      assertThat(match.nowNanos()).isLessThan(ofSeconds(3).toNanos());
      assertThatThrownBy(() -> assertThat(match).converges())
          .hasMessageContaining("client 0 to be connected");
    }
  }
}
