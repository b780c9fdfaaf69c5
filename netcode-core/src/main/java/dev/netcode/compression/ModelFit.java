package dev.netcode.compression;

import static dev.netcode.compression.LaneModel.MEAN;
import static dev.netcode.compression.LaneModel.ODDS;
import static dev.netcode.compression.LaneModel.SCALE;
import static dev.netcode.compression.LaneModel.WEIGHTS;

import dev.netcode.bits.CodeInterval;

/** One model as it is being learned, and what it would have saved over the published one. */
final class ModelFit {
  private static final double LN_2 = 0.6931471805599453;

  /** Errors beyond 2 to this power of scales, either way, suggest that the scale is far off. */
  private static final double FAR_OFF = 5;

  final int slot;
  final double[] weights;

  /** Each sample is scored before it is learned from, so fitting noise saves nothing. */
  double savedBits;

  private final OnlineRegression mean = new OnlineRegression(MEAN, SCALE, 0.1);
  private final OnlineRegression scale = new OnlineRegression(SCALE, ODDS, 0.1);
  private final OnlineRegression odds = new OnlineRegression(ODDS, WEIGHTS, 0.5);

  ModelFit(int slot, double[] start) {
    this.slot = slot;
    weights = start.clone();
  }

  void learnFlag(double[] features, boolean changed, int chance) {
    double probability = chance / (double) (1 << CodeInterval.CHANCE_BITS);
    double slope = (changed ? 1 : 0) - probability;
    odds.update(weights, features, LN_2 * slope, LN_2 * LN_2 * probability * (1 - probability));
  }

  /** Learns from a change that lies at an offset in cells which were aimed with these weights. */
  void learnChange(double[] features, Cells cells, long offset) {
    int cell = cells.cellOf(offset);
    double below = cells.error(cell - 0.5);
    double above = cells.error(cell + 0.5);
    double share = cells.share(cell);
    double pullBelow = Curves.density(below) / share;
    double pullAbove = Curves.density(above) / share;
    double cellSize = (double) (1L << cells.shift);
    double error = cells.error((double) offset / cellSize);
    double unit = cells.scale * cellSize;
    if (!cells.isOutermost(cell)) {
      double curvature = 3 / ((2 + error * error) * (unit * unit + 0.1));
      mean.update(weights, features, (pullBelow - pullAbove) / unit, curvature);
    }
    // The likelihood's slope levels off, so alone it would take very long to cross many octaves.
    double octaves = Curves.logSize((double) offset) - Curves.logSize(unit);
    double slope = below * pullBelow - above * pullAbove;
    slope += octaves - Curves.clamp(octaves, -FAR_OFF, FAR_OFF);
    scale.update(weights, features, LN_2 * slope, LN_2 * LN_2 * 0.8);
  }
}
