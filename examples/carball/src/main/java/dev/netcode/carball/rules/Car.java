package dev.netcode.carball.rules;

import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Geometry;

/** A car. Blue ones attack the goal on the right, and orange ones that on the left. */
public record Car(Motion motion, boolean blue) implements Solid {
  public static final float LENGTH = 3;
  public static final float WIDTH = 1.6f;

  private static final float ACCELERATION = 20;
  private static final float TURN_RATE = 3;
  // The share of a skid, or of an unwanted spin, that the tyres take away per second.
  private static final float GRIP = 8;

  /** The car's own motor. It sets only the speeds, and the engine then moves the car. */
  Car steer(Drive drive, Step step) {
    if (motion.asleep() && drive.equals(Drive.IDLE)) {
      return this;
    }
    Vec2 ahead = Vec2.ofRadians(motion.angle());
    Vec2 skid = motion.velocity().projectedOnPlane(ahead);
    Vec2 push = ahead.times(ACCELERATION * drive.throttle()).minus(skid.times(GRIP));
    float twist = GRIP * (TURN_RATE * drive.steer() - motion.spin());
    return with(
        motion.moving(
            motion.velocity().plus(push.times(step.dt())), motion.spin() + twist * step.dt()));
  }

  @Override
  public Car with(Motion newMotion) {
    return new Car(newMotion, blue);
  }

  @Override
  public Body newBody() {
    return Solid.sliding(Geometry.createRectangle(LENGTH, WIDTH), 4, 0.1, 1.2);
  }
}
