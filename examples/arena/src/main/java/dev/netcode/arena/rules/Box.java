package dev.netcode.arena.rules;

import dev.netcode.math.Vec2;

/** An upright rectangle. */
public record Box(Vec2 centre, Vec2 halfSize) {
  static Box of(float centreX, float centreY, float width, float height) {
    return new Box(new Vec2(centreX, centreY), new Vec2(width / 2, height / 2));
  }

  public Vec2 min() {
    return centre.minus(halfSize);
  }

  public Vec2 max() {
    return centre.plus(halfSize);
  }

  boolean contains(Vec2 point) {
    return nearestTo(point).distanceSquared(point) == 0;
  }

  Vec2 nearestTo(Vec2 point) {
    return new Vec2(
        Math.max(min().x(), Math.min(max().x(), point.x())),
        Math.max(min().y(), Math.min(max().y(), point.y())));
  }

  /** Returns how far a ray goes before it enters, or infinity if it never does. */
  float distanceAlong(Vec2 origin, Vec2 direction) {
    float left = (min().x() - origin.x()) / direction.x();
    float right = (max().x() - origin.x()) / direction.x();
    float bottom = (min().y() - origin.y()) / direction.y();
    float top = (max().y() - origin.y()) / direction.y();
    float enter = Math.max(Math.min(left, right), Math.min(bottom, top));
    float leave = Math.min(Math.max(left, right), Math.max(bottom, top));
    return enter <= leave && leave >= 0 ? Math.max(0, enter) : Float.POSITIVE_INFINITY;
  }
}
