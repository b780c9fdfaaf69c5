package dev.netcode.testkit.drawn;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.PatchedLibrary;
import dev.netcode.testkit.network.Route;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A client lies about which snapshots it held, in the hope of having a target guessed elsewhere.
 */
class ForgedPictureTest {
  record Trigger(@Press boolean fire) {}

  record Target(@Position Vec2 position) {}

  private static final String HONEST_CLAIM = "scene.parts.nextWhole(before) - (before + 1)";

  @TempDir Path scratch;

  /** The target turns back every few snapshots, so any guess from older ones is far off. */
  static final class Duel implements Runnable {
    @Override
    public void run() {
      Game<Trigger> game = Game.builder("forged", Trigger.class).entity(Target.class).build();
      List<Float> drawn = new ArrayList<>();
      List<Float> rewound = new ArrayList<>();
      var server =
          GameServer.builder(game)
              .onStart(world -> world.spawn(new Target(Vec2.ZERO)))
              .onTick(
                  world -> {
                    world
                        .entities(Target.class)
                        .get(0)
                        .set(new Target(new Vec2(Math.abs(world.tick() % 16 - 8), 0)));
                    for (Player player : world.players()) {
                      if (player.input(Trigger.class).fire()) {
                        rewound.add(player.rewind(Target.class).get(0).state().position().x());
                      }
                    }
                  });
      try (Match<Trigger> match = Match.builder(server).withoutInvariants().start()) {
        MatchClient<Trigger> client = match.join(Route.roundTrip(ofMillis(80)));
        match.run(ofSeconds(3));
        client.play(
            (view, seconds) ->
                new Trigger(
                    seconds > 0.11 * drawn.size()
                        && drawn.add(
                            view.entities(Target.class).get(0).rendered().position().x())));
        match.run(ofSeconds(5));
      }
      assertThat(rewound).hasSizeGreaterThan(40);
      for (int shot = 0; shot < rewound.size(); shot++) {
        assertThat(rewound.get(shot)).isCloseTo(drawn.get(shot), within(0.02f));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-5", "100"})
  void theServerGoesByWhatWasAcknowledged(String claim) throws Exception {
    try (PatchedLibrary library =
        PatchedLibrary.of(scratch, "client/ClientLoop.java", HONEST_CLAIM, claim)) {
      assertThatCode(() -> library.run(Duel.class)).doesNotThrowAnyException();
    }
  }
}
