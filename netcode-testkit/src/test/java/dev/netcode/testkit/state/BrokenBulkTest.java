package dev.netcode.testkit.state;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.field.MaxLength;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.PatchedLibrary;
import dev.netcode.testkit.network.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A drain lets a streamed field lag, and still finds one that is wrong, stuck or missing. */
class BrokenBulkTest {
  private static final String STREAMS = "!field.streaming && field.inlinedAt != snapshot";

  record Idle(boolean unused) {}

  record Chest(@MaxLength(200) List<Long> bag) {
    static Chest of(long seed) {
      return new Chest(new Random(seed).longs(200).boxed().toList());
    }
  }

  /** Its bag changes faster than it can be streamed. */
  static final class RestlessChest implements Runnable {
    @Override
    public void run() {
      GameServerBuilder<Idle> server =
          GameServer.builder(
                  Game.builder("chest", Idle.class)
                      .tickRate(20)
                      .snapshotRate(20)
                      .entity(Chest.class)
                      .build())
              .onStart(world -> world.spawn(Chest.of(0)))
              .onTick(world -> world.entities(Chest.class).get(0).set(Chest.of(world.tick())));
      try (Match<Idle> match = Match.start(server, 1)) {
        match.join(Route.roundTrip(ofMillis(100))).frameRate(20);
        match.run(ofSeconds(1));
        match.drain();
      }
    }
  }

  static Stream<Arguments> bugs() {
    return Stream.of(
        Arguments.of("bulk/BulkSender.java", STREAMS, STREAMS + " && field.held == null", "bag["),
        Arguments.of("bulk/BulkSender.java", STREAMS, "false", "lacks"),
        Arguments.of(
            "schema/BulkCodec.java",
            "wrap(in.read(lanes[lane].bits()))",
            "wrap(in.read(lanes[lane].bits()) + 1)",
            "bag["));
  }

  @Test
  void theLibraryAsItIsConverges() {
    assertThatCode(new RestlessChest()::run).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @MethodSource("bugs")
  void aBugIsFound(String file, String passage, String bug, String complaint, @TempDir Path scratch)
      throws IOException {
    try (PatchedLibrary broken = PatchedLibrary.of(scratch, file, passage, bug)) {
      assertThatThrownBy(() -> broken.run(RestlessChest.class))
          .isInstanceOf(AssertionError.class)
          .hasMessageContaining(complaint);
    }
  }
}
