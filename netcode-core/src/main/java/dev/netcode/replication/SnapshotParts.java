package dev.netcode.replication;

import dev.netcode.bits.MalformedException;
import java.util.Arrays;

/**
 * Tracks which datagrams of each recent snapshot a client has decoded. Only a snapshot that it has
 * whole can be a default baseline.
 */
public final class SnapshotParts {
  static final int REMEMBERED = 128;

  private final long[] snapshots = new long[REMEMBERED];
  private final long[] decoded = new long[REMEMBERED];
  // Zero until the last part has come.
  private final long[] expected = new long[REMEMBERED];
  private final boolean[] complete = new boolean[REMEMBERED];
  private final boolean[] rationed = new boolean[REMEMBERED];
  private long newestWhole = -1;

  public SnapshotParts() {
    Arrays.fill(snapshots, -1);
  }

  void decoded(
      long snapshot, int part, boolean last, boolean completeForPrediction, boolean mayBeRationed) {
    if (part >= Long.SIZE) {
      throw new MalformedException("a snapshot has too many parts");
    }
    int slot = slot(snapshot);
    if (snapshots[slot] != snapshot) {
      snapshots[slot] = snapshot;
      decoded[slot] = 0;
      expected[slot] = 0;
    }
    decoded[slot] |= 1L << part;
    complete[slot] = completeForPrediction;
    rationed[slot] = mayBeRationed;
    if (last) {
      expected[slot] = -1L >>> (Long.SIZE - 1 - part);
    }
    if (isWhole(snapshot)) {
      newestWhole = Math.max(newestWhole, snapshot);
    }
  }

  /** Returns the earliest whole snapshot after this one or, if there is none, the newest of all. */
  public long nextWhole(long snapshot) {
    long next = Math.max(snapshot, newestWhole - REMEMBERED) + 1;
    while (next < newestWhole && !isWhole(next)) {
      next++;
    }
    return Math.min(next, newestWhole);
  }

  /** Returns the newest whole snapshot in a range, or its start. One that is forgotten counts. */
  long lastWhole(long from, long to) {
    long last = to;
    while (last > from && !isWhole(last) && last > newestWhole - REMEMBERED) {
      last--;
    }
    return last;
  }

  public boolean isWhole(long snapshot) {
    int slot = slot(snapshot);
    return snapshots[slot] == snapshot && expected[slot] != 0 && decoded[slot] == expected[slot];
  }

  /** Says whether a snapshot came whole and left out no change to a predicted entity. */
  public boolean isComplete(long snapshot) {
    return isWhole(snapshot) && complete[slot(snapshot)];
  }

  /** Says whether a snapshot came whole, and is known to have left out no change to any entity. */
  public boolean tellsAll(long snapshot) {
    return isWhole(snapshot) && !rationed[slot(snapshot)];
  }

  private static int slot(long snapshot) {
    return (int) snapshot & (REMEMBERED - 1);
  }
}
