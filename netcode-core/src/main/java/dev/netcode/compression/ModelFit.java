package dev.netcode.compression;

import static dev.netcode.compression.LaneModel.MEAN;
import static dev.netcode.compression.LaneModel.ODDS;
import static dev.netcode.compression.LaneModel.SCALE;
import static dev.netcode.compression.LaneModel.WEIGHTS;
import static dev.netcode.compression.PortableMath.LN_2;

/** One model as it is being learned, and what it would have saved over the published one. */
final class ModelFit {
  /** Errors beyond 2 to this power of scales, either way, suggest that the scale is far off. */
  private static final double FAR_OFF = 5;

  private static final int SAMPLES_PER_OFFER = 32;

  final int slot;
  final int[] weights;

  /** The weights of a few samples ago, as the wire would carry them. */
  final int[] offer;

  /**
   * By the offers. Each sample is scored before it is learned from, so fitting noise saves nothing.
   */
  double savedBits;

  private final OnlineRegression mean;
  private final OnlineRegression scale;
  private final OnlineRegression odds;
  private int samples;

  ModelFit(int slot, int[] start) {
    this.slot = slot;
    weights = start.clone();
    offer = start.clone();
    mean = new OnlineRegression(weights, MEAN, SCALE, 0.1);
    scale = new OnlineRegression(weights, SCALE, ODDS, 0.1);
    odds = new OnlineRegression(weights, ODDS, WEIGHTS, 0.5);
  }

  void refreshOfferIfDue(double[] scratch) {
    if (++samples == SAMPLES_PER_OFFER) {
      samples = 0;
      mean.round(offer, scratch);
      scale.round(offer, scratch);
      odds.round(offer, scratch);
    }
  }

  void learnFlag(double[] features, boolean changed, int chance) {
    double probability = PortableMath.probability(true, chance);
    double slope = (changed ? 1 : 0) - probability;
    odds.update(features, LN_2 * slope, LN_2 * LN_2 * probability * (1 - probability));
  }

  /** Learns from a change that lies at an offset in cells which were aimed with these weights. */
  void learnChange(double[] features, DeltaDistribution cells, long offset) {
    int cell = cells.cellOf(offset);
    double below = cells.error(cell - 0.5);
    double above = cells.error(cell + 0.5);
    double share = cells.share(cell);
    double pullBelow = ErrorDistribution.density(below) / share;
    double pullAbove = ErrorDistribution.density(above) / share;
    double cellSize = (double) (1L << cells.shift);
    double error = cells.error((double) offset / cellSize);
    double unit = cells.scale * cellSize;
    if (!cells.isOutermost(cell)) {
      double curvature = 3 / ((2 + error * error) * (unit * unit + 0.1));
      mean.update(features, (pullBelow - pullAbove) / unit, curvature);
    }
    // The likelihood's slope levels off, so alone it would take very long to cross many octaves.
    double octaves =
        PortableMath.real(PortableMath.logSize((double) offset) - PortableMath.logSize(unit));
    double slope = below * pullBelow - above * pullAbove;
    slope += octaves - PortableMath.clamp(octaves, -FAR_OFF, FAR_OFF);
    scale.update(features, LN_2 * slope, LN_2 * LN_2 * 0.8);
  }
}
