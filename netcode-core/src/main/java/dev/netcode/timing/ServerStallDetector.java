package dev.netcode.timing;

/**
 * Distinguishes a server that stalled and dropped time from a change in the link. A faster uplink
 * only shortens the transits of inputs, and a slower downlink only delays the snapshots, which is
 * called a setback here. Dropped time does both, by the same amount. All values are in seconds.
 */
final class ServerStallDetector {
  // A server drops at least 250 ms or nothing, and jitter may hide some of that.
  private static final double MIN_SETBACK_SECONDS = 0.15;
  private static final double CONFIRMING_SHARE = 0.6;
  // Inputs sent after a setback show dropped time at once, unless they are lost or held up.
  private static final double CONFIRMING_SECONDS = 0.5;

  private double snapshotOffset;
  // A transit below this confirms that the last setback of the snapshots was dropped time.
  private double confirmingTransit = Double.NEGATIVE_INFINITY;
  private double offsetBeforeSetback;
  private double setbackAtSeconds;

  void clear(double newSnapshotOffset) {
    snapshotOffset = newSnapshotOffset;
    confirmingTransit = Double.NEGATIVE_INFINITY;
  }

  /** Takes a snapshot's tick less its arrival time, and the smallest recent transit. */
  void snapshot(double newSnapshotOffset, double transitFloor, double arrivalSeconds) {
    double setback = snapshotOffset - newSnapshotOffset;
    if (setback > MIN_SETBACK_SECONDS) {
      offsetBeforeSetback = snapshotOffset;
      setbackAtSeconds = arrivalSeconds;
      confirmingTransit = transitFloor - CONFIRMING_SHARE * setback;
    } else if (offsetBeforeSetback - newSnapshotOffset < MIN_SETBACK_SECONDS) {
      // The snapshots have caught up, which they never do with dropped time.
      confirmingTransit = Double.NEGATIVE_INFINITY;
    }
    snapshotOffset = newSnapshotOffset;
  }

  /** Takes a reported transit, and returns true once for each stall. */
  boolean confirms(double transit, double sentSeconds) {
    boolean confirmed = transit < confirmingTransit;
    if (confirmed || sentSeconds - setbackAtSeconds > CONFIRMING_SECONDS) {
      confirmingTransit = Double.NEGATIVE_INFINITY;
    }
    return confirmed;
  }
}
