package dev.netcode.timing;

/**
 * Forecasts the transit of the next input from those reported: their usual spread, their trend, and
 * the steps that the link keeps taking. All values are in seconds.
 */
final class TransitForecast {
  // Schedulers add a few milliseconds now and then, even where the link shows no spread.
  static final double MIN_MARGIN_SECONDS = 0.008;
  private static final double LATE_PRICE_SECONDS = 2;
  private static final double HEADROOM_SECONDS = 0.0015;
  // How old the trend's samples are, beyond the time that a report takes.
  private static final double TREND_AGE_SECONDS = 0.15;

  private final DelayEstimator spread = new DelayEstimator(LATE_PRICE_SECONDS);
  private final DelayTrend trend = new DelayTrend();
  private final DelayStepMemory steps = new DelayStepMemory();
  private double reportAgeSeconds;

  void clear() {
    spread.clear();
    trend.clear();
    steps.clear();
  }

  boolean isEmpty() {
    return spread.isEmpty();
  }

  void add(double transit, double sentSeconds, double nowSeconds) {
    spread.add(transit, nowSeconds);
    trend.add(transit, sentSeconds);
    steps.add(spread.floor(), nowSeconds);
    reportAgeSeconds = nowSeconds - sentSeconds;
  }

  /** Returns the smallest recent transit. */
  double floor() {
    return spread.floor();
  }

  /** Returns the transit that even the fastest inputs have now. */
  double level() {
    return Math.max(spread.floor(), trend.level());
  }

  /** Returns the seconds of transit that each second adds, while it keeps rising. */
  double slope() {
    return trend.slope();
  }

  /** Returns the transit that is worth allowing for if the link stays as it is. */
  double coveredDelay() {
    return Math.max(
        spread.coveredDelay() + HEADROOM_SECONDS,
        Math.max(spread.median(), trend.level()) + MIN_MARGIN_SECONDS);
  }

  /** Returns what to allow beyond {@link #coveredDelay} for a rise that no report can show yet. */
  double expectedRise() {
    return Math.max(trend.slope() * (reportAgeSeconds + TREND_AGE_SECONDS), steps.height());
  }
}
