package dev.netcode.compression;

/**
 * Fits a run of weights one sample at a time by Newton steps, as recursive least squares does. It
 * forgets quickly at first, while early samples were judged by poor weights, and later slowly.
 */
final class OnlineRegression {
  private static final int FORGET_PERIOD = 16;
  private static final double MAX_MEMORY_SAMPLES = 4000;
  private static final double MIN_VARIANCE = 1e-12;

  private final int from;
  private final int size;
  private final double priorVariance;
  private final double[] covariance;
  private final double[] direction;
  private long samples;

  OnlineRegression(int from, int to, double priorVariance) {
    this.from = from;
    this.priorVariance = priorVariance;
    size = to - from;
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
  void update(double[] weights, double[] features, double slope, double curvature) {
    double variance = 0;
    for (int row = 0; row < size; row++) {
      double sum = 0;
      for (int column = 0; column < size; column++) {
        sum += covariance[row * size + column] * features[from + column];
      }
      direction[row] = sum;
      variance += sum * features[from + row];
    }
    if (!(variance >= 0)) {
      // Features that span many orders of magnitude have rounded the matrix out of shape.
      resetCovariance();
      return;
    }
    double damping = 1 / (1 + curvature * variance);
    for (int row = 0; row < size; row++) {
      weights[from + row] += direction[row] * slope * damping;
      for (int column = 0; column < size; column++) {
        covariance[row * size + column] -=
            direction[row] * direction[column] * (curvature * damping);
      }
    }
    if (++samples % FORGET_PERIOD == 0) {
      forget();
    }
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
