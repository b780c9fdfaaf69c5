package dev.netcode.testkit;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.netcode.game.Game;
import dev.netcode.testkit.Sled.Pull;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputScriptTest {
  private static final InputScript<Pull> SCRIPT =
      InputScript.builder(Sled.GAME)
          .hold(new Pull(1, true), ofMillis(500))
          .hold(new Pull(2, true), 1)
          .hold(new Pull(3, true), 1)
          .hold(new Pull(4, false), 9)
          .build();

  private final List<Pull> onServer = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(doubles = {12, 30, 59.94, 144, 1000})
  void theServerGetsEachInputOnItsTickAtAnyFrameRate(double framesPerSecond) {
    try (Match<Pull> match = start()) {
      MatchClient<Pull> client = match.join(Sled.ROUTE).frameRate(framesPerSecond);
      match.run(ofSeconds(2));
      client.forgetOutcomes().play(SCRIPT);
      match.run(ofSeconds(2));

      assertThat(client.isPlayingScript()).isFalse();
      assertThat(onServer).containsSequence(SCRIPT.inputs());
      assertThat(onServer).filteredOn(pull -> pull.speed() != 0).hasSize(41);
      assertThat(client.game().controlled(Sled.class).simulated().honks()).isEqualTo(3);
      assertThat(client).hasNoCorrections();
    }
  }

  @Test
  void aRecordingHoldsWhatTheServerGotAndNoReplayedTick(@TempDir Path folder) throws IOException {
    try (Match<Pull> match = start()) {
      MatchClient<Pull> client = match.join(Sled.ROUTE).frameRate(47);
      match.run(ofSeconds(1));
      long firstTick = client.game().tick();
      InputRecorder<Pull> recorder = InputRecorder.start(Sled.GAME, client.game());
      client.play((view, seconds) -> new Pull((int) (seconds * 50), view.tick() % 9 == 0));
      Sled.shoveAll(match, 1);
      match.run(ofSeconds(2));
      long ticks = client.game().tick() - firstTick;
      recorder.stop().save(folder.resolve("inputs"));
      match.drain();

      assertThat(InputScript.load(Sled.GAME, folder.resolve("inputs")).inputs())
          .isEqualTo(onServer.subList((int) firstTick - 1, (int) (firstTick + ticks) - 1))
          .anyMatch(Pull::honk);
    }
  }

  @Test
  void aDamagedOrForeignFileIsRefused(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("inputs");
    SCRIPT.save(file);
    Game<Pull> slower = Game.builder("sleds", Pull.class).tickRate(30).build();
    assertThatIOException()
        .isThrownBy(() -> InputScript.load(slower, file))
        .withMessageContainingAll("60 ticks", "30 ticks");

    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatIOException()
          .isThrownBy(() -> InputScript.load(Sled.GAME, file))
          .withMessageContaining("damaged");
    }
  }

  /** Keeps the player's input of every tick from the second on. */
  private Match<Pull> start() {
    return Match.start(
        Sled.server(Sled.GAME)
            .onTick(
                world -> {
                  if (world.tick() > 1) {
                    onServer.add(
                        world.players().isEmpty()
                            ? Sled.GAME.blankInput()
                            : world.players().get(0).input(Pull.class));
                  }
                }),
        5);
  }
}
