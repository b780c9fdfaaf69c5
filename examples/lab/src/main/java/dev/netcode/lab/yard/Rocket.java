package dev.netcode.lab.yard;

import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;

/** A predicted spawn that removes itself. It bears the serial number of the press that fired it. */
record Rocket(
    @Position @Quantized(step = 0.02) Vec3 position,
    @OwnerOnly Vec2 velocity,
    @OwnerOnly byte ticksLeft,
    @OwnerOnly int serial,
    @OwnerOnly int secret) {
  private static final int MAX_TICKS = 40;

  static Rocket fired(Vec3 from, Move move, int secret, Step step) {
    byte ticks = (byte) step.random().nextInt(MAX_TICKS);
    return new Rocket(from, move.stick().times(20), ticks, move.serial(), secret);
  }

  Rocket simulate(Step step) {
    if (ticksLeft == 0) {
      step.emit(new Happenings.Burst(secret, serial, position));
      step.remove();
      return this;
    }
    Vec3 moved = position.plus(Yard.onGround(velocity.times(step.dt())));
    return new Rocket(moved, velocity, (byte) (ticksLeft - 1), serial, secret);
  }
}
