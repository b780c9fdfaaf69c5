package dev.netcode.timing;

/**
 * Remembers a higher delay that a link keeps stepping up to. A client learns of a step only a round
 * trip later, so its inputs are in time for the next one only if it allows for it in advance. All
 * values are in seconds.
 */
final class DelayStepMemory {
  private static final double MIN_HEIGHT_SECONDS = 0.04;
  // Staying further ahead than this would cost the player more than the steps do.
  private static final double MAX_HEIGHT_SECONDS = 0.2;
  private static final double SAME_LEVEL_SECONDS = 0.02;
  private static final double LASTING_SECONDS = 0.25;
  private static final double MEMORY_SECONDS = 20;

  private double floor = Double.POSITIVE_INFINITY;
  // The level that the floor has just stepped up to, until it leaves it or proves to last.
  private double candidate = Double.NaN;
  private double candidateSinceSeconds;
  private double level = Double.NaN;
  private double lastAtLevelSeconds;
  private boolean recurs;

  void clear() {
    floor = Double.POSITIVE_INFINITY;
    candidate = Double.NaN;
    level = Double.NaN;
    recurs = false;
  }

  /** Takes the smallest recent delay, each time that there is a new sample. */
  void add(double newFloor, double nowSeconds) {
    if (isAt(newFloor, level)) {
      lastAtLevelSeconds = nowSeconds;
    } else if (nowSeconds - lastAtLevelSeconds > MEMORY_SECONDS) {
      level = Double.NaN;
      recurs = false;
    }
    if (newFloor - floor > MIN_HEIGHT_SECONDS) {
      candidate = newFloor;
      candidateSinceSeconds = nowSeconds;
    } else if (!isAt(newFloor, candidate)) {
      candidate = Double.NaN;
    } else if (nowSeconds - candidateSinceSeconds > LASTING_SECONDS) {
      recurs = isAt(newFloor, level);
      level = newFloor;
      lastAtLevelSeconds = nowSeconds;
      candidate = Double.NaN;
    }
    floor = newFloor;
  }

  /** Returns how far above the floor the delay is likely to step again, or zero. */
  double height() {
    return recurs && level - floor <= MAX_HEIGHT_SECONDS ? Math.max(0, level - floor) : 0;
  }

  private static boolean isAt(double delay, double level) {
    return Math.abs(delay - level) <= SAME_LEVEL_SECONDS;
  }
}
