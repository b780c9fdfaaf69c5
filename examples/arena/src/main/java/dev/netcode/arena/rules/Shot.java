package dev.netcode.arena.rules;

import dev.netcode.field.Radians;
import dev.netcode.math.Vec2;

/** The event of the gun firing. The server decides whom it hit. */
public record Shot(Vec2 origin, @Radians float aim) {
  /** Returns how far it flies before it meets a wall. */
  public float range() {
    return Level.distanceToWall(origin, Vec2.ofRadians(aim));
  }

  /** Returns how far it flies before it meets a fighter, or infinity if it passes them by. */
  public float distanceTo(Fighter fighter) {
    Vec2 direction = Vec2.ofRadians(aim);
    Vec2 offset = fighter.position().minus(origin);
    float along = offset.dot(direction);
    boolean meets = along > 0 && Math.abs(offset.cross(direction)) <= Fighter.RADIUS;
    return meets && fighter.isAlive() ? along : Float.POSITIVE_INFINITY;
  }
}
