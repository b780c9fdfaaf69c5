package dev.netcode.compression;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;

/**
 * A rotation that turns about a fixed axis at a constant rate. Its lanes follow a curve, which no
 * line would fit for long. After a half angle of t its quaternion is cos(t) times the first one,
 * plus sin(t) times the axis times the first one.
 */
final class SpinCourse extends Course {
  /** The most of any component of a spin, which keeps the arithmetic within a long. */
  static final long MAX_SPIN = 1 << 22;

  private static final int ONE_BITS = 30;
  private static final long ONE = 1L << ONE_BITS;
  private static final int PHASE_BITS = 40;
  private static final long QUARTER_TURN = 1_727_108_826_179L;
  private static final int LENGTH_BITS = 8;
  private static final int START_PLAIN_BITS = 10;
  private static final int SPIN_PLAIN_BITS = 15;

  private final int lane;
  private final int radius;
  private final long[] start;
  private final long[] spin;
  private final long phasePerSnapshot;

  // Two quaternions in fixed point, as x, y, z and w.
  private final long[] first = new long[4];
  private final long[] turned = new long[4];

  /**
   * Keeps both arrays.
   *
   * @param start the projected rotation at the anchor
   * @param spin the axis times the half angle of one snapshot, in fine steps of one over the radius
   */
  SpinCourse(int lane, int radius, long anchor, long[] start, long[] spin) {
    super(anchor);
    this.lane = lane;
    this.radius = radius;
    this.start = start;
    this.spin = spin;
    long[] point = new long[3];
    long squared = 0;
    long spinSquared = 0;
    for (int axis = 0; axis < 3; axis++) {
      point[axis] = (start[axis] << (ONE_BITS - START_BITS)) / radius;
      squared += (point[axis] * point[axis]) >> ONE_BITS;
      spinSquared += spin[axis] * spin[axis];
    }
    long length = Math.max(1, FixedPoint.sqrt(spinSquared << (2 * LENGTH_BITS)));
    phasePerSnapshot = (length << (PHASE_BITS - LENGTH_BITS - FINE_BITS)) / radius;
    long[] unit = new long[3];
    for (int axis = 0; axis < 3; axis++) {
      first[axis] = (point[axis] << (ONE_BITS + 1)) / (ONE + squared);
      unit[axis] = (spin[axis] << (ONE_BITS + LENGTH_BITS)) / length;
    }
    first[3] = ((ONE - squared) << ONE_BITS) / (ONE + squared);
    for (int axis = 0; axis < 3; axis++) {
      int next = (axis + 1) % 3;
      int last = (axis + 2) % 3;
      turned[axis] =
          (unit[axis] * first[3] + unit[next] * first[last] - unit[last] * first[next]) >> ONE_BITS;
      turned[3] -= (unit[axis] * first[axis]) >> ONE_BITS;
    }
  }

  static SpinCourse read(int lane, int radius, long anchor, Reference reference, BitReader in) {
    long[] start = new long[3];
    long[] spin = new long[3];
    long reach = (radius + 1L) << START_BITS;
    for (int axis = 0; axis < 3; axis++) {
      start[axis] = (reference.value(lane + axis) << START_BITS) + readNear(START_PLAIN_BITS, in);
      spin[axis] = readNear(SPIN_PLAIN_BITS, in);
      if (start[axis] < -reach
          || start[axis] > reach
          || spin[axis] < -MAX_SPIN
          || spin[axis] > MAX_SPIN) {
        throw new MalformedException("a spin is out of range");
      }
    }
    return new SpinCourse(lane, radius, anchor, start, spin);
  }

  @Override
  void write(Reference reference, BitWriter out) {
    for (int axis = 0; axis < 3; axis++) {
      writeNear(start[axis] - (reference.value(lane + axis) << START_BITS), START_PLAIN_BITS, out);
      writeNear(spin[axis], SPIN_PLAIN_BITS, out);
    }
  }

  @Override
  void forecast(long snapshot, long[] fine) {
    // A quaternion and its negative are one rotation, so only the parity of the quarter matters.
    long phase = (phasePerSnapshot * (snapshot - anchor) + QUARTER_TURN / 2) & Long.MAX_VALUE;
    long quarters = phase / QUARTER_TURN;
    long angle = (phase - quarters * QUARTER_TURN - QUARTER_TURN / 2) >> (PHASE_BITS - ONE_BITS);
    long square = times(angle, angle);
    long sine =
        times(
            angle,
            ONE
                - times(
                    square,
                    ONE / 6
                        - times(
                            square,
                            ONE / 120 - times(square, ONE / 5040 - times(square, ONE / 362880)))));
    long cosine =
        ONE
            - times(
                square,
                ONE / 2
                    - times(
                        square, ONE / 24 - times(square, ONE / 720 - times(square, ONE / 40320))));
    long ofFirst = (quarters & 1) == 0 ? cosine : -sine;
    long ofTurned = (quarters & 1) == 0 ? sine : cosine;
    long w = (ofFirst * first[3] + ofTurned * turned[3]) >> ONE_BITS;
    long scale = (w < 0 ? -ONE * ONE : ONE * ONE) / (ONE + Math.abs(w));
    for (int axis = 0; axis < 3; axis++) {
      long component = (ofFirst * first[axis] + ofTurned * turned[axis]) >> ONE_BITS;
      fine[lane + axis] = (times(component, scale) * radius) >> (ONE_BITS - FINE_BITS);
    }
  }

  private static long times(long one, long other) {
    return (one * other) >> ONE_BITS;
  }
}
