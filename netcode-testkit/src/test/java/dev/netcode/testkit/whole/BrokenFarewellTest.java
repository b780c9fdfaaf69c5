package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.testkit.Match;
import dev.netcode.testkit.PatchedLibrary;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Parcel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrokenFarewellTest {
  @TempDir Path scratch;

  /** Asserts nothing itself, so whatever fails is one of the match's own conditions. */
  static final class SendThenKick implements Runnable {
    @Override
    public void run() {
      try (Match<Move> match = Match.start(Range.server(), 1)) {
        match.join(lag(50));
        match.run(ofSeconds(1));
        Range.player(match, 0).send(Parcel.of(1, 5000));
        Range.player(match, 0).kick("Over.");
        match.drain();
      }
    }
  }

  @Test
  void aMatchFailsIfAKickOvertakesAMessage() throws Exception {
    new SendThenKick().run();
    try (PatchedLibrary library =
        PatchedLibrary.of(scratch, "protocol/MessageFarewell.java", ">= DEADLINE_NANOS", ">= 0")) {
      assertThatThrownBy(() -> library.run(SendThenKick.class))
          .hasMessageContaining("A close overtook a reliable Parcel");
    }
  }
}
