package dev.netcode.schema;

/**
 * Blends and smooths rotations in their exact lanes, on scalars so that nothing is allocated. An
 * error is a rotation vector: the axis times the angle, which decays by scaling.
 */
final class Rotations {
  private Rotations() {}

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
    double x = turn(to, from, lane, 0);
    double y = turn(to, from, lane, 1);
    double z = turn(to, from, lane, 2);
    double scale = share * vectorScale(x, y, z, turn(to, from, lane, 3));
    rotate(from, lane, x * scale, y * scale, z * scale, out);
  }

  /** Makes the error turn {@code corrected} to where it turned {@code shown}. */
  static void addError(long[] shown, long[] corrected, int lane, double[] error) {
    double bx = turn(shown, corrected, lane, 0);
    double by = turn(shown, corrected, lane, 1);
    double bz = turn(shown, corrected, lane, 2);
    double bw = turn(shown, corrected, lane, 3);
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
      System.arraycopy(source, lane, out, lane, QuatLanes.SIZE);
      return;
    }
    double sine = StrictMath.sin(angle / 2) / angle;
    double ax = x * sine;
    double ay = y * sine;
    double az = z * sine;
    double aw = StrictMath.cos(angle / 2);
    double bx = QuatLanes.get(source, lane, 0);
    double by = QuatLanes.get(source, lane, 1);
    double bz = QuatLanes.get(source, lane, 2);
    double bw = QuatLanes.get(source, lane, 3);
    QuatLanes.setNormalized(
        out,
        lane,
        productX(ax, ay, az, aw, bx, by, bz, bw),
        productX(ay, az, ax, aw, by, bz, bx, bw),
        productX(az, ax, ay, aw, bz, bx, by, bw),
        productW(ax, ay, az, aw, bx, by, bz, bw));
  }

  /** Returns x, y, z or w, by index, of the turn that takes {@code start} to {@code end}. */
  private static double turn(long[] end, long[] start, int lane, int index) {
    int next = (index + 1) % 3;
    int last = (index + 2) % 3;
    double ax = QuatLanes.get(end, lane, index % 3);
    double ay = QuatLanes.get(end, lane, next);
    double az = QuatLanes.get(end, lane, last);
    double aw = QuatLanes.get(end, lane, 3);
    double bx = -QuatLanes.get(start, lane, index % 3);
    double by = -QuatLanes.get(start, lane, next);
    double bz = -QuatLanes.get(start, lane, last);
    double bw = QuatLanes.get(start, lane, 3);
    return index == 3
        ? productW(ax, ay, az, aw, bx, by, bz, bw)
        : productX(ax, ay, az, aw, bx, by, bz, bw);
  }

  /** Returns what scales x, y and z of a quaternion to the rotation vector of its short arc. */
  private static double vectorScale(double x, double y, double z, double w) {
    double sine = length(x, y, z);
    return sine == 0 ? 0 : (w < 0 ? -2 : 2) * StrictMath.atan2(sine, Math.abs(w)) / sine;
  }

  private static double length(double x, double y, double z) {
    return Math.sqrt(x * x + y * y + z * z);
  }
}
