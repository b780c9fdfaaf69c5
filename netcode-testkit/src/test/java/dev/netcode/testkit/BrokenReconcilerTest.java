package dev.netcode.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.netcode.client.GameClient;
import dev.netcode.testkit.Sled.Pull;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each pass condition fails on a reconciler that is broken for that purpose. */
class BrokenReconcilerTest {
  private static final String FILE = "prediction/Reconciler.java";

  @TempDir Path scratch;

  /** Asserts nothing itself, so whatever fails is one of the match's own conditions. */
  static final class OverrunThenShove implements Runnable {
    @Override
    public void run() {
      try (Match<Pull> match = Match.start(Sled.server(Sled.GAME), 7)) {
        MatchClient<Pull> client =
            match.join(GameClient.builder(Sled.GAME).historyTicks(30), Sled.ROUTE);
        client.play((view, seconds) -> new Pull((int) (seconds * 10), false));
        match.run(ofSeconds(1));
        Sled.overrun(match, client);
        Sled.shoveAll(match, 1);
        match.drain();
      }
    }
  }

  static Stream<Arguments> bugs() {
    return Stream.of(
        argumentSet(
            "replays the authoritative tick",
            "long replayed = serverTick + 1;",
            "long replayed = serverTick;",
            "replayed the input of tick (\\d+), at or before the authoritative tick \\1"),
        argumentSet(
            "leaves out the newest input",
            "replayed <= tick;",
            "replayed < tick;",
            "replayed \\d+ inputs after tick \\d+ and reported \\d+, where \\d+ were due"),
        argumentSet(
            "replays the wrong inputs",
            "inputs.get(replayed)",
            "inputs.get(tick)",
            "not the stored Pull"),
        argumentSet(
            "never resets",
            "refilling && !jumped && serverTick <= tick && !inputs.isFull()",
            "true",
            "had to reset at the snapshot of tick \\d+, which its history did not cover"),
        argumentSet(
            "says that it resets, and keeps its state",
            "takeState(authority);\n      clearRings();",
            "clearRings();",
            "did not take the server's state at the reset of tick \\d+: position is"),
        argumentSet(
            "never corrects",
            "!refilling && bodies.agrees(authority)",
            "!refilling",
            "did not converge.*Sled 1 at tick \\d+: position is .*z=0.0. on the client"));
  }

  @ParameterizedTest
  @MethodSource("bugs")
  void theMatchFails(String passage, String replacement, String failure) throws IOException {
    try (PatchedLibrary library = PatchedLibrary.of(scratch, FILE, passage, replacement)) {
      assertThatThrownBy(() -> library.run(OverrunThenShove.class))
          .isInstanceOf(AssertionError.class)
          .hasMessageFindingMatch(failure)
          .hasMessageFindingMatch("seed 7, server tick \\d+");
    }
  }

  @Test
  void theSameMatchPassesOnTheRealReconciler() {
    assertThatCode(new OverrunThenShove()::run).doesNotThrowAnyException();
  }

  @Test
  void aStalePatchSaysSo() {
    assertThatThrownBy(() -> PatchedLibrary.of(scratch, FILE, "no such passage", ""))
        .hasMessageContaining("no longer applies", FILE);
  }
}
