package dev.netcode.schema;

/** Arithmetic on a circle. A turn of 0 stands for a number that is no angle. */
final class Angles {
  private Angles() {}

  static double turnOf(LaneBinding.Kind kind) {
    return kind == LaneBinding.Kind.DEGREES
        ? 360
        : kind == LaneBinding.Kind.RADIANS ? 2 * Math.PI : 0;
  }

  /** Returns the same angle, from minus half a turn up to but excluding half a turn. */
  static double wrap(double angle, double turn) {
    if (turn == 0) {
      return angle;
    }
    double half = turn / 2;
    double near = Math.abs(angle) < turn ? angle : angle % turn;
    return near >= half ? near - turn : near < -half ? near + turn : near;
  }
}
