package dev.netcode.schema;

import dev.netcode.bits.Bits;
import dev.netcode.math.Quat;
import java.util.List;

/** A way to store a rotation in lanes. In each, lanes of zero are the identity. */
interface QuatCodec {
  List<LaneBinding> bindings();

  /** Takes finite components. */
  void pack(float x, float y, float z, float w, long[] lanes, int offset);

  Quat unpack(long[] lanes, int offset);

  void widen(long[] lanes, int offset, long[] exact, int exactOffset);

  private static LaneBinding binding(String path, int bits, Lane.Shape shape, int span) {
    return LaneBinding.of(path, bits, shape, LaneBinding.Kind.ROTATION, span);
  }

  /**
   * Keeps every bit.
   *
   * @param unitOnly whether to normalize a quaternion that is not of length 1, because a client
   *     could use one to scale whatever the motor rotates
   */
  record Exact(boolean unitOnly) implements QuatCodec {
    private static final double SLACK = 1e-5;

    @Override
    public List<LaneBinding> bindings() {
      return List.of(
          binding(".x", Float.SIZE, Lane.Shape.FLOATING, 4),
              binding(".y", Float.SIZE, Lane.Shape.FLOATING, 3),
          binding(".z", Float.SIZE, Lane.Shape.FLOATING, 2),
              binding(".w", Float.SIZE, Lane.Shape.NUMBER, 1));
    }

    @Override
    public void pack(float x, float y, float z, float w, long[] lanes, int offset) {
      if (keeps(x, y, z, w)) {
        QuatLanes.set(lanes, offset, x, y, z, w);
      } else {
        QuatLanes.setNormalized(lanes, offset, x, y, z, w);
      }
    }

    @Override
    public Quat unpack(long[] lanes, int offset) {
      Quat value = QuatLanes.get(lanes, offset);
      return keeps(value.x(), value.y(), value.z(), value.w()) ? value : value.normalized();
    }

    @Override
    public void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
      pack(
          QuatLanes.get(lanes, offset, 0),
          QuatLanes.get(lanes, offset, 1),
          QuatLanes.get(lanes, offset, 2),
          QuatLanes.get(lanes, offset, 3),
          exact,
          exactOffset);
    }

    private boolean keeps(double x, double y, double z, double w) {
      return !unitOnly || Math.abs(x * x + y * y + z * z + w * w - 1) <= SLACK;
    }
  }

  /**
   * Rounds the stereographic projection {@code (x, y, z) / (1 + w)}, after negating the quaternion
   * if w is negative. That is a point of the unit ball. It moves smoothly except at a half turn,
   * whereas dropping the largest component jumps whenever another becomes the largest. Decoding
   * needs no trigonometry.
   *
   * @param radius the steps from the centre of the ball to its surface
   */
  record Projected(int radius) implements QuatCodec {
    static final double MIN_STEP = 1e-5;

    /** Rounding turns by at most 2 * sqrt(3) / radius, which this keeps below half a step. */
    static Projected of(double stepRadians) {
      return new Projected((int) Math.ceil(7 / stepRadians));
    }

    @Override
    public List<LaneBinding> bindings() {
      int bits = Bits.signedWidth(radius);
      return List.of(
          binding(".x", bits, Lane.Shape.NUMBER, 3).withStep(1.0 / radius),
          binding(".y", bits, Lane.Shape.NUMBER, 2),
          binding(".z", bits, Lane.Shape.NUMBER, 1));
    }

    @Override
    public void pack(float x, float y, float z, float w, long[] lanes, int offset) {
      double length = Math.sqrt((double) x * x + (double) y * y + (double) z * z + (double) w * w);
      double scale = length == 0 ? 0 : (w < 0 ? -radius : radius) / (length + Math.abs(w));
      long first = (long) Math.rint(x * scale);
      long second = (long) Math.rint(y * scale);
      long third = (long) Math.rint(z * scale);
      // A point outside the ball has a negative w, and would change sides on a second pass.
      boolean inside = first * first + second * second + third * third <= (long) radius * radius;
      lanes[offset] = inside ? first : (long) (x * scale);
      lanes[offset + 1] = inside ? second : (long) (y * scale);
      lanes[offset + 2] = inside ? third : (long) (z * scale);
    }

    @Override
    public Quat unpack(long[] lanes, int offset) {
      return new Quat(
          part(lanes, offset, 0),
          part(lanes, offset, 1),
          part(lanes, offset, 2),
          part(lanes, offset, 3));
    }

    @Override
    public void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
      QuatLanes.set(
          exact,
          exactOffset,
          part(lanes, offset, 0),
          part(lanes, offset, 1),
          part(lanes, offset, 2),
          part(lanes, offset, 3));
    }

    private float part(long[] lanes, int offset, int index) {
      double x = (double) lanes[offset];
      double y = (double) lanes[offset + 1];
      double z = (double) lanes[offset + 2];
      double point = x * x + y * y + z * z;
      double ball = (double) radius * radius;
      return (float)
          ((index == 3 ? ball - point : 2.0 * radius * lanes[offset + index]) / (ball + point));
    }
  }
}
