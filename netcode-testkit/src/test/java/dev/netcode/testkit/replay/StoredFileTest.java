package dev.netcode.testkit.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.game.Game;
import dev.netcode.testkit.motor.MotorCheck;
import dev.netcode.testkit.replay.Orchard.Gait;
import dev.netcode.testkit.replay.Orchard.Move;
import dev.netcode.testkit.replay.Orchard.Picker;
import dev.netcode.testkit.replay.Orchard.Sign;
import dev.netcode.testkit.replay.Orchard.Thud;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users keep files like these. If a test here fails, fix the code: never save the files again. */
class StoredFileTest {
  static final Path MATCH = Path.of("src/test/resources/recordings/match-v1.rec");
  private static final Path TRACE = MATCH.resolveSibling("trace-v1.rec");

  @Test
  void aMatchOfVersionOneOpensWhole() {
    try (Replay<Move> replay = Replay.open(Orchard.GAME, MATCH)) {
      assertThat(replay.gameName()).isEqualTo("orchard");
      assertThat(replay.ending()).isEqualTo(Replay.Ending.CLOSED);
      assertThat(List.of(replay.firstTick(), replay.lastTick())).containsExactly(20L, 640L);
      assertThat(replay.entities(Sign.class).get(0).state()).isEqualTo(Orchard.SIGN);
      assertThat(replay.findDivergence()).isEmpty();
      List<Thud> thuds = new ArrayList<>();
      for (long tick = 20; tick <= 640; tick++) {
        replay.seek(tick);
        replay.events(Thud.class).stream().filter(thud -> thud.age() == 5).forEach(thuds::add);
      }
      List<Object> fromFirstKeyframe = Harvest.worldOf(replay);
      replay.seek(20);
      replay.seek(640);
      assertThat(Harvest.worldOf(replay)).isEqualTo(fromFirstKeyframe);
      assertThat(thuds)
          .hasSizeGreaterThan(10)
          .allSatisfy(
              thud -> {
                assertThat(thud.word()).isEqualTo("öof");
                assertThat(thud.heading()).isEqualTo(90);
                assertThat(thud.gaits()).containsExactly(Gait.RUN);
                assertThat(thud.spin().y()).isCloseTo(0.6f, within(0.01f));
              });
    }
  }

  @Test
  void theGoldenTraceHoldsOnThisJdkAndCatchesOneBit() {
    MotorCheck.verifyTrace(Orchard.GAME, TRACE);
    Game<Move> offByOneBit =
        Orchard.builder(
                (picker, move, step) -> {
                  Picker next = Orchard.walk(picker, move, step);
                  double luck = step.tick() < 200 ? next.luck() : Math.nextUp(next.luck());
                  return new Picker(next.position(), luck, next.apples());
                })
            .build();
    assertThatThrownBy(() -> MotorCheck.verifyTrace(offByOneBit, TRACE))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("tick 200, in luck", "StrictMath");
  }

  @Test
  void aNewTraceHoldsAndIsNeitherOverwrittenNorAcceptedInPart(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("trace.rec");
    MotorCheck check = MotorCheck.of(Orchard.GAME, Orchard.START, Orchard.SIGN).ticks(200);
    check.saveTrace(file);
    MotorCheck.verifyTrace(Orchard.GAME, file);
    assertThatThrownBy(() -> check.saveTrace(file)).hasMessageContaining("FileAlreadyExists");
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length - 1));
    assertThatThrownBy(() -> MotorCheck.verifyTrace(Orchard.GAME, file))
        .hasMessageContaining("ends early, at tick 200");
  }
}
