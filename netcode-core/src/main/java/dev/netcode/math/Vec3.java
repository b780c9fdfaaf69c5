package dev.netcode.math;

/** A point or a direction in space. */
public record Vec3(float x, float y, float z) {
  /** The origin. */
  public static final Vec3 ZERO = new Vec3(0, 0, 0);

  /** Returns the sum. */
  public Vec3 plus(Vec3 other) {
    return new Vec3(x + other.x, y + other.y, z + other.z);
  }

  /** Returns the difference. */
  public Vec3 minus(Vec3 other) {
    return new Vec3(x - other.x, y - other.y, z - other.z);
  }

  /** Returns this vector scaled. */
  public Vec3 times(float factor) {
    return new Vec3(x * factor, y * factor, z * factor);
  }

  /** Returns the dot product. */
  public float dot(Vec3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  /** Returns the cross product: the x axis crossed with the y axis is the z axis. */
  public Vec3 cross(Vec3 other) {
    return new Vec3(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  /** Returns the square of the length. */
  public float lengthSquared() {
    return dot(this);
  }

  /** Returns the length. */
  public float length() {
    return (float) wideLength();
  }

  /** Returns the square of the distance to a point. */
  public float distanceSquared(Vec3 other) {
    return minus(other).lengthSquared();
  }

  /** Returns the distance to a point. */
  public float distance(Vec3 other) {
    return minus(other).length();
  }

  /** Returns this direction at length 1, or {@link #ZERO} for a zero vector. */
  public Vec3 normalized() {
    double length = wideLength();
    return length == 0
        ? ZERO
        : new Vec3((float) (x / length), (float) (y / length), (float) (z / length));
  }

  /** Returns the point a share of the way to {@code target}: this at 0, the target at 1. */
  public Vec3 lerp(Vec3 target, float share) {
    return share == 1 ? target : plus(target.minus(this).times(share));
  }

  /** Returns this vector with another x. */
  public Vec3 withX(float value) {
    return new Vec3(value, y, z);
  }

  /** Returns this vector with another y. */
  public Vec3 withY(float value) {
    return new Vec3(x, value, z);
  }

  /** Returns this vector with another z. */
  public Vec3 withZ(float value) {
    return new Vec3(x, y, value);
  }

  // The square of a float neither overflows nor vanishes in a double.
  private double wideLength() {
    return StrictMath.sqrt((double) x * x + (double) y * y + (double) z * z);
  }
}
