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

  /** Returns this vector, shortened if it is longer than a limit. A negative limit counts as 0. */
  public Vec3 limitedTo(float maxLength) {
    if (maxLength <= 0) {
      return ZERO;
    }
    return length() > maxLength ? normalized().times(maxLength) : this;
  }

  /**
   * Returns this vector moved straight toward a target by at most a distance. A target within that
   * distance is returned exactly, so a velocity that is moved toward {@link #ZERO} comes to rest. A
   * negative distance counts as 0.
   */
  public Vec3 movedToward(Vec3 target, float maxDistance) {
    double dx = (double) target.x - x;
    double dy = (double) target.y - y;
    double dz = (double) target.z - z;
    double distance = StrictMath.sqrt(dx * dx + dy * dy + dz * dz);
    double reach = StrictMath.max(0, maxDistance);
    if (distance <= reach) {
      return target;
    }
    double share = reach / distance;
    return new Vec3((float) (x + dx * share), (float) (y + dy * share), (float) (z + dz * share));
  }

  /**
   * Returns the part of this vector that lies along a direction of any length, or {@link #ZERO} for
   * a zero direction.
   */
  public Vec3 projectedOn(Vec3 direction) {
    return ZERO.plusMultiple(direction, multipleOf(direction));
  }

  /**
   * Returns this vector without its part along a normal, as for a velocity that slides along a
   * wall. The normal may have any length, and a zero normal changes nothing.
   */
  public Vec3 projectedOnPlane(Vec3 normal) {
    return plusMultiple(normal, -multipleOf(normal));
  }

  /**
   * Returns this vector with its part along a normal reversed, as for a velocity that bounces off a
   * wall. The normal may have any length, and a zero normal changes nothing.
   */
  public Vec3 reflected(Vec3 normal) {
    return plusMultiple(normal, -2 * multipleOf(normal));
  }

  /**
   * Returns this vector after a right-handed turn about an axis of any length. A zero axis changes
   * nothing.
   */
  public Vec3 rotated(Vec3 axis, float radians) {
    return Quat.fromAxisAngle(axis, radians).rotate(this);
  }

  /** Returns the angle to another direction, in radians from 0 to pi, or 0 if either is zero. */
  public float angleTo(Vec3 other) {
    double cx = (double) y * other.z - (double) z * other.y;
    double cy = (double) z * other.x - (double) x * other.z;
    double cz = (double) x * other.y - (double) y * other.x;
    // Adding 0 turns a dot product of -0 into 0, whose angle would otherwise be pi.
    return (float)
        StrictMath.atan2(StrictMath.sqrt(cx * cx + cy * cy + cz * cz), wideDot(other) + 0.0);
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

  /** Returns the factor by which a direction becomes the projection of this vector on it. */
  private double multipleOf(Vec3 direction) {
    double square = direction.wideDot(direction);
    return square == 0 ? 0 : wideDot(direction) / square;
  }

  private Vec3 plusMultiple(Vec3 other, double factor) {
    return factor == 0
        ? this
        : new Vec3(
            (float) (x + other.x * factor),
            (float) (y + other.y * factor),
            (float) (z + other.z * factor));
  }

  private double wideLength() {
    return StrictMath.sqrt(wideDot(this));
  }

  // The product of two floats neither overflows nor vanishes in a double.
  private double wideDot(Vec3 other) {
    return (double) x * other.x + (double) y * other.y + (double) z * other.z;
  }

  /**
   * Returns the direction of the cross product at length 1, or zero for parallel vectors. Unlike
   * {@link #cross}, it stays accurate when the two are nearly parallel.
   */
  Vec3 unitCross(Vec3 other) {
    double cx = (double) y * other.z - (double) z * other.y;
    double cy = (double) z * other.x - (double) x * other.z;
    double cz = (double) x * other.y - (double) y * other.x;
    double length = StrictMath.sqrt(cx * cx + cy * cy + cz * cz);
    return length == 0
        ? ZERO
        : new Vec3((float) (cx / length), (float) (cy / length), (float) (cz / length));
  }
}
