package dev.netcode.schema;

import dev.netcode.bits.Bits;

/**
 * A lane with the meaning that its component gives it, which decides how it blends and whether it
 * belongs to a press.
 *
 * @param span how many lanes, this one included, a rotation takes or a selector governs
 * @param min the least value that a number declares, or negative infinity
 * @param max the greatest, or infinity
 * @param step what one step of a rounded float or double is worth, or one over the radius of a
 *     rounded rotation, or else 0
 */
record LaneBinding(Lane lane, Kind kind, int span, double min, double max, double step) {
  enum Kind {
    /** A value that cannot blend, and so switches: an integer, an enum, a character or an id. */
    DISCRETE,
    PRESS,
    /** An axis or a plain boolean of an input: a control that the player holds. */
    HELD,
    LINEAR,
    DEGREES,
    RADIANS,
    ROTATION,
    /** A length or a key. The lanes in its span blend only while it stays the same. */
    SELECTOR,
    /** Which case of a sealed type it is. It selects as a length does. */
    CASE;

    /** Returns a full turn in the lane's unit, or 0 if the lane is not an angle. */
    double turn() {
      return this == DEGREES ? 360 : this == RADIANS ? 2 * Math.PI : 0;
    }
  }

  static LaneBinding of(String path, int bits, Lane.Shape shape, Kind kind, int span) {
    Lane lane = new Lane(path, bits, shape);
    return new LaneBinding(lane, kind, span, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0);
  }

  /** Returns the lane that holds the length of a string or a list. */
  static LaneBinding length(int maxLength, Kind kind, int span) {
    return of(".length", Bits.signedWidth(maxLength), Lane.Shape.NUMBER, kind, span);
  }

  /** Returns the same binding with a prefix on its path. */
  LaneBinding under(String prefix) {
    return new LaneBinding(lane.at(prefix + lane.path()), kind, span, min, max, step);
  }

  LaneBinding withStep(double newStep) {
    return new LaneBinding(lane, kind, span, min, max, newStep);
  }

  /** Returns the same lane as a selector. */
  LaneBinding selecting(int lanes) {
    return new LaneBinding(lane, Kind.SELECTOR, lanes, min, max, 0);
  }

  /** Returns the type of an exact lane that holds a float or a double. */
  NumericType floatType() {
    return lane.bits() == Double.SIZE ? NumericType.DOUBLE : NumericType.FLOAT;
  }
}
