package dev.netcode.schema;

/**
 * The quantizer for an integer with {@code @Quantized}. It rounds to multiples of the step, and a
 * tie to the even multiple. It mirrors {@link FloatGrid} in integer arithmetic, because a double
 * cannot hold every {@code long}.
 */
record IntegerGrid(long step, long min, long max, long lowest, long highest, long origin)
    implements Quantizer.Ranged {
  /** An infinite limit is put where the type ends. */
  static IntegerGrid of(NumericType type, double step, double min, double max) {
    long wholeStep = (long) step;
    long least = (long) type.nearest(min);
    long greatest = (long) type.nearest(max);
    long lowest = Math.floorDiv(least, wholeStep);
    long highest = -Math.floorDiv(-greatest, wholeStep);
    long origin = Math.max(lowest, Math.min(0, highest));
    return new IntegerGrid(wholeStep, least, greatest, lowest, highest, origin);
  }

  @Override
  public long encode(long exact) {
    if (exact <= min || exact >= max) {
      return (exact <= min ? lowest : highest) - origin;
    }
    long below = Math.floorDiv(exact, step);
    long down = exact - below * step;
    long up = step - down;
    return below + (down == up ? below & 1 : down > up ? 1 : 0) - origin;
  }

  @Override
  public long decode(long lane) {
    if (lane <= lowest - origin) {
      return min;
    }
    return lane >= highest - origin ? max : (lane + origin) * step;
  }
}
