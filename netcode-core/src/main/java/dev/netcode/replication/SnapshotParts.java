package dev.netcode.replication;

import dev.netcode.bits.MalformedException;
import java.util.Arrays;

/** Which recent snapshots a client has decoded whole. Only those can be default baselines. */
final class SnapshotParts {
  static final int REMEMBERED = 128;

  private final long[] snapshots = new long[REMEMBERED];
  private final long[] decoded = new long[REMEMBERED];
  // Zero until the last part has come.
  private final long[] expected = new long[REMEMBERED];
  private final boolean[] complete = new boolean[REMEMBERED];

  SnapshotParts() {
    Arrays.fill(snapshots, -1);
  }

  void decoded(long snapshot, int part, boolean last, boolean completeForPrediction) {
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
    if (last) {
      expected[slot] = -1L >>> (Long.SIZE - 1 - part);
    }
  }

  boolean isWhole(long snapshot) {
    int slot = slot(snapshot);
    return snapshots[slot] == snapshot && expected[slot] != 0 && decoded[slot] == expected[slot];
  }

  boolean isComplete(long snapshot) {
    return isWhole(snapshot) && complete[slot(snapshot)];
  }

  private static int slot(long snapshot) {
    return (int) snapshot & (REMEMBERED - 1);
  }
}
