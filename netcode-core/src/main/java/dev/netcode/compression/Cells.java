package dev.netcode.compression;

import dev.netcode.bits.ArithmeticDecoder;
import dev.netcode.bits.ArithmeticEncoder;
import dev.netcode.bits.CodeInterval;

/**
 * The distribution of one lane's change, given that it is not zero. The changes are cut into cells
 * of 2^{@link #shift} values, numbered from the expected one. The outermost cell on each side
 * stands for everything beyond it.
 */
final class Cells {
  private static final double MIN_LOG_SCALE = -3;
  private static final int MAX_UNSHIFTED_LOG_SCALE = 3;

  int shift;

  /** In cells, from 1/8 to 16. With the limit, this leaves every cell a share above 2^-22. */
  double scale;

  private double perScale;
  private long origin;
  private double center;
  private int limit;

  void aim(LaneForecast lane, double[] weights, double repeats, double surprise) {
    double mean = lane.mean(weights);
    // Positive changes move down by one to close the gap at zero, and the mean with them.
    double closed = mean - Curves.clamp(mean, -0.5, 0.5) - 0.5;
    double floor = Math.floor(closed);
    origin = (long) floor;
    double logScale =
        Curves.clamp(lane.logScale(weights, repeats, surprise), MIN_LOG_SCALE, lane.bits - 2);
    shift = Math.max(0, (int) logScale - MAX_UNSHIFTED_LOG_SCALE);
    center = shift == 0 ? closed - floor : -0.5;
    scale = Curves.power(logScale - shift);
    perScale = 1 / scale;
    limit = 4 + (int) (48 * scale);
  }

  /** Returns how far a change lies from the origin, the short way round the lane's width. */
  long offsetOf(LaneForecast lane) {
    long nearest = origin + lane.wrap(lane.change - origin);
    return nearest - (nearest > 0 ? 1 : 0) - origin;
  }

  int cellOf(long offset) {
    return (int) Math.max(-limit, Math.min(offset >> shift, limit));
  }

  /** Returns the lowest change in a cell, still closed up: see {@link #reopen}. */
  long startOf(int cell) {
    return origin + ((long) cell << shift);
  }

  static long reopen(long closed) {
    return closed >= 0 ? closed + 1 : closed;
  }

  boolean isOutermost(int cell) {
    return Math.abs(cell) == limit;
  }

  /** Returns how many scales a place, in cells, lies from the expected change. */
  double error(double place) {
    return (place - center) * perScale;
  }

  /** Folds a cell into the row's running measure of how wrong the forecasts have been. */
  double surpriseAfter(double surprise, int cell) {
    return 0.75 * surprise + Curves.logSize(error(cell));
  }

  /** Returns about how many bits a lane's change takes, raw ones included. */
  double bits(LaneForecast lane, int cell) {
    if (isOutermost(cell)) {
      return Curves.bits(Curves.shareBelow(-Math.abs(error(cell)))) + Literals.bits(lane);
    }
    return Curves.bits(share(cell)) + shift;
  }

  double share(int cell) {
    return Curves.shareBelow(error(cell + 0.5)) - Curves.shareBelow(error(cell - 0.5));
  }

  void write(int cell, boolean last, ArithmeticEncoder word) {
    word.narrow(edge(cell, last, word), edge(cell + 1, last, word));
  }

  int read(boolean last, ArithmeticDecoder word) {
    long position = word.position();
    double guess = Curves.errorAt((double) position / (double) word.width()) * scale + center;
    int cell = (int) Curves.clamp(Math.rint(guess), -limit, limit);
    long from = edge(cell, last, word);
    long to = edge(cell + 1, last, word);
    while (position < from) {
      to = from;
      from = edge(--cell, last, word);
    }
    while (position >= to) {
      from = to;
      to = edge(++cell + 1, last, word);
    }
    word.narrow(from, to);
    return cell;
  }

  /** Returns where a cell starts. The word's last symbol has its edges at round positions. */
  private long edge(int cell, boolean last, CodeInterval word) {
    if (cell <= -limit) {
      return 0;
    }
    if (cell > limit) {
      return word.width();
    }
    return last ? word.roundest(at(cell - 1, word), at(cell, word)) : at(cell - 0.5, word);
  }

  private long at(double place, CodeInterval word) {
    return word.at(Curves.shareBelow(error(place)));
  }
}
