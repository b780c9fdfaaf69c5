package dev.netcode.lab.faults;

import dev.netcode.math.Vec3;
import java.util.List;

/** A walled yard with boxes in it, and how far a runner can move there. */
final class Level {
  static final float RADIUS = 0.4f;
  static final float HEIGHT = 1.8f;

  // Each is grown by the runner's size, so that the runner can be treated as a point.
  private final List<Box> solids =
      List.of(
          solid(-13, -1, -13, 13, 0, 13),
          solid(-13, 0, -13, -12, 50, 13),
          solid(12, 0, -13, 13, 50, 13),
          solid(-13, 0, -13, 13, 50, -12),
          solid(-13, 0, 12, 13, 50, 13),
          solid(-3, 0, 4, 3, 0.8f, 7),
          solid(5, 0, -2, 8, 2.5f, 3),
          solid(-8, 0, -6, -5, 1, -3));

  /** Returns the coordinate that a move along one axis reaches. It passes through nothing. */
  float sweep(Vec3 from, Axis axis, float distance) {
    float start = axis.of(from);
    float end = start + distance;
    for (Box solid : solids) {
      if (solid.liesInLineWith(from, axis)) {
        float near = axis.of(solid.min());
        float far = axis.of(solid.max());
        end = start <= near ? Math.min(end, near) : start >= far ? Math.max(end, far) : end;
      }
    }
    return end;
  }

  private static Box solid(float x0, float y0, float z0, float x1, float y1, float z1) {
    return new Box(
        new Vec3(x0 - RADIUS, y0 - HEIGHT, z0 - RADIUS), new Vec3(x1 + RADIUS, y1, z1 + RADIUS));
  }

  enum Axis {
    X,
    Y,
    Z;

    float of(Vec3 vector) {
      return this == X ? vector.x() : this == Y ? vector.y() : vector.z();
    }

    Vec3 set(Vec3 vector, float value) {
      return this == X
          ? vector.withX(value)
          : this == Y ? vector.withY(value) : vector.withZ(value);
    }
  }

  private record Box(Vec3 min, Vec3 max) {
    boolean liesInLineWith(Vec3 point, Axis along) {
      for (Axis axis : Axis.values()) {
        if (axis != along && (axis.of(point) <= axis.of(min) || axis.of(point) >= axis.of(max))) {
          return false;
        }
      }
      return true;
    }
  }
}
