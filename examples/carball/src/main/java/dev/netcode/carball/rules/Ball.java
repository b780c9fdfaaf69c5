package dev.netcode.carball.rules;

import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Geometry;

/** The ball. */
public record Ball(Motion motion) implements Solid {
  public static final float RADIUS = 1.2f;

  @Override
  public Ball with(Motion newMotion) {
    return new Ball(newMotion);
  }

  @Override
  public Body newBody() {
    return Solid.sliding(Geometry.createCircle(RADIUS), 1, 0.8, 0.3);
  }
}
