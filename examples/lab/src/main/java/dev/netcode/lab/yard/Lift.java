package dev.netcode.lab.yard;

import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;

/** A platform that shuttles along the x axis, so that where it should be drawn is known. */
record Lift(@Position @Quantized(step = 0.001) Vec3 position) {
  static final float HALF_WIDTH = 2;
  static final float METRES_PER_TICK = 0.04f;
  private static final int TICKS_EACH_WAY = 300;

  static float placeAt(double tick) {
    return METRES_PER_TICK
        * (float) (Math.abs(tick % (2 * TICKS_EACH_WAY) - TICKS_EACH_WAY) - TICKS_EACH_WAY / 2.0);
  }

  static Vec3 shift(long tick) {
    return new Vec3(placeAt((double) tick) - placeAt(tick - 1.0), 0, 0);
  }

  Lift simulate(Step step) {
    return new Lift(position.withX(placeAt((double) step.tick())));
  }
}
