package dev.netcode.math;

/** A point or a direction in a plane. */
public record Vec2(float x, float y) {
  /** The origin. */
  public static final Vec2 ZERO = new Vec2(0, 0);

  /** Returns the direction, of length 1, at an angle anticlockwise from the x axis. */
  public static Vec2 ofRadians(float radians) {
    return new Vec2((float) StrictMath.cos(radians), (float) StrictMath.sin(radians));
  }

  /** Returns the angle anticlockwise from the x axis, from -pi to pi. */
  public float radians() {
    return (float) StrictMath.atan2(y, x);
  }

  /** Returns the sum. */
  public Vec2 plus(Vec2 other) {
    return new Vec2(x + other.x, y + other.y);
  }

  /** Returns the difference. */
  public Vec2 minus(Vec2 other) {
    return new Vec2(x - other.x, y - other.y);
  }

  /** Returns this vector scaled. */
  public Vec2 times(float factor) {
    return new Vec2(x * factor, y * factor);
  }

  /** Returns the dot product. */
  public float dot(Vec2 other) {
    return x * other.x + y * other.y;
  }

  /** Returns the z of the cross product: positive when {@code other} lies anticlockwise. */
  public float cross(Vec2 other) {
    return x * other.y - y * other.x;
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
  public float distanceSquared(Vec2 other) {
    return minus(other).lengthSquared();
  }

  /** Returns the distance to a point. */
  public float distance(Vec2 other) {
    return minus(other).length();
  }

  /** Returns this direction at length 1, or {@link #ZERO} for a zero vector. */
  public Vec2 normalized() {
    double length = wideLength();
    return length == 0 ? ZERO : new Vec2((float) (x / length), (float) (y / length));
  }

  /** Returns this vector, shortened if it is longer than a limit, which must not be negative. */
  public Vec2 limitedTo(float maxLength) {
    return length() > maxLength ? normalized().times(maxLength) : this;
  }

  /** Returns the point a share of the way to {@code target}: this at 0, the target at 1. */
  public Vec2 lerp(Vec2 target, float share) {
    return share == 1 ? target : plus(target.minus(this).times(share));
  }

  /** Returns this vector with another x. */
  public Vec2 withX(float value) {
    return new Vec2(value, y);
  }

  /** Returns this vector with another y. */
  public Vec2 withY(float value) {
    return new Vec2(x, value);
  }

  // The square of a float neither overflows nor vanishes in a double.
  private double wideLength() {
    return StrictMath.sqrt((double) x * x + (double) y * y);
  }
}
