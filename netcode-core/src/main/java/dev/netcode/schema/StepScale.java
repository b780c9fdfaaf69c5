package dev.netcode.schema;

/**
 * Numbers the values that a rounded float or double can take, in order, with zero as 0. Up to a
 * magnitude called the knee, they are the multiples of the step. From there on they are the type's
 * own values, each of which is kept exactly. So no two codes are spent on one large value, and a
 * rounded number never needs more bits than an exact one.
 *
 * @param knee the magnitude whose code is {@code kneeCode}
 */
record StepScale(NumericType type, double step, long kneeCode, double knee) {
  /** From this many steps on, floats lie over two steps apart, and rounding would change none. */
  private static final long FLOAT_KNEE_CODE = 1L << 25;

  /** Returns a scale with no knee, for a range that is known to be narrow enough. */
  static StepScale even(NumericType type, double step) {
    return new StepScale(type, step, Long.MAX_VALUE, Double.POSITIVE_INFINITY);
  }

  static StepScale withKnee(NumericType type, double step) {
    long kneeCode = type.bits() == Float.SIZE ? FLOAT_KNEE_CODE : (long) FloatGrid.MAX_STEPS;
    double knee = type.value(type.lane(kneeCode * step));
    return new StepScale(type, step, kneeCode, knee);
  }

  /** Returns the code nearest to a finite value of the type. */
  long codeOf(double value) {
    return Math.abs(value) < knee ? (long) Math.rint(value / step) : codePastKnee(value);
  }

  double valueOf(long code) {
    return code >= -kneeCode && code <= kneeCode ? code * step : valuePastKnee(code);
  }

  // The bits of positive floating-point numbers count their values in order.
  private long codePastKnee(double value) {
    long code = kneeCode + (type.lane(Math.abs(value)) - type.lane(knee));
    return value < 0 ? -code : code;
  }

  private double valuePastKnee(long code) {
    double magnitude = type.value(type.lane(knee) + (Math.abs(code) - kneeCode));
    return code < 0 ? -magnitude : magnitude;
  }
}
