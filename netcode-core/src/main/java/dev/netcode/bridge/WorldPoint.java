package dev.netcode.bridge;

/** A position in double precision, whichever record the game keeps it in. In a plane, z is 0. */
public record WorldPoint(double x, double y, double z) {

  public double distance(WorldPoint other) {
    return new WorldPoint(x - other.x, y - other.y, z - other.z).length();
  }

  /** Returns the distance from the origin. */
  public double length() {
    return Math.sqrt(x * x + y * y + z * z);
  }
}
