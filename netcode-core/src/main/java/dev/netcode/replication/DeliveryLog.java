package dev.netcode.replication;

import dev.netcode.acks.DeliveryListener;
import dev.netcode.history.SampleRing;

/**
 * Which snapshots one client holds whole, or will if all goes well. In the masks, bit n is the
 * snapshot n before the present one.
 */
final class DeliveryLog implements DeliveryListener {
  private static final int SPAN = SampleRing.SPAN;

  /** How many low bits name a snapshot in a request for repair. */
  static final int REPAIR_BITS = 8;

  private static final int TRACKED = 1 << REPAIR_BITS;

  private final ChainPolicy policy;
  private final PartsInFlight parts = new PartsInFlight();
  private final byte[] unacknowledgedParts = new byte[TRACKED];
  private final long[] baselinesUsed = new long[SPAN];
  private long snapshot;
  long acknowledged;

  /** Acknowledged, or sent with no sign that it or a baseline of it was lost. */
  long presumed;

  long newestAcknowledged = Entry.NEVER;

  DeliveryLog(ChainPolicy policy) {
    this.policy = policy;
  }

  static long aged(long mask, long snapshots) {
    return snapshots < SPAN ? mask << snapshots : 0;
  }

  /** Moves on to a new snapshot, and returns how many have passed. */
  long advance(long newSnapshot) {
    long passed = newSnapshot - snapshot;
    snapshot = newSnapshot;
    acknowledged = aged(acknowledged, passed);
    presumed = aged(presumed, passed);
    unacknowledgedParts[(int) snapshot & (TRACKED - 1)] = 0;
    return passed;
  }

  /** Returns the snapshots that may serve as baselines now. */
  long candidates(double roundTripSnapshots) {
    return acknowledged | (presumed & policy.trustedAges(roundTripSnapshots));
  }

  /** Says whether the client holds any snapshot of a mask whose bit 0 is an earlier snapshot. */
  boolean holdsAny(long mask, long maskSnapshot) {
    return (aged(mask, snapshot - maskSnapshot) & acknowledged) != 0;
  }

  void sentPart(long sequence, long baselines) {
    parts.put(sequence, snapshot);
    unacknowledgedParts[(int) snapshot & (TRACKED - 1)]++;
    baselinesUsed[(int) snapshot & (SPAN - 1)] = baselines;
    presumed |= 1;
  }

  @Override
  public void delivered(long sequence) {
    long age = resolve(sequence);
    if (age < TRACKED && --unacknowledgedParts[(int) (snapshot - age) & (TRACKED - 1)] == 0) {
      newestAcknowledged = Math.max(newestAcknowledged, snapshot - age);
      acknowledged |= aged(1, age);
      presumed |= acknowledged;
    }
  }

  @Override
  public void lost(long sequence) {
    distrust(aged(1, resolve(sequence)));
  }

  /** Takes the client's word that it could not decode a snapshot, so an earlier one was lost. */
  void repair(long lowBits) {
    long age = (snapshot - lowBits) & (TRACKED - 1);
    if ((presumed & ~acknowledged & aged(1, age)) != 0) {
      distrust(aged(-1, age));
    }
  }

  private long resolve(long sequence) {
    long carried = parts.take(sequence);
    return carried == Entry.NEVER ? Long.MAX_VALUE : snapshot - carried;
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
}
