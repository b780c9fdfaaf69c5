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

  /** Returns this vector, shortened if it is longer than a limit. A negative limit counts as 0. */
  public Vec2 limitedTo(float maxLength) {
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
  public Vec2 movedToward(Vec2 target, float maxDistance) {
    double dx = (double) target.x - x;
    double dy = (double) target.y - y;
    double distance = StrictMath.sqrt(dx * dx + dy * dy);
    double reach = StrictMath.max(0, maxDistance);
    if (distance <= reach) {
      return target;
    }
    double share = reach / distance;
    return new Vec2((float) (x + dx * share), (float) (y + dy * share));
  }

  /**
   * Returns the part of this vector that lies along a direction of any length, or {@link #ZERO} for
   * a zero direction.
   */
  public Vec2 projectedOn(Vec2 direction) {
    return ZERO.plusMultiple(direction, multipleOf(direction));
  }

  /**
   * Returns this vector without its part along a normal, as for a velocity that slides along a
   * wall. In two dimensions the plane is a line. The normal may have any length, and a zero normal
   * changes nothing.
   */
  public Vec2 projectedOnPlane(Vec2 normal) {
    return plusMultiple(normal, -multipleOf(normal));
  }

  /**
   * Returns this vector with its part along a normal reversed, as for a velocity that bounces off a
   * wall. The normal may have any length, and a zero normal changes nothing.
   */
  public Vec2 reflected(Vec2 normal) {
    return plusMultiple(normal, -2 * multipleOf(normal));
  }

  /** Returns this vector turned anticlockwise about the origin. */
  public Vec2 rotated(float radians) {
    double sine = StrictMath.sin(radians);
    double cosine = StrictMath.cos(radians);
    return new Vec2((float) (x * cosine - y * sine), (float) (x * sine + y * cosine));
  }

  /**
   * Returns the angle to another direction, in radians from 0 to pi, or 0 if either is zero. The
   * sign of {@link #cross} says on which side it lies.
   */
  public float angleTo(Vec2 other) {
    double cross = (double) x * other.y - (double) y * other.x;
    // Adding 0 turns a dot product of -0 into 0, whose angle would otherwise be pi.
    return (float) StrictMath.atan2(StrictMath.abs(cross), wideDot(other) + 0.0);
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

  /** Returns the factor by which a direction becomes the projection of this vector on it. */
  private double multipleOf(Vec2 direction) {
    double square = direction.wideDot(direction);
    return square == 0 ? 0 : wideDot(direction) / square;
  }

  private Vec2 plusMultiple(Vec2 other, double factor) {
    return factor == 0
        ? this
        : new Vec2((float) (x + other.x * factor), (float) (y + other.y * factor));
  }

  private double wideLength() {
    return StrictMath.sqrt(wideDot(this));
  }

  // The product of two floats neither overflows nor vanishes in a double.
  private double wideDot(Vec2 other) {
    return (double) x * other.x + (double) y * other.y;
  }
}
