package dev.netcode.schema;

import dev.netcode.math.Quat;

/**
 * A float, a double or a rotation that a layout rounds, with what the rounding loses. Immutable.
 */
public final class RoundedField {
  private final int lane;
  private final int exactLane;
  private final NumericType type;
  private final double step;
  private final int radius;

  RoundedField(int lane, LaneBinding rounded, int exactLane, LaneBinding exact) {
    this.lane = lane;
    this.exactLane = exactLane;
    type = exact.floatType();
    step = rounded.step();
    radius = rounded.kind() == LaneBinding.Kind.ROTATION ? (int) (1 / step + 0.5) : 0;
  }

  /** Returns its first lane in the rounded row. A rotation has three, and a number one. */
  public int lane() {
    return lane;
  }

  /** Returns the radius of a rotation's stereographic projection in steps, or 0 for a number. */
  public int radius() {
    return radius;
  }

  /** Returns how many steps a number lies above the value to which it is rounded. */
  public double fraction(long[] exact) {
    double steps = type.value(exact[exactLane]) / step;
    return steps - Math.rint(steps);
  }

  public Quat rotation(long[] exact) {
    return QuatLanes.get(exact, exactLane);
  }
}
