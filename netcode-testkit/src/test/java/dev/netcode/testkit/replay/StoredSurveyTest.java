package dev.netcode.testkit.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.testkit.InputScript;
import dev.netcode.testkit.motor.MotorCheck;
import dev.netcode.testkit.replay.Survey.Reading;
import dev.netcode.testkit.replay.Survey.Station;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Files of version 1, in which a number with no limit stops about two billion steps from zero. If a
 * test here fails, fix the code: never save the files again.
 */
class StoredSurveyTest {
  private static final Path MATCH = StoredFileTest.MATCH.resolveSibling("survey-match-v1.rec");
  private static final Path TRACE = MATCH.resolveSibling("survey-trace-v1.rec");
  private static final Path SCRIPT = MATCH.resolveSibling("survey-v1.script");

  /** The survey's samples, as the library that wrote the files read them back. */
  private static final List<Reading> STORED =
      List.of(
          new Reading(1.234f, 0.5f, 13 * 0.001, -11, 7, 20, 3, 2000, new Vec2(1, 2), List.of()),
          new Reading(-3.5f, -2.5f, -70, -99.5, -7, 5, -40_000, -4000, Vec2.ZERO, List.of(-1L)),
          new Reading(
              2e6f,
              40_000.5f,
              -2_000_000.001,
              -2e6,
              2_000_000_001,
              2_000_000_000,
              2_000_000_001,
              -4_000_000_000_000L,
              new Vec2(-2e7f, 400_000.25f),
              List.of(70_000L, -2_000_000_001L)),
          new Reading(
              2_147_483.8f,
              2_147_483.8f,
              2_147_483.647,
              -10,
              Integer.MAX_VALUE,
              Integer.MAX_VALUE,
              2_147_483_647,
              2_147_483_647_000L,
              new Vec2(21_474_836f, 1),
              List.of(2_147_483_647L, 1L)),
          new Reading(
              -2_147_483.8f,
              -2.5f,
              -2_147_483.647,
              -2_147_493.647,
              -2_147_483_647,
              5,
              -2_147_483_647,
              -5_000_000_000_000L,
              new Vec2(1, -21_474_836f),
              List.of(-2_147_483_647L)));

  @Test
  void aMatchOpensWholeAndReplays() {
    try (Replay<Reading> replay = Replay.open(Survey.GAME, MATCH)) {
      assertThat(replay.ending()).isEqualTo(Replay.Ending.CLOSED);
      assertThat(List.of(replay.firstTick(), replay.lastTick())).containsExactly(0L, 180L);
      assertThat(replay.findDivergence()).isEmpty();
      List<Reading> inputs = new ArrayList<>();
      List<Reading> states = new ArrayList<>();
      for (long tick = 0; tick <= 180; tick++) {
        replay.seek(tick);
        for (RecordedEntity<Station, Reading> station : replay.entities(Station.class)) {
          inputs.add(station.input());
          states.add(station.state().latest());
        }
      }
      assertThat(inputs).containsAll(STORED);
      assertThat(states).containsAll(STORED);
      assertEventsAreAsStored(replay);
    }
  }

  @Test
  void aGoldenTraceHolds() {
    MotorCheck.verifyTrace(Survey.GAME, TRACE);
    try (Replay<Reading> replay = Replay.open(Survey.GAME, TRACE)) {
      assertThat(replay.entities(Station.class).get(0).state()).isEqualTo(Survey.START);
      assertEventsAreAsStored(replay);
    }
  }

  @Test
  void aGoldenTraceCatchesAnotherEvent() {
    Game<Reading> changed =
        Survey.game(
            (station, input, step) -> {
              if (step.tick() != 100) {
                return Survey.log(station, input, step);
              }
              step.emit(new Survey.Logged(0, Survey.SAMPLES.get(3)));
              return new Station(input);
            });
    assertThatThrownBy(() -> MotorCheck.verifyTrace(changed, TRACE))
        .hasMessageContainingAll("tick 100", "Logged.reading.east");
  }

  @Test
  void aGameThatRoundsTheEventDifferentlyIsRefused() {
    record Logged(@Quantized(step = 2) int sample, Reading reading) {}
    Game<Reading> changed =
        Game.builder("survey", Reading.class)
            .entity(Station.class, () -> Survey::log)
            .event(Logged.class)
            .build();
    assertThatThrownBy(() -> Replay.open(changed, MATCH))
        .hasMessageContainingAll("other records", "Logged.sample");
  }

  @Test
  void anInputScriptOpensWhole() throws IOException {
    List<Reading> expected = new ArrayList<>();
    STORED.forEach(reading -> expected.addAll(Collections.nCopies(10, reading)));
    assertThat(InputScript.load(Survey.GAME, SCRIPT).inputs()).isEqualTo(expected);
  }

  private static void assertEventsAreAsStored(Replay<Reading> replay) {
    List<Survey.Logged> events = new ArrayList<>();
    for (long tick = replay.firstTick(); tick <= replay.lastTick(); tick++) {
      replay.seek(tick);
      events.addAll(replay.events(Survey.Logged.class));
    }
    assertThat(events)
        .hasSizeGreaterThan(30)
        .allSatisfy(event -> assertThat(event.reading()).isEqualTo(STORED.get(event.sample())));
  }
}
