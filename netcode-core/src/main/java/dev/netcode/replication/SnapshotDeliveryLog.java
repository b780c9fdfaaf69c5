package dev.netcode.replication;

import dev.netcode.acks.DeliveryListener;
import dev.netcode.history.SampleRing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tracks which snapshots one client has acknowledged, and which are still presumed to arrive. */
final class SnapshotDeliveryLog implements DeliveryListener {
  /** Stands for no snapshot. */
  static final long NEVER = -1;

  /** How many low bits name a snapshot in a request for repair. */
  static final int REPAIR_BITS = 8;

  private static final int SPAN = SampleRing.SPAN;
  private static final int TRACKED = 1 << REPAIR_BITS;
  private static final int MAX_PARTS = Integer.SIZE;

  private final BaselinePolicy policy;
  private final PartsInFlight inFlight = new PartsInFlight();
  // A bit for each part of a snapshot that is not acknowledged.
  private final int[] missingParts = new int[TRACKED];
  // The first handle of each part but the first, or null for a snapshot of one part.
  private final long[] @Nullable [] partHandles = new long[TRACKED][];
  private final long[] baselinesUsed = new long[SPAN];
  // For each snapshot, the tick of the client's newest input when it was acknowledged. The mask has
  // those for which this is not known yet.
  private final long[] acknowledgedAtInput = new long[SPAN];
  private long undated;
  private long snapshot;
  private int partsSent;
  private long acknowledged;
  private long presumed;
  private long newestAcknowledged = NEVER;

  SnapshotDeliveryLog(BaselinePolicy policy) {
    this.policy = policy;
    Arrays.fill(missingParts, -1);
  }

  /** Returns the present snapshot, which is the last one sent. */
  long snapshot() {
    return snapshot;
  }

  /** Returns the snapshots that the client holds whole. */
  long acknowledged() {
    return acknowledged;
  }

  /** Returns those, and the ones sent with no sign that they or a baseline of theirs were lost. */
  long presumed() {
    return presumed;
  }

  long newestAcknowledged() {
    return newestAcknowledged;
  }

  void advance(long newSnapshot) {
    long passed = newSnapshot - snapshot;
    assert passed > 0 && (acknowledged & ~presumed) == 0;
    for (long skipped = 1; skipped < Math.min(passed, TRACKED); skipped++) {
      missingParts[slot(newSnapshot - skipped)] = -1;
    }
    snapshot = newSnapshot;
    acknowledged = SnapshotSet.aged(acknowledged, passed);
    presumed = SnapshotSet.aged(presumed, passed);
    undated = SnapshotSet.aged(undated, passed);
    missingParts[slot(snapshot)] = 0;
    if (partHandles[slot(snapshot)] != null) {
      partHandles[slot(snapshot)] = null;
    }
    partsSent = 0;
  }

  /** Returns the snapshots that may serve as baselines now. */
  long candidates(double roundTripSnapshots) {
    return acknowledged | (presumed & policy.trustedAges(roundTripSnapshots));
  }

  /** Notes the next part of the present snapshot, which starts at a handle. */
  void sentPart(long sequence, long firstHandle, long baselines) {
    assert partsSent < MAX_PARTS;
    if (partsSent > 0) {
      long[] known = partHandles[slot(snapshot)];
      long[] handles = known == null ? new long[1] : Arrays.copyOf(known, partsSent);
      handles[partsSent - 1] = firstHandle;
      partHandles[slot(snapshot)] = handles;
    }
    inFlight.put(sequence, snapshot * MAX_PARTS + partsSent);
    missingParts[slot(snapshot)] |= (1 << partsSent++);
    baselinesUsed[(int) snapshot & (SPAN - 1)] = baselines;
    presumed |= 1;
  }

  /** Says whether the client holds all of a snapshot. One too old to tell is taken to be held. */
  boolean isWhole(long past) {
    return snapshot - past >= TRACKED || missingParts[slot(past)] == 0;
  }

  /** Says whether the client holds the part of a snapshot that covered a handle. */
  boolean holds(long past, long handle) {
    long[] handles = partHandles[slot(past)];
    int part = 0;
    while (handles != null && part < handles.length && handles[part] <= handle) {
      part++;
    }
    return isWhole(past) || (missingParts[slot(past)] >> part & 1) == 0;
  }

  /** Notes that the acknowledgements so far came no later than the input for a tick. */
  void dateAcknowledgements(long inputTick) {
    for (; undated != 0; undated &= undated - 1) {
      acknowledgedAtInput[(int) (snapshot - Long.numberOfTrailingZeros(undated)) & (SPAN - 1)] =
          inputTick;
    }
  }

  /** Says whether the client had acknowledged a recent snapshot before it made an input. */
  boolean wasAcknowledgedBefore(long past, long inputTick) {
    return (SnapshotSet.aged(1, snapshot - past) & acknowledged & ~undated) != 0
        && acknowledgedAtInput[(int) past & (SPAN - 1)] < inputTick;
  }

  @Override
  public void delivered(long sequence) {
    long part = inFlight.take(sequence);
    long carried = part / MAX_PARTS;
    if (part == NEVER || snapshot - carried >= TRACKED) {
      return;
    }
    missingParts[slot(carried)] &= ~(1 << (int) (part % MAX_PARTS));
    if (isWhole(carried)) {
      newestAcknowledged = Math.max(newestAcknowledged, carried);
      undated |= SnapshotSet.aged(1, snapshot - carried);
      acknowledged |= undated;
      presumed |= acknowledged;
    }
  }

  @Override
  public void lost(long sequence) {
    long part = inFlight.take(sequence);
    if (part != NEVER) {
      distrust(SnapshotSet.aged(1, snapshot - part / MAX_PARTS));
    }
  }

  /**
   * Handles a client's report that it could not decode a snapshot, which means that an earlier one
   * was lost.
   */
  void repair(long lowBits) {
    long age = (snapshot - lowBits) & (TRACKED - 1);
    if ((presumed & ~acknowledged & SnapshotSet.aged(1, age)) != 0) {
      distrust(SnapshotSet.aged(-1, age));
    }
  }

  private void distrust(long suspects) {
    long broken = suspects & presumed & ~acknowledged;
    if (broken == 0) {
      return;
    }
    policy.lossSeen();
    for (int age = SPAN - 1 - Long.numberOfLeadingZeros(broken); age >= 0; age--) {
      if ((baselinesUsed[(int) (snapshot - age) & (SPAN - 1)] << age & broken) != 0) {
        broken |= 1L << age & ~acknowledged;
      }
    }
    presumed &= ~broken;
  }

  private static int slot(long snapshot) {
    return (int) snapshot & (TRACKED - 1);
  }
}
