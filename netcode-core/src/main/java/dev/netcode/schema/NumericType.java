package dev.netcode.schema;

/** A primitive number type, and how its values sit in an exact lane. */
record NumericType(int bits, boolean floating) {
  static final NumericType FLOAT = new NumericType(Float.SIZE, true);
  static final NumericType DOUBLE = new NumericType(Double.SIZE, true);

  /** Tests the exponent of a float or a double without leaving the integer registers. */
  static boolean isFinite(long lane, int bits) {
    long exponent = bits == Float.SIZE ? 0x7F80_0000L : 0x7FF0_0000_0000_0000L;
    return (lane & exponent) != exponent;
  }

  /** Wraps an angle into [-turn / 2, turn / 2). A turn of 0 means that it is not an angle. */
  static double wrapAngle(double angle, double turn) {
    if (turn == 0) {
      return angle;
    }
    double half = turn / 2;
    double near = Math.abs(angle) < turn ? angle : angle % turn;
    return near >= half ? near - turn : near < -half ? near + turn : near;
  }

  double value(long lane) {
    if (!floating) {
      return (double) lane;
    }
    return bits == Float.SIZE ? Float.intBitsToFloat((int) lane) : Double.longBitsToDouble(lane);
  }

  /** Returns the lane of a value that is within the range of the type. */
  long lane(double value) {
    if (!floating) {
      return (long) value;
    }
    return bits == Float.SIZE
        ? Float.floatToRawIntBits((float) value)
        : Double.doubleToRawLongBits(value);
  }

  /** Returns the nearest finite value of the type. */
  double nearest(double value) {
    double greatest =
        !floating
            ? (double) (-1L >>> (Long.SIZE + 1 - bits))
            : bits == Float.SIZE ? Float.MAX_VALUE : Double.MAX_VALUE;
    double least = floating ? -greatest : -greatest - 1;
    return value(lane(Math.max(least, Math.min(value, greatest))));
  }
}
