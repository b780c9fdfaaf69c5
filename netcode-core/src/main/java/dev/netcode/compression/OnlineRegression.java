package dev.netcode.compression;

import java.util.Arrays;

/**
 * Fits a run of weights one sample at a time by Newton steps, as recursive least squares does. It
 * forgets quickly at first, while early samples were judged by poor weights, and later slowly.
 */
final class OnlineRegression {
  private static final int FORGET_PERIOD = 16;
  private static final double MAX_MEMORY_SAMPLES = 4000;
  private static final double MIN_VARIANCE = 1e-12;

  private final int[] weights;
  private final int from;
  private final int size;
  private final double priorVariance;
  private final double[] exact;
  private final double[] covariance;
  private final double[] direction;

  /** How much each weight matters: its feature's weighted squares, summed. */
  private final double[] energy;

  private long samples;

  OnlineRegression(int[] weights, int from, int to, double priorVariance) {
    this.weights = weights;
    this.from = from;
    this.priorVariance = priorVariance;
    size = to - from;
    exact = new double[size];
    Arrays.setAll(exact, index -> LaneModel.real(weights[from + index]));
    energy = new double[size];
    covariance = new double[size * size];
    direction = new double[size];
    resetCovariance();
  }

  /**
   * Takes one step.
   *
   * @param slope of the sample's log likelihood, with respect to the weighted sum
   * @param curvature how fast that slope falls
   */
  void update(double[] features, double slope, double curvature) {
    double variance = 0;
    // The slope was taken at the fixed-point weights, so move it to the exact ones.
    double exactSlope = slope;
    for (int row = 0; row < size; row++) {
      double sum = 0;
      for (int column = 0; column < size; column++) {
        sum += covariance[row * size + column] * features[from + column];
      }
      direction[row] = sum;
      exactSlope -=
          curvature * (exact[row] - LaneModel.real(weights[from + row])) * features[from + row];
      variance += sum * features[from + row];
    }
    if (!(variance >= 0)) {
      // Rounding errors, from features of very different sizes, have made the matrix indefinite.
      resetCovariance();
      return;
    }
    double damping = 1 / (1 + curvature * variance);
    for (int row = 0; row < size; row++) {
      energy[row] += curvature * features[from + row] * features[from + row];
      exact[row] += direction[row] * exactSlope * damping;
      weights[from + row] = LaneModel.fixed(exact[row]);
      for (int column = 0; column < size; column++) {
        covariance[row * size + column] -=
            direction[row] * direction[column] * (curvature * damping);
      }
    }
    if (++samples % FORGET_PERIOD == 0) {
      forget();
    }
  }

  /**
   * Rounds the weights for the wire, those that matter most first, and lets the rest make up for
   * each error. Rounded one by one, weights of large features that move together lose whole bits.
   *
   * @param scratch space for the covariance matrix and one more row
   */
  void round(int[] target, double[] scratch) {
    int values = covariance.length;
    System.arraycopy(covariance, 0, scratch, 0, values);
    System.arraycopy(exact, 0, scratch, values, size);
    for (int open = (1 << size) - 1; open != 0; ) {
      int next = mostImportant(open);
      open &= ~(1 << next);
      target[from + next] = LaneModel.rounded(scratch[values + next], from + next);
      double error = LaneModel.real(target[from + next]) - scratch[values + next];
      double variance = scratch[next * size + next];
      for (int row = 0; row < size && variance > 0; row++) {
        if ((open & (1 << row)) != 0) {
          double pull = scratch[row * size + next] / variance;
          scratch[values + row] += pull * error;
          for (int column = 0; column < size; column++) {
            scratch[row * size + column] -= pull * scratch[next * size + column];
          }
        }
      }
    }
  }

  private int mostImportant(int open) {
    int best = Integer.numberOfTrailingZeros(open);
    for (int row = best + 1; row < size; row++) {
      best = (open & (1 << row)) != 0 && energy[row] > energy[best] ? row : best;
    }
    return best;
  }

  /** Widens each weight's variance, but not past the prior's where samples say nothing of it. */
  private void forget() {
    double growth = 1 + FORGET_PERIOD / (2 * Math.min(samples * 1.0, MAX_MEMORY_SAMPLES));
    for (int row = 0; row < size; row++) {
      if (covariance[row * size + row] < priorVariance) {
        for (int column = 0; column < size; column++) {
          covariance[row * size + column] *= growth;
          covariance[column * size + row] *= growth;
        }
        covariance[row * size + row] += MIN_VARIANCE;
      }
    }
  }

  private void resetCovariance() {
    for (int index = 0; index < covariance.length; index++) {
      covariance[index] = index % (size + 1) == 0 ? priorVariance : 0;
    }
  }
}
