package dev.netcode.schema;

/**
 * The quantizer for a float or a double with {@code @Quantized}. It rounds to the values of a
 * {@link StepScale}. The lowest and highest codes stand for the limits, which are therefore exact
 * even when they lie between multiples of the step.
 *
 * @param origin the code nearest to zero, for which the lane holds 0
 */
record FloatGrid(
    NumericType type,
    StepScale scale,
    double min,
    double max,
    long lowest,
    long highest,
    long origin)
    implements Quantizer.Ranged {
  /** The most steps from zero to a declared limit: a double counts them without error. */
  static final double MAX_STEPS = 0x1p50;

  /** Takes a float or a double. An infinite limit is put 2^63 steps from zero. */
  static FloatGrid of(NumericType type, double step, double min, double max) {
    if (Double.isFinite(min) && Double.isFinite(max)) {
      return between(StepScale.even(type, step), min, max);
    }
    double reach = 0x1p63 * step;
    double least = Math.max(min, -reach);
    double greatest = Math.min(max, reach);
    return between(StepScale.withKnee(type, step), least, greatest);
  }

  /**
   * Takes any number, and puts an infinite limit where a lane of 32 bits ends. Stored files depend
   * on every detail of this: see {@link DefaultRange#INT}.
   */
  static FloatGrid ofIntRange(NumericType type, double step, double min, double max) {
    long reach = Integer.MAX_VALUE;
    long startCode = (long) (Math.max(min, Math.min(0, max)) / step);
    FloatGrid grid =
        between(
            StepScale.even(type, step),
            Double.isFinite(min) ? min : (startCode - reach) * step,
            Double.isFinite(max) ? max : (startCode + reach) * step);
    return new FloatGrid(
        type,
        grid.scale,
        grid.min,
        grid.max,
        Double.isFinite(min) ? grid.lowest : Math.max(grid.lowest, grid.origin - reach),
        Double.isFinite(max) ? grid.highest : Math.min(grid.highest, grid.origin + reach),
        grid.origin);
  }

  private static FloatGrid between(StepScale scale, double min, double max) {
    NumericType type = scale.type();
    double least = type.nearest(min);
    double greatest = type.nearest(max);
    long lowest = scale.codeOf(least);
    long highest = scale.codeOf(greatest);
    lowest -= type.nearest(scale.valueOf(lowest)) > least ? 1 : 0;
    highest += type.nearest(scale.valueOf(highest)) < greatest ? 1 : 0;
    long origin = Math.max(lowest, Math.min(0, highest));
    return new FloatGrid(type, scale, least, greatest, lowest, highest, origin);
  }

  @Override
  public double floatStep() {
    return scale.step();
  }

  @Override
  public long encode(long exact) {
    double value = type.value(exact);
    if (value > min && value < max) {
      return Math.max(lowest, Math.min(scale.codeOf(value), highest)) - origin;
    }
    return Double.isFinite(value) ? (value <= min ? lowest : highest) - origin : 0;
  }

  @Override
  public long decode(long lane) {
    if (lane <= lowest - origin) {
      return type.lane(min);
    }
    return type.lane(lane >= highest - origin ? max : scale.valueOf(lane + origin));
  }
}
