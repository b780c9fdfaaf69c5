package dev.netcode.replication;

import dev.netcode.history.SampleRing;

/** A set of snapshots that remembers the 64 up to its newest. */
final class SnapshotSet {
  private long newest;
  private long mask;

  /** Returns a mask, in which bit n is the snapshot n before some other, as of a later snapshot. */
  static long aged(long mask, long snapshots) {
    return snapshots < SampleRing.SPAN ? mask << snapshots : 0;
  }

  void add(long snapshot) {
    mask = aged(mask, Math.max(0, snapshot - newest));
    newest = Math.max(newest, snapshot);
    mask |= aged(1, newest - snapshot);
  }

  /** Returns the mask as of a snapshot that is no older than any in the set. */
  long asOf(long snapshot) {
    return aged(mask, snapshot - newest);
  }
}
