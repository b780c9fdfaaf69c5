package dev.netcode.compression;

import static dev.netcode.compression.LaneModel.MEAN;
import static dev.netcode.compression.LaneModel.ODDS;
import static dev.netcode.compression.LaneModel.SCALE;
import static dev.netcode.compression.LaneModel.WEIGHTS;
import static dev.netcode.compression.Likelihood.LN_2;

/** One model in training, and the bits that it would have saved over the published one. */
final class ModelFit {
  /** Errors beyond 2 to this power of scales, either way, suggest that the scale is far off. */
  private static final double FAR_OFF = 5;

  private static final int SAMPLES_PER_CANDIDATE = 32;

  final int slot;
  private final int[] weights;

  /** The weights of a few samples ago, rounded as a codebook would carry them. */
  private final int[] candidate;

  /**
   * What the candidates would have saved. Each sample is scored before it is learned from, so
   * overfitting saves nothing.
   */
  private double savedBits;

  private final OnlineRegression mean;
  private final OnlineRegression scale;
  private final OnlineRegression odds;
  private int samples;

  ModelFit(int slot, int[] start) {
    this.slot = slot;
    weights = start.clone();
    candidate = start.clone();
    mean = new OnlineRegression(weights, MEAN, SCALE, 0.1);
    scale = new OnlineRegression(weights, SCALE, ODDS, 0.1);
    odds = new OnlineRegression(weights, ODDS, WEIGHTS, 0.5);
  }

  double savedBits() {
    return savedBits;
  }

  void fadeSavings(double retention) {
    savedBits *= retention;
  }

  void forgetLosses() {
    savedBits = Math.max(0, savedBits);
  }

  /** Returns the weights for a new codebook, and counts the savings anew. */
  int[] publish() {
    savedBits = 0;
    return candidate.clone();
  }

  /**
   * Learns from an active lane of a row that stands for {@code weight} rows, and returns the row's
   * surprise after that lane.
   */
  int learn(
      RowForecast row,
      long[] rows,
      int rank,
      int surprise,
      int weight,
      DeltaDistribution cells,
      double[] scratch) {
    LaneForecast lane = row.active(rank);
    int afterRepeat = row.repeatAt(rank - 1);
    Trend trend = row.trendOf(lane, rows);
    double publishedBits = cells.laneBits(lane, afterRepeat, surprise);
    if (++samples == SAMPLES_PER_CANDIDATE) {
      samples = 0;
      mean.round(candidate, scratch);
      scale.round(candidate, scratch);
      odds.round(candidate, scratch);
    }
    lane.apply(candidate, trend);
    savedBits += weight * (publishedBits - cells.laneBits(lane, afterRepeat, surprise));

    lane.apply(weights, trend);
    // From here on the scratch holds the lane's features.
    listFeatures(trend, afterRepeat, surprise, scratch);
    learnFlag(scratch, lane.changed(), lane.changeChance(afterRepeat));
    if (!lane.hasCell()) {
      return surprise;
    }
    cells.fitTo(lane, surprise);
    long offset = cells.offsetOf(lane);
    learnChange(scratch, cells, offset);
    return cells.surpriseAfter(surprise, cells.cellOf(offset));
  }

  /** Lists what each weight of a model multiplies. */
  private static void listFeatures(Trend trend, int afterRepeat, int surprise, double[] out) {
    double unit = (double) (1L << trend.scaling());
    out[MEAN] = unit * Likelihood.real(trend.drift());
    out[MEAN + 1] = unit * Likelihood.real(trend.bend());
    out[MEAN + 2] = unit * Likelihood.real(trend.olderBend());
    out[MEAN + 3] = unit * Likelihood.real(trend.smallBend());
    out[MEAN + 4] = unit * Likelihood.real(trend.unitBend());
    out[SCALE] = 1;
    out[SCALE + 1] = Likelihood.real(trend.driftSize());
    out[SCALE + 2] = Likelihood.real(trend.bothBendsSize());
    out[SCALE + 3] = Likelihood.real(surprise);
    out[SCALE + 4] = Likelihood.real(trend.bendSize());
    out[SCALE + 5] = Likelihood.real(trend.jerkSize());
    System.arraycopy(out, SCALE, out, ODDS, 3);
    out[ODDS + 3] = afterRepeat;
  }

  private void learnFlag(double[] features, boolean changed, int chance) {
    double probability = Likelihood.probability(true, chance);
    double slope = (changed ? 1 : 0) - probability;
    odds.update(features, LN_2 * slope, LN_2 * LN_2 * probability * (1 - probability));
  }

  /**
   * Learns from a change at an offset in a distribution that was fitted with the current weights.
   */
  private void learnChange(double[] features, DeltaDistribution cells, long offset) {
    int cell = cells.cellOf(offset);
    double below = cells.error(cell - 0.5);
    double above = cells.error(cell + 0.5);
    double share = cells.share(cell);
    double pullBelow = Likelihood.density(below) / share;
    double pullAbove = Likelihood.density(above) / share;
    double cellSize = (double) (1L << cells.shift());
    double error = cells.error((double) offset / cellSize);
    double unit = cells.scale() * cellSize;
    if (!cells.isOutermost(cell)) {
      double curvature = 3 / ((2 + error * error) * (unit * unit + 0.1));
      mean.update(features, (pullBelow - pullAbove) / unit, curvature);
    }
    // The likelihood's slope levels off, so alone it would take very long to cross many octaves.
    double octaves = Likelihood.bits((unit + 0.5) / (Math.abs((double) offset) + 0.5));
    double slope = below * pullBelow - above * pullAbove;
    slope += octaves - Likelihood.clamp(octaves, -FAR_OFF, FAR_OFF);
    scale.update(features, LN_2 * slope, LN_2 * LN_2 * 0.8);
  }
}
