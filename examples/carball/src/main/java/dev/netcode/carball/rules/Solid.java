package dev.netcode.carball.rules;

import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.MassType;

/** The state of an entity that is a rigid body in the engine. */
public interface Solid {
  Motion motion();

  /** Returns a state of the same kind, with another motion. */
  Solid with(Motion motion);

  /** Makes a body of this entity's shape and material. */
  Body newBody();

  /** Makes a body that slides on the pitch, and loses the given share of its speed per second. */
  static Body sliding(Convex shape, double density, double bounce, double damping) {
    Body body = new Body();
    body.addFixture(shape, density, 0.2, bounce);
    body.setMass(MassType.NORMAL);
    body.setLinearDamping(damping);
    body.setAngularDamping(damping);
    return body;
  }
}
