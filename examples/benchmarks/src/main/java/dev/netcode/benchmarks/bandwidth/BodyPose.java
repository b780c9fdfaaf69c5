package dev.netcode.benchmarks.bandwidth;

import dev.netcode.field.Degrees;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.math.Vec3;

/** A recorded player: position to 1 cm, and yaw and pitch to 1/4096 of a turn. */
record BodyPose(
    @Position @Quantized(step = STEP_METRES) Vec3 position,
    @Degrees(bits = ANGLE_BITS) float yaw,
    @Degrees(bits = ANGLE_BITS) float pitch) {
  static final double STEP_METRES = 0.01;
  static final int ANGLE_BITS = 12;

  /** Says whether every field is within half a step of another pose's. */
  boolean isRoundingOf(BodyPose exact) {
    return isNear(position.x(), exact.position.x())
        && isNear(position.y(), exact.position.y())
        && isNear(position.z(), exact.position.z())
        && isNearAngle(yaw, exact.yaw)
        && isNearAngle(pitch, exact.pitch);
  }

  private static boolean isNear(float rounded, float exact) {
    return Math.abs((double) rounded - exact) <= STEP_METRES / 2 + Math.ulp(rounded) + 1e-9;
  }

  private static boolean isNearAngle(float rounded, float exact) {
    double degrees = Math.IEEEremainder((double) rounded - exact, 360);
    return Math.abs(degrees) <= 180.0 / (1 << ANGLE_BITS) + Math.ulp(360f);
  }
}
