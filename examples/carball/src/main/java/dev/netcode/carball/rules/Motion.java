package dev.netcode.carball.rules;

import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.field.Radians;
import dev.netcode.field.Tolerance;
import dev.netcode.math.Vec2;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Vector2;

/**
 * All that changes about a rigid body, in metres, radians and seconds. A client that draws the body
 * delayed has no use for its speeds, so it gets them only roughly.
 */
public record Motion(
    @Position @Quantized(step = 0.01) @Tolerance(value = 0.02, step = 0.001) Vec2 position,
    @Radians(bits = 10) @Tolerance(value = 0.02, step = 0.001) float angle,
    @Quantized(step = 2) @Tolerance(value = 0.2, step = 0.01) Vec2 velocity,
    @Quantized(step = 2) @Tolerance(value = 0.2, step = 0.01) float spin,
    boolean asleep) {

  /** Returns the motion of a body that stands still, and has yet to fall asleep. */
  public static Motion at(Vec2 position, float angle) {
    return new Motion(position, angle, Vec2.ZERO, 0, false);
  }

  /** Reads a body of the engine. */
  public static Motion of(Body body) {
    return new Motion(
        toVec2(body.getTransform().getTranslation()),
        (float) body.getTransform().getRotationAngle(),
        toVec2(body.getLinearVelocity()),
        (float) body.getAngularVelocity(),
        body.isAtRest());
  }

  /** Overwrites a body of the engine. */
  public void copyTo(Body body) {
    body.getTransform().setTranslation(position.x(), position.y());
    body.getTransform().setRotation(angle);
    body.setLinearVelocity(velocity.x(), velocity.y());
    body.setAngularVelocity(spin);
    body.setAtRest(asleep);
  }

  /** Returns the same pose, awake and at other speeds. */
  public Motion moving(Vec2 newVelocity, float newSpin) {
    return new Motion(position, angle, newVelocity, newSpin, false);
  }

  boolean hasPoseOf(Motion other) {
    return position.equals(other.position) && angle == other.angle;
  }

  private static Vec2 toVec2(Vector2 vector) {
    return new Vec2((float) vector.x, (float) vector.y);
  }
}
