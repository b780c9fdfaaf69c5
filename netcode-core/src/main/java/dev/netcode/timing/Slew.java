package dev.netcode.timing;

/** How a clock closes on its target without a visible change of speed. */
final class Slew {
  static final double MAX_SPEED_CHANGE = 0.035;
  private static final double TIME_CONSTANT_SECONDS = 0.1;

  private Slew() {}

  /** Returns the part of an error to correct in one frame, which never overshoots. */
  static double stepSeconds(double errorSeconds, double frameSeconds) {
    return stepSeconds(errorSeconds, frameSeconds, MAX_SPEED_CHANGE);
  }

  /** Does the same for a clock that has reason to change its speed by more than the usual share. */
  static double stepSeconds(double errorSeconds, double frameSeconds, double maxSpeedChange) {
    double limit = maxSpeedChange * frameSeconds;
    double step = errorSeconds * Math.min(1, frameSeconds / TIME_CONSTANT_SECONDS);
    return Math.max(-limit, Math.min(step, limit));
  }
}
