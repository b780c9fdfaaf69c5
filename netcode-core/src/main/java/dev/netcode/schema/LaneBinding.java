package dev.netcode.schema;

/**
 * A lane and what it means.
 *
 * @param span how many lanes, this one included, a rotation or a list takes
 * @param min the least value that a number declares, or negative infinity
 * @param max the greatest, or infinity
 */
record LaneBinding(Lane lane, Kind kind, int span, double min, double max) {
  enum Kind {
    DISCRETE,
    PRESS,
    /** An axis or a plain boolean of an input: a control that the player holds. */
    HELD,
    LINEAR,
    DEGREES,
    RADIANS,
    ROTATION,
    LIST
  }

  static LaneBinding of(String path, int bits, Lane.Shape shape, Kind kind, int span) {
    return new LaneBinding(
        new Lane(path, bits, shape),
        kind,
        span,
        Double.NEGATIVE_INFINITY,
        Double.POSITIVE_INFINITY);
  }

  /** Returns the lane that holds the length of a string or a list. */
  static LaneBinding length(int maxLength, Kind kind, int span) {
    return of(".length", Quantizer.signedBits(maxLength), Lane.Shape.NUMBER, kind, span);
  }

  LaneBinding under(String prefix) {
    return new LaneBinding(lane.at(prefix + lane.path()), kind, span, min, max);
  }
}
