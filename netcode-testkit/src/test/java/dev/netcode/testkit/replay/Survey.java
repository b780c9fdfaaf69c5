package dev.netcode.testkit.replay;

import dev.netcode.field.MaxLength;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import java.util.List;

/**
 * A game whose rounded numbers lack one limit or both. The stored files were made with it, so it
 * must not change.
 */
final class Survey {
  /** The input, and a part of the state and of the event. */
  record Reading(
      @Quantized(step = 0.001) float east,
      @Quantized(step = 0.001, min = -2.5) float height,
      @Quantized(step = 0.001) double radius,
      @Quantized(step = 0.001, max = -10) double depth,
      @Quantized(step = 1) int count,
      @Quantized(step = 10, min = 5) int mass,
      @Quantized(step = 1) long millis,
      @Quantized(step = 1000, min = -5e12) long balance,
      @Quantized(step = 0.01) Vec2 place,
      @Quantized(step = 1) @MaxLength(2) List<Long> marks) {}

  record Station(Reading latest) {}

  record Logged(int sample, Reading reading) {}

  /** Small, negative, near two billion steps, far above that and far below. */
  static final List<Reading> SAMPLES =
      List.of(
          new Reading(1.2344f, 0.5f, 0.0126, -11, 7, 25, 3, 2500, new Vec2(1, 2), List.of()),
          new Reading(-3.5f, -9, -70.0004, -99.5, -7, -1, -40_000, -3500, Vec2.ZERO, List.of(-1L)),
          new Reading(
              2e6f,
              40_000.5f,
              -2_000_000.001,
              -2e6,
              2_000_000_001,
              2_000_000_004,
              2_000_000_001,
              -4_000_000_000_400L,
              new Vec2(-2e7f, 400_000.25f),
              List.of(70_000L, -2_000_000_001L)),
          new Reading(
              6_371_000,
              6_371_000,
              6_371_000.001,
              0,
              Integer.MAX_VALUE,
              Integer.MAX_VALUE,
              1_798_761_600_123L,
              9_007_199_254_740_993_000L,
              new Vec2(1e9f, 1),
              List.of(Long.MAX_VALUE, 1L)),
          new Reading(
              -6_371_000,
              -6_371_000,
              -6_371_000.001,
              -6_371_000.001,
              Integer.MIN_VALUE,
              Integer.MIN_VALUE,
              -1_798_761_600_123L,
              Long.MIN_VALUE,
              new Vec2(1, -1e9f),
              List.of(Long.MIN_VALUE)));

  static final Station START = new Station(SAMPLES.get(3));
  static final Game<Reading> GAME = game(Survey::log);

  private Survey() {}

  static Game<Reading> game(Motor<Station, Reading> motor) {
    return Game.builder("survey", Reading.class)
        .entity(Station.class, () -> motor)
        .event(Logged.class)
        .build();
  }

  static Station log(Station station, Reading input, Step step) {
    if (step.tick() % 4 == 0) {
      int sample = (int) (step.tick() / 4 % SAMPLES.size());
      step.emit(new Logged(sample, SAMPLES.get(sample)));
    }
    return step.tick() % 2 == 0 ? new Station(input) : station;
  }
}
