package dev.netcode.compression;

import dev.netcode.bits.CodeInterval;

/**
 * The distribution of forecast errors at one scale, as a table of cumulative shares. It is
 * Student's t with two degrees of freedom, whose heavy tails suit steered motion. Immutable.
 */
final class CellTable {
  /** The table has 2 to this power of places in each cell. */
  static final int PLACE_BITS = 3;

  static final int PLACES = 1 << PLACE_BITS;
  static final int LEVEL_BITS = 3;
  static final int OCTAVES_BELOW_ONE = 3;
  static final int OCTAVES = 6;

  private static final int LIMIT_SCALES = 48;
  private static final int GUESS_BITS = 9;
  private static final int ROOT_BITS = 17;

  // For each range of shares, the error in its middle, in 256ths of a scale. All levels share it,
  // so it stays in the cache.
  private static final short[] ERRORS = new short[1 << GUESS_BITS];

  /** By level, from a scale of 1/8 of a cell. */
  static final CellTable[] ALL = new CellTable[OCTAVES << LEVEL_BITS];

  static {
    for (int range = 0; range < ERRORS.length; range++) {
      long below = 2L * range + 1;
      long above = 2L * ERRORS.length - below;
      ERRORS[range] =
          (short) (((below - above) << 16) / FixedPoint.sqrt((2 * below * above) << 16));
    }
    for (int level = 0; level < ALL.length; level++) {
      ALL[level] = new CellTable(level - OCTAVES_BELOW_ONE * FixedPoint.STEPS_PER_OCTAVE);
    }
  }

  /** The scale in cells, with {@link #ROOT_BITS} bits of fraction. */
  private final long scale;

  /** The number of the outermost cell on each side. */
  final int limit;

  /** The error of one place, in scales, with 16 bits of fraction. */
  final int placeError;

  private final int middle;
  private final int[] shares;

  private CellTable(int steps) {
    scale = FixedPoint.power(steps, ROOT_BITS);
    limit = 4 + (int) ((LIMIT_SCALES * scale) >> ROOT_BITS);
    placeError = (int) ((1L << (16 + ROOT_BITS - PLACE_BITS)) / scale);
    middle = (limit + 2) * PLACES;
    shares = new int[2 * middle + 1];
    long twiceSquared = 2 * scale * scale * PLACES * PLACES;
    int half = 1 << (CodeInterval.SHARE_BITS - 1);
    for (int place = 0; place <= middle; place++) {
      long error = (long) place << ROOT_BITS;
      // Adding the place gives each one a share, however far out it lies.
      int rise =
          (int) ((half - middle - 1) * error / FixedPoint.sqrt(twiceSquared + error * error))
              + place;
      shares[middle + place] = half + rise;
      shares[middle - place] = half - rise;
    }
  }

  double scale() {
    return (double) scale / (1 << ROOT_BITS);
  }

  int shareBelow(int place) {
    return shares[middle + place];
  }

  /** Returns about the place at which a share is reached. */
  int placeOf(long share) {
    int range =
        Math.min((int) (share >>> (CodeInterval.SHARE_BITS - GUESS_BITS)), ERRORS.length - 1);
    return (int) ((ERRORS[range] * scale) >> (ROOT_BITS + Byte.SIZE - PLACE_BITS));
  }
}
