package dev.netcode.schema;

import dev.netcode.math.Quat;

/**
 * Reads, writes, blends and smooths a rotation in its four exact lanes, without allocating. The
 * lane of w holds its bits minus those of 1, so that lanes of zero are the identity. A smoothing
 * error is a rotation vector, the axis times the angle, which can be faded by scaling.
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

  /** Stores a quaternion at length 1, or the identity if it has no length. */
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

  /** Returns the x of a product. Cycling x, y and z in both factors gives its y and its z. */
  static double productX(
      double ax, double ay, double az, double aw, double bx, double by, double bz, double bw) {
    return (aw * bx + ax * bw) + (ay * bz - az * by);
  }

  static double productW(
      double ax, double ay, double az, double aw, double bx, double by, double bz, double bw) {
    return aw * bw - ax * bx - ay * by - az * bz;
  }

  static void blend(long[] from, long[] to, int lane, double share, long[] out) {
    double x = relative(to, from, lane, 0);
    double y = relative(to, from, lane, 1);
    double z = relative(to, from, lane, 2);
    double scale = share * vectorScale(x, y, z, relative(to, from, lane, 3));
    rotate(from, lane, x * scale, y * scale, z * scale, out);
  }

  /**
   * Updates the error so that, applied to {@code corrected}, it gives the rotation that it gave
   * when applied to {@code shown}.
   */
  static void addError(long[] shown, long[] corrected, int lane, double[] error) {
    double bx = relative(shown, corrected, lane, 0);
    double by = relative(shown, corrected, lane, 1);
    double bz = relative(shown, corrected, lane, 2);
    double bw = relative(shown, corrected, lane, 3);
    if (bx == 0 && by == 0 && bz == 0) {
      return;
    }
    double angle = length(error[lane], error[lane + 1], error[lane + 2]);
    double sine = angle == 0 ? 0 : StrictMath.sin(angle / 2) / angle;
    double ax = error[lane] * sine;
    double ay = error[lane + 1] * sine;
    double az = error[lane + 2] * sine;
    double aw = StrictMath.cos(angle / 2);
    double x = productX(ax, ay, az, aw, bx, by, bz, bw);
    double y = productX(ay, az, ax, aw, by, bz, bx, bw);
    double z = productX(az, ax, ay, aw, bz, bx, by, bw);
    double scale = vectorScale(x, y, z, productW(ax, ay, az, aw, bx, by, bz, bw));
    error[lane] = x * scale;
    error[lane + 1] = y * scale;
    error[lane + 2] = z * scale;
  }

  /** Turns a rotation by a rotation vector. A zero vector keeps every bit. */
  static void rotate(long[] source, int lane, double x, double y, double z, long[] out) {
    double angle = length(x, y, z);
    if (!(angle > 0 && Double.isFinite(angle))) {
      System.arraycopy(source, lane, out, lane, SIZE);
      return;
    }
    double sine = StrictMath.sin(angle / 2) / angle;
    double ax = x * sine;
    double ay = y * sine;
    double az = z * sine;
    double aw = StrictMath.cos(angle / 2);
    double bx = get(source, lane, 0);
    double by = get(source, lane, 1);
    double bz = get(source, lane, 2);
    double bw = get(source, lane, 3);
    setNormalized(
        out,
        lane,
        productX(ax, ay, az, aw, bx, by, bz, bw),
        productX(ay, az, ax, aw, by, bz, bx, bw),
        productX(az, ax, ay, aw, bz, bx, by, bw),
        productW(ax, ay, az, aw, bx, by, bz, bw));
  }

  /** Returns x, y, z or w, by index, of the rotation from {@code start} to {@code end}. */
  private static double relative(long[] end, long[] start, int lane, int index) {
    int next = (index + 1) % 3;
    int last = (index + 2) % 3;
    double ax = get(end, lane, index % 3);
    double ay = get(end, lane, next);
    double az = get(end, lane, last);
    double aw = get(end, lane, 3);
    double bx = -get(start, lane, index % 3);
    double by = -get(start, lane, next);
    double bz = -get(start, lane, last);
    double bw = get(start, lane, 3);
    return index == 3
        ? productW(ax, ay, az, aw, bx, by, bz, bw)
        : productX(ax, ay, az, aw, bx, by, bz, bw);
  }

  /** Returns the factor that turns a quaternion's x, y and z into its shortest rotation vector. */
  private static double vectorScale(double x, double y, double z, double w) {
    double sine = length(x, y, z);
    return sine == 0 ? 0 : (w < 0 ? -2 : 2) * StrictMath.atan2(sine, Math.abs(w)) / sine;
  }

  private static double length(double x, double y, double z) {
    return Math.sqrt(x * x + y * y + z * z);
  }
}
