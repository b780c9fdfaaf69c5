package dev.netcode.compression;

import dev.netcode.math.Quat;
import dev.netcode.schema.Lane;
import dev.netcode.schema.RoundedField;
import org.jspecify.annotations.Nullable;

/**
 * Follows one field's unrounded value on the server, and measures how steadily it has moved. All
 * distances are in steps.
 */
final class FieldMotion {
  private static final int LEAST_STEADY_SNAPSHOTS = 3;
  // A lane of a rotation moves by at least half its share of the spin.
  private static final double FAST_SPIN = 6;

  private static final double STEADY_ERROR = 0.02;
  private static final double BROKEN_ERROR = 0.25;

  // Beyond this a double holds too few bits of a value's fraction.
  private static final long MAX_STEPS = 1L << 40;

  private final RoundedField field;
  private final Lane lane;

  // The last value: a number's lane and fraction, or a rotation.
  private long whole;
  private double fraction;
  private Quat rotation = Quat.IDENTITY;

  // The move in the last snapshot, the first move of the run, and what the run has added to the
  // line of that first move.
  private final double[] move;
  private final double[] firstMove;
  private final double[] excess;
  private int age;
  private boolean steady;

  FieldMotion(RoundedField field, Lane lane) {
    this.field = field;
    this.lane = lane;
    move = new double[field.radius() > 0 ? 3 : 1];
    firstMove = new double[move.length];
    excess = new double[move.length];
  }

  /** Takes the value in a snapshot, which follows the last one unless there has been a break. */
  void follow(long[] exact, long[] row, boolean afterBreak) {
    if (field.radius() > 0) {
      turnTo(field.rotation(exact));
    } else {
      double nextFraction = field.fraction(exact);
      move[0] = (double) lane.wrap(row[field.lane()] - whole) + nextFraction - fraction;
      whole = row[field.lane()];
      fraction = nextFraction;
    }
    double error = 0;
    for (int axis = 0; axis < move.length; axis++) {
      excess[axis] += move[axis] - firstMove[axis];
      error += Math.abs(excess[axis]);
    }
    if (afterBreak || age == 0 || !(error < (steady ? BROKEN_ERROR : STEADY_ERROR))) {
      age = afterBreak ? 0 : 1;
      steady = false;
      for (int axis = 0; axis < move.length; axis++) {
        firstMove[axis] = move[axis];
        excess[axis] = 0;
      }
    } else {
      steady |= ++age >= LEAST_STEADY_SNAPSHOTS && speed() > 0;
    }
  }

  /** Says whether it has moved steadily for a few snapshots. */
  boolean isSteady() {
    return steady;
  }

  /** Returns for how many snapshots the present run has lasted. */
  int age() {
    return age;
  }

  /**
   * Says whether its lanes change in every snapshot. A slower entity rests between changes, and is
   * cheaper that way.
   */
  boolean isFast() {
    return speed() >= (move.length == 1 ? 1 : FAST_SPIN);
  }

  /** Returns about how far it moved in the last snapshot. */
  private double speed() {
    return move.length == 1
        ? Math.abs(move[0])
        : Math.abs(move[0]) + Math.abs(move[1]) + Math.abs(move[2]);
  }

  /**
   * Returns a course from its present value, or null if it is leaving its run or is out of range.
   */
  @Nullable Course course(long snapshot) {
    long[] speed = new long[move.length];
    for (int axis = 0; axis < move.length; axis++) {
      double mean = firstMove[axis] + excess[axis] / age;
      speed[axis] = Math.round(mean * (1 << Course.FINE_BITS));
      long most = field.radius() > 0 ? SpinCourse.MAX_SPIN : MAX_STEPS;
      if (Math.abs(move[axis] - mean) > STEADY_ERROR / 2
          || speed[axis] < -most
          || speed[axis] > most) {
        return null;
      }
    }
    if (field.radius() > 0) {
      return new SpinCourse(field.lane(), field.radius(), snapshot, projection(), speed);
    }
    long start = (whole << Course.START_BITS) + Math.round(fraction * (1 << Course.START_BITS));
    return whole < -MAX_STEPS || whole > MAX_STEPS
        ? null
        : new LineCourse(field.lane(), lane.bits(), snapshot, start, speed[0]);
  }

  /** Sets the move to the axis times the half angle of the turn from the last rotation. */
  private void turnTo(Quat to) {
    Quat from = rotation;
    rotation = to;
    double x =
        (double) to.x() * from.w()
            - (double) to.w() * from.x()
            - (double) to.y() * from.z()
            + (double) to.z() * from.y();
    double y =
        (double) to.y() * from.w()
            - (double) to.w() * from.y()
            - (double) to.z() * from.x()
            + (double) to.x() * from.z();
    double z =
        (double) to.z() * from.w()
            - (double) to.w() * from.z()
            - (double) to.x() * from.y()
            + (double) to.y() * from.x();
    double w =
        (double) to.x() * from.x()
            + (double) to.y() * from.y()
            + (double) to.z() * from.z()
            + (double) to.w() * from.w();
    // This series is the arc tangent over its argument. Where it is too short, the course fails its
    // check.
    double square = (x * x + y * y + z * z) / (w * w);
    double scale =
        field.radius()
            / w
            * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square * (1.0 / 7 - square / 9))));
    move[0] = x * scale;
    move[1] = y * scale;
    move[2] = z * scale;
  }

  private long[] projection() {
    double x = rotation.x();
    double y = rotation.y();
    double z = rotation.z();
    double w = rotation.w();
    double scale =
        (double) (((w < 0 ? -1L : 1L) * field.radius()) << Course.START_BITS)
            / (Math.sqrt(x * x + y * y + z * z + w * w) + Math.abs(w));
    return new long[] {Math.round(x * scale), Math.round(y * scale), Math.round(z * scale)};
  }
}
