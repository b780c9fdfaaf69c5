package dev.netcode.carball.rules;

import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Geometry;

/** A light box that gets in the way. */
public record Crate(Motion motion) implements Solid {
  public static final float SIZE = 1;

  @Override
  public Crate with(Motion newMotion) {
    return new Crate(newMotion);
  }

  @Override
  public Body newBody() {
    return Solid.sliding(Geometry.createSquare(SIZE), 1, 0.2, 2);
  }
}
