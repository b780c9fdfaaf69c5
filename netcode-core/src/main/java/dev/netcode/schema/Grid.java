package dev.netcode.schema;

/**
 * Rounds to multiples of a step. The outermost codes stand for the limits, which are therefore
 * exact even when they lie between multiples.
 *
 * @param origin the code nearest to zero, which lane 0 stands for
 */
record Grid(
    Numeric type, double step, double min, double max, long lowest, long highest, long origin)
    implements Quantizer {
  /** The most steps from zero to a limit: a double counts them without error. */
  static final double MAX_STEPS = 0x1p50;

  /** An infinite limit is put where a lane of 32 bits ends. */
  static Grid of(Numeric type, double step, double min, double max) {
    long reach = Integer.MAX_VALUE;
    double start = Math.max(min, Math.min(0, max));
    long startCode = (long) (start / step);
    double least = type.nearest(Double.isFinite(min) ? min : (startCode - reach) * step);
    double greatest = type.nearest(Double.isFinite(max) ? max : (startCode + reach) * step);
    long lowest = (long) Math.rint(least / step);
    long highest = (long) Math.rint(greatest / step);
    lowest -= type.nearest(lowest * step) > least ? 1 : 0;
    highest += type.nearest(highest * step) < greatest ? 1 : 0;
    long origin = Math.max(lowest, Math.min(0, highest));
    return new Grid(
        type,
        step,
        least,
        greatest,
        Double.isFinite(min) ? lowest : Math.max(lowest, origin - reach),
        Double.isFinite(max) ? highest : Math.min(highest, origin + reach),
        origin);
  }

  @Override
  public int bits() {
    return Math.max(Quantizer.signedBits(lowest - origin), Quantizer.signedBits(highest - origin));
  }

  @Override
  public long encode(long exact) {
    double value = type.value(exact);
    if (value > min && value < max) {
      return clamp((long) Math.rint(value / step) - origin);
    }
    return Double.isFinite(value) ? (value <= min ? lowest : highest) - origin : 0;
  }

  @Override
  public long decode(long lane) {
    if (lane <= lowest - origin) {
      return type.lane(min);
    }
    return type.lane(lane >= highest - origin ? max : (lane + origin) * step);
  }

  private long clamp(long lane) {
    return Math.max(lowest - origin, Math.min(lane, highest - origin));
  }
}
