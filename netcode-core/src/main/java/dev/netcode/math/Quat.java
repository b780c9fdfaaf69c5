package dev.netcode.math;

/** A rotation, as a quaternion of length 1. A quaternion and its negation are the same rotation. */
public record Quat(float x, float y, float z, float w) {
  /** No rotation. */
  public static final Quat IDENTITY = new Quat(0, 0, 0, 1);

  /** Returns a right-handed rotation about an axis of any length. A zero axis gives no rotation. */
  public static Quat fromAxisAngle(Vec3 axis, float radians) {
    Vec3 unit = axis.normalized();
    if (unit.lengthSquared() == 0) {
      return IDENTITY;
    }
    float sine = (float) StrictMath.sin(radians / 2.0);
    return new Quat(
        unit.x() * sine, unit.y() * sine, unit.z() * sine, (float) StrictMath.cos(radians / 2.0));
  }

  /** Returns the rotation that applies {@code other} first and then this one. */
  public Quat multiply(Quat other) {
    return new Quat(
        w * other.x + x * other.w + y * other.z - z * other.y,
        w * other.y + y * other.w + z * other.x - x * other.z,
        w * other.z + z * other.w + x * other.y - y * other.x,
        w * other.w - x * other.x - y * other.y - z * other.z);
  }

  /** Returns the opposite rotation. */
  public Quat conjugate() {
    return new Quat(-x, -y, -z, w);
  }

  /** Returns a vector turned by this rotation. */
  public Vec3 rotate(Vec3 vector) {
    Vec3 axis = new Vec3(x, y, z);
    Vec3 swing = axis.cross(vector).times(2);
    return vector.plus(swing.times(w)).plus(axis.cross(swing));
  }

  /** Returns the dot product. */
  public float dot(Quat other) {
    return x * other.x + y * other.y + z * other.z + w * other.w;
  }

  /** Returns this quaternion at length 1, or {@link #IDENTITY} if it is all zero. */
  public Quat normalized() {
    double length =
        StrictMath.sqrt((double) x * x + (double) y * y + (double) z * z + (double) w * w);
    return length == 0
        ? IDENTITY
        : new Quat(
            (float) (x / length), (float) (y / length), (float) (z / length), (float) (w / length));
  }

  /** Returns the angle of the shortest turn to another rotation, in radians from 0 to pi. */
  public float angleTo(Quat other) {
    Quat turn = other.multiply(conjugate());
    // An arc cosine of the dot product would lose angles below a thousandth.
    return (float)
        (2 * StrictMath.atan2(new Vec3(turn.x, turn.y, turn.z).length(), StrictMath.abs(turn.w)));
  }

  /**
   * Returns the rotation a share of the way to {@code target}, at an even pace on the short arc.
   */
  public Quat slerp(Quat target, float share) {
    Quat turn = target.multiply(conjugate());
    Vec3 axis = new Vec3(turn.x, turn.y, turn.z).times(turn.w < 0 ? -1 : 1);
    return fromAxisAngle(axis, share * angleTo(target)).multiply(this);
  }
}
