package dev.netcode.testkit.interaction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.netcode.math.Vec2;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.PatchedLibrary;
import dev.netcode.testkit.interaction.Brawl.Act;
import dev.netcode.testkit.interaction.Brawl.Crate;
import dev.netcode.testkit.interaction.Brawl.Monster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The checks of overlays, of what motors see and of prediction by distance fail on a broken
 * library.
 */
class BrokenInteractionTest {
  @TempDir Path scratch;

  static Stream<Arguments> bugs() {
    return Stream.of(
        argumentSet(
            "an overlay outlasts its answer",
            "client/Overlay.java",
            "(double) edit.answeredAt <= viewTick ||",
            "",
            "still draws what it did to a delayed entity"),
        argumentSet(
            "a motor sees another moment",
            "client/SeenFrame.java",
            "sampler.sampleHeld(samples, heldThroughTick, tick, pose);",
            "sampler.sampleHeld(samples, heldThroughTick, tick - 0.25, pose);",
            "What a motor of client 0 saw of Monster"),
        argumentSet(
            "a hidden entity stays predicted",
            "replication/Viewpoint.java",
            " && allows(entity));",
            ");",
            "holds Crate .* hidden"));
  }

  @ParameterizedTest
  @MethodSource("bugs")
  void theMatchFails(String file, String passage, String replacement, String failure)
      throws IOException {
    try (PatchedLibrary library = PatchedLibrary.of(scratch, file, passage, replacement)) {
      assertThatThrownBy(() -> library.run(Scuffle.class))
          .isInstanceOf(AssertionError.class)
          .hasMessageFindingMatch(failure);
    }
  }

  @Test
  void theRealLibraryPasses() {
    assertThatCode(new Scuffle()::run).doesNotThrowAnyException();
  }

  /** A player punches and shoots at a walking monster, beside a crate that is hidden at last. */
  static final class Scuffle implements Runnable {
    @Override
    public void run() {
      GameServerBuilder<Act> server =
          Brawl.server(Brawl.rules().predictWithin(Crate.class, 5))
              .visibility(
                  (player, entity) ->
                      !(entity.state() instanceof Crate crate) || crate.position().y() == 0)
              .onStart(world -> world.spawn(new Monster(new Vec2(-2, 0), 100)))
              .onStart(world -> world.spawn(Crate.at(3, 0)))
              .onTick(Scuffle::walk);
      try (Match<Act> match = Brawl.start(server, 1)) {
        MatchClient<Act> client = match.join(Brawl.LINK.withLoss(0));
        match.run(ofSeconds(2));
        Brawl.press(client, new Act(Vec2.ZERO, true, true, Vec2.ZERO), Act.IDLE);
        match.run(ofSeconds(1));
        match.world().entities(Crate.class).get(0).set(Crate.at(3, 1));
        match.run(ofMillis(500));
        match.drain();
      }
    }

    private static void walk(ServerWorld world) {
      ServerEntity<Monster> monster = world.entities(Monster.class).get(0);
      monster.set(
          new Monster(
              monster.state().position().plus(new Vec2(0.02f, 0)), monster.state().health()));
    }
  }
}
