package dev.netcode.schema;

import dev.netcode.math.Vec3;

/**
 * A position in double precision, which its owner fills in again and again without allocating.
 * Positions stay doubles inside the library, so that a large world works. Only the offset between
 * two of them is narrowed to floats.
 */
public final class MutablePoint {
  private double x;
  private double y;
  private double z;

  public double x() {
    return x;
  }

  public double y() {
    return y;
  }

  public double z() {
    return z;
  }

  /** Moves this point, and returns it. */
  public MutablePoint set(double newX, double newY, double newZ) {
    x = newX;
    y = newY;
    z = newZ;
    return this;
  }

  /** Returns the offset from another position to this one. */
  public Vec3 minus(double otherX, double otherY, double otherZ) {
    return new Vec3((float) (x - otherX), (float) (y - otherY), (float) (z - otherZ));
  }

  public double distance(MutablePoint other) {
    return minus(other.x, other.y, other.z).length();
  }

  public boolean isAt(MutablePoint other) {
    return x == other.x && y == other.y && z == other.z;
  }
}
