package dev.netcode.compression;

/**
 * Learns how long the fields of one wire layout stay steady, once they have begun to. A course
 * takes some twenty bits a lane to describe, so it pays only where runs are long.
 */
public final class SteadyRuns {
  /** A course must last about this many snapshots to pay for itself. */
  static final int PAYING_SNAPSHOTS = 40;

  private static final int MEMORY_SNAPSHOTS = 1 << 15;

  final TrajectoryFormat format;

  // By field: how many steady snapshots there have lately been, and how many runs have ended.
  private final int[] steady;
  private final int[] ended;

  public SteadyRuns(TrajectoryFormat format) {
    this.format = format;
    steady = new int[format.fields().size()];
    ended = new int[steady.length];
  }

  /** Says whether the layout has any field that could follow a course. */
  public boolean hasFields() {
    return steady.length > 0;
  }

  void continued(int field) {
    if (++steady[field] == MEMORY_SNAPSHOTS) {
      steady[field] /= 2;
      ended[field] /= 2;
    }
  }

  void ended(int field) {
    ended[field]++;
  }

  boolean areLong(int field) {
    return steady[field] > PAYING_SNAPSHOTS * (ended[field] + 1);
  }
}
