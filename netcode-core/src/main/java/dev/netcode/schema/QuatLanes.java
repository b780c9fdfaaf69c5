package dev.netcode.schema;

import dev.netcode.math.Quat;

/**
 * The four exact lanes of a rotation. The bits of w count from those of 1, so zeros are no turn.
 */
final class QuatLanes {
  static final int SIZE = 4;
  private static final int ONE = Float.floatToRawIntBits(1);

  private QuatLanes() {}

  /** Returns x, y, z or w, by index. What is not finite reads as 0. */
  static float get(long[] lanes, int offset, int index) {
    return finite(Float.intBitsToFloat((int) lanes[offset + index] + (index == 3 ? ONE : 0)));
  }

  static Quat get(long[] lanes, int offset) {
    return new Quat(
        get(lanes, offset, 0), get(lanes, offset, 1), get(lanes, offset, 2), get(lanes, offset, 3));
  }

  static void set(long[] lanes, int offset, float x, float y, float z, float w) {
    lanes[offset] = Float.floatToRawIntBits(x);
    lanes[offset + 1] = Float.floatToRawIntBits(y);
    lanes[offset + 2] = Float.floatToRawIntBits(z);
    int fromOne = Float.floatToRawIntBits(w) - ONE;
    lanes[offset + 3] = fromOne;
  }

  /** Stores a quaternion at length 1, or no turn if it has no length. */
  static void setNormalized(long[] lanes, int offset, double x, double y, double z, double w) {
    double length = Math.sqrt(x * x + y * y + z * z + w * w);
    if (length > 0 && length < Double.POSITIVE_INFINITY) {
      set(
          lanes,
          offset,
          (float) (x / length),
          (float) (y / length),
          (float) (z / length),
          (float) (w / length));
    } else {
      set(lanes, offset, 0, 0, 0, 1);
    }
  }

  static float finite(float value) {
    return Float.isFinite(value) ? value : 0;
  }
}
