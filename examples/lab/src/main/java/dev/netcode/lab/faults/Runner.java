package dev.netcode.lab.faults;

import dev.netcode.field.Degrees;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.field.Tolerance;
import dev.netcode.math.Vec3;

/** A character, in metres and seconds. The position is that of its feet, and y is up. */
record Runner(
    @Position @Quantized(step = 0.01) @Tolerance(0.001) Vec3 position,
    @Quantized(step = 0.01) @Tolerance(0.01) Vec3 velocity,
    @Degrees float yaw,
    boolean grounded) {

  static Runner standingAt(Vec3 position) {
    return new Runner(position, Vec3.ZERO, 0, true);
  }

  Runner shoved(Vec3 impulse) {
    return new Runner(position, velocity.plus(impulse), yaw, false);
  }
}
