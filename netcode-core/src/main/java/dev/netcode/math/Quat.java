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

  /**
   * Returns the shortest rotation that turns one direction into another. They may have any length,
   * and a zero direction gives no rotation. Opposite directions give a half turn about an axis at a
   * right angle to them.
   */
  public static Quat between(Vec3 from, Vec3 to) {
    Vec3 axis = from.unitCross(to);
    if (axis.lengthSquared() == 0) {
      // The directions are parallel, so any axis at a right angle to them serves. The y axis comes
      // first, so that a character who turns round stays upright.
      axis =
          from.x() == 0 && from.z() == 0
              ? new Vec3(1, 0, 0)
              : from.unitCross(new Vec3(from.z(), 0, -from.x()));
    }
    return fromAxisAngle(axis, from.angleTo(to));
  }

  /**
   * Returns the rotation that points the z axis along {@code forward}, and the y axis as near to
   * {@code up} as it can. For a model that faces along -z, negate {@code forward}.
   *
   * <p>Both may have any length. A zero {@code forward} gives no rotation. If {@code up} is zero or
   * parallel to it, the result is the shortest rotation from the z axis.
   */
  public static Quat facing(Vec3 forward, Vec3 up) {
    Vec3 zAxis = new Vec3(0, 0, 1);
    Quat aim = between(zAxis, forward);
    Vec3 side = up.unitCross(forward);
    if (side.lengthSquared() == 0) {
      return aim;
    }
    // A roll about the z axis, made before the aim, brings the x axis to that side.
    Vec3 sideBeforeAim = aim.conjugate().rotate(side);
    return aim.multiply(
        fromAxisAngle(zAxis, new Vec2(sideBeforeAim.x(), sideBeforeAim.y()).radians()));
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

  /**
   * Returns this rotation turned toward a target by at most an angle, on the short arc. A target
   * within that angle is returned exactly. A negative angle counts as 0.
   */
  public Quat turnedToward(Quat target, float maxRadians) {
    float angle = angleTo(target);
    float reach = StrictMath.max(0, maxRadians);
    // Normalizing keeps rounding errors from adding up in a state that turns in every tick.
    return angle <= reach ? target : slerp(target, reach / angle).normalized();
  }
}
