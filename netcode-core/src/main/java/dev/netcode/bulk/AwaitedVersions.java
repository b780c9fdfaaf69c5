package dev.netcode.bulk;

import java.util.Arrays;

/** The newest versions of one bulk field that a row named before their values had arrived. */
final class AwaitedVersions {
  /** Enough for a change in every snapshot that a client waits through before it reconciles. */
  static final int CAPACITY = 16;

  // In rising order, with -1 in the unused places.
  private final long[] versions = new long[CAPACITY];

  AwaitedVersions() {
    Arrays.fill(versions, -1);
  }

  void add(long version) {
    if (version > versions[0] && Arrays.binarySearch(versions, version) < 0) {
      versions[0] = version;
      Arrays.sort(versions);
    }
  }

  /** Returns the newest that is kept at or before a snapshot, or -1. */
  long floor(long snapshot) {
    for (int index = CAPACITY - 1; index >= 0; index--) {
      if (versions[index] <= snapshot) {
        return versions[index];
      }
    }
    return -1;
  }
}
