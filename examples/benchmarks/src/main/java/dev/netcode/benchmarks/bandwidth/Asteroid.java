package dev.netcode.benchmarks.bandwidth;

import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;

/** A tumbling body: position to 1 cm, and rotation to 0.002 radians. */
record Asteroid(
    @Position @Quantized(step = STEP_METRES) Vec3 position,
    @Quantized(step = STEP_RADIANS) Quat rotation,
    @Quantized(step = STEP_METRES) float radius) {
  static final double STEP_METRES = 0.01;
  static final double STEP_RADIANS = 0.002;

  /** Returns the greatest error of any field against an exact state, in steps. */
  double errorSteps(Asteroid exact) {
    Vec3 gap = position.minus(exact.position);
    double metres = Math.max(Math.abs(gap.x()), Math.max(Math.abs(gap.y()), Math.abs(gap.z())));
    Quat turn = rotation.multiply(exact.rotation.conjugate());
    double radians =
        2 * Math.atan2(new Vec3(turn.x(), turn.y(), turn.z()).length(), Math.abs(turn.w()));
    return Math.max(
        Math.max(metres, Math.abs(radius - exact.radius)) / STEP_METRES, radians / STEP_RADIANS);
  }
}
