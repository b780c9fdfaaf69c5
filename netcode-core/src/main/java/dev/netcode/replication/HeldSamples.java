package dev.netcode.replication;

import dev.netcode.history.SampleRing;
import dev.netcode.interpolation.Samples;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reconstructs on the server which samples of an entity a client held when it drew a frame, from
 * the record of what was sent and acknowledged. One instance serves each entity in turn.
 *
 * <p>Acknowledgements do not say whether the snapshots around the view time had arrived by that
 * frame, so the client's claim decides. It can claim only a snapshot that was sent, and cannot deny
 * one that it had acknowledged before it made the input.
 */
final class HeldSamples implements Samples {
  private static final int SPAN = SampleRing.SPAN;

  private static final int SAMPLES_PER_PATH = 3;

  private final SnapshotDeliveryLog log;
  private final int ticksPerSnapshot;
  private final long oldestRow;
  // The client held the snapshot `horizon` whole, and none in the range (sureThrough, horizon).
  private final long sureThrough;
  private final long horizon;
  private final long wholeMask;
  private final long inputTick;

  // Newest first.
  private long[] snapshots = new long[Byte.SIZE];
  private boolean[] implied = new boolean[snapshots.length];
  private boolean[] halted = new boolean[snapshots.length];
  private int size;
  private ReplicaTable.@Nullable Replica replica;

  /**
   * Works out which snapshots the client held.
   *
   * @param heldSnapshot as in {@link dev.netcode.input.ViewClaim}
   * @param inputTick a tick whose input, and all later ones, were made after the frame
   */
  HeldSamples(
      Replicator replicator,
      SnapshotDeliveryLog log,
      double viewTick,
      int heldSnapshot,
      long inputTick) {
    this.log = log;
    this.inputTick = inputTick;
    ticksPerSnapshot = replicator.catalog.ticksPerSnapshot();
    oldestRow = replicator.snapshot - SPAN + 1;
    long before = Math.min((long) Math.floor(viewTick / ticksPerSnapshot), log.snapshot());
    long claimed = Math.min(before + 1 + heldSnapshot, log.snapshot());
    for (long owned = Math.min(before, claimed) + 1; owned <= log.snapshot(); owned++) {
      if (log.wasAcknowledgedBefore(owned, inputTick)) {
        claimed = owned > before && claimed > before ? Math.min(claimed, owned) : owned;
        if (owned > before) {
          break;
        }
      }
    }
    horizon = claimed;
    sureThrough = Math.min(before, horizon);
    long upToSure = SnapshotSet.aged(-1, log.snapshot() - sureThrough);
    wholeMask = (log.acknowledged() & upToSure) | SnapshotSet.aged(1, log.snapshot() - horizon);
  }

  /** Returns the snapshot from which masks count. */
  long presentSnapshot() {
    return log.snapshot();
  }

  /** Says whether the client had acknowledged any snapshot of a mask before it made the input. */
  boolean acknowledgedAny(long mask) {
    for (long left = mask; left != 0; left &= ~Long.highestOneBit(left)) {
      if (log.wasAcknowledgedBefore(
          log.snapshot() - Long.numberOfTrailingZeros(Long.highestOneBit(left)), inputTick)) {
        return true;
      }
    }
    return false;
  }

  /** Lists the samples that shape an entity's pose at a moment, and says whether there are any. */
  boolean load(ReplicaTable.Replica newReplica, long sentMask, double tick) {
    replica = newReplica;
    size = 0;
    long present = log.snapshot();
    long rested = newReplica.rested(present);
    long haltedMask = newReplica.halted(present);
    long wakes = newReplica.wakes(present);
    // True once a held row has said that the entity rested before it, until that rest is listed.
    boolean woken = false;
    long restedUntil = SnapshotDeliveryLog.NEVER;
    long inReach = ~SnapshotSet.aged(-1, Math.max(0, present - oldestRow + 1));
    for (long left = (sentMask | rested) & inReach; left != 0; left &= left - 1) {
      long bit = Long.lowestOneBit(left);
      long snapshot = present - Long.numberOfTrailingZeros(bit);
      if ((sentMask & bit) != 0 && ((wholeMask & bit) != 0 || holdsPart(snapshot))) {
        append(snapshot, false, (haltedMask & bit) != 0);
        woken = (wakes & bit) != 0 || (woken && (rested & bit) == 0);
        restedUntil = (wakes & bit) != 0 ? newReplica.restBefore(snapshot) : restedUntil;
      } else if ((rested & bit) != 0 && woken) {
        append(snapshot, true, true);
        woken = false;
      }
      // Older samples matter only if a snapshot left the entity out, which shows as a hole in the
      // mask. The client extrapolated across a hole from the samples before it, so those must be
      // listed too.
      boolean enough =
          size >= SAMPLES_PER_PATH
              && snapshots[size - SAMPLES_PER_PATH] - snapshot == SAMPLES_PER_PATH - 1
              && (double) (snapshots[size - SAMPLES_PER_PATH] * ticksPerSnapshot) <= tick;
      if (enough && ((left + bit) & left) == 0 && newReplica.archive() == null) {
        return true;
      }
    }
    SampleRing archive = newReplica.archive();
    if (archive == null) {
      if (newReplica.mayHaveRested()
          && newReplica.firstSentAt() < oldestRow
          && (size == 0 || snapshots[size - 1] > oldestRow)) {
        // It has not been sent lately because it lay at rest.
        append(oldestRow, false, true);
      }
      return size > 0;
    }
    int newestArchived = archive.floor(oldestRow - 1);
    if (woken
        && newestArchived >= 0
        && archive.snapshot(newestArchived) < restedUntil
        && restedUntil < oldestRow) {
      append(restedUntil, true, true);
    }
    for (int index = newestArchived; index >= 0; index--) {
      if (archive.isImplied(index) || log.holds(archive.snapshot(index), newReplica.handle)) {
        append(archive.snapshot(index), archive.isImplied(index), archive.isHalted(index));
      }
    }
    return size > 0;
  }

  /** The client may have held a part of a snapshot that it never got whole. */
  private boolean holdsPart(long snapshot) {
    boolean couldMatter = snapshot < horizon || horizon <= sureThrough;
    return couldMatter && !log.isWhole(snapshot) && log.holds(snapshot, replica().handle);
  }

  private void append(long snapshot, boolean isImplied, boolean isHalted) {
    if (size == snapshots.length) {
      snapshots = Arrays.copyOf(snapshots, 2 * size);
      implied = Arrays.copyOf(implied, 2 * size);
      halted = Arrays.copyOf(halted, 2 * size);
    }
    snapshots[size] = snapshot;
    implied[size] = isImplied;
    halted[size++] = isHalted;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long tick(int index) {
    return snapshot(index) * ticksPerSnapshot;
  }

  @Override
  public int intervalTicks() {
    return ticksPerSnapshot;
  }

  @Override
  public int floor(double tick) {
    int index = size - 1;
    while (index >= 0 && (double) tick(index) > tick) {
      index--;
    }
    return index;
  }

  @Override
  public void read(int index, long[] lanes) {
    replica().history.wireLayout.layout().widen(rows(index), offset(index), lanes);
  }

  @Override
  public void readBulk(int index, Object[] out) {
    Objects.requireNonNull(replica().history.bulk).read(snapshot(index), out);
  }

  @Override
  public int teleports(int index) {
    return replica().history.wireLayout.teleports(rows(index), offset(index));
  }

  @Override
  public boolean isHalted(int index) {
    return halted[size - 1 - index];
  }

  @Override
  public long knownFromTick(int index) {
    long earliest = snapshot(index - 1);
    long from = implied[size - 1 - index] ? earliest : snapshot(index) - 1;
    while (from > earliest && !(from == horizon || (from <= sureThrough && log.isWhole(from)))) {
      from--;
    }
    return from * ticksPerSnapshot;
  }

  private long snapshot(int index) {
    return snapshots[size - 1 - index];
  }

  private long[] rows(int index) {
    return snapshot(index) >= oldestRow ? replica().history.rows : archive().rows();
  }

  private int offset(int index) {
    long snapshot = snapshot(index);
    return snapshot >= oldestRow
        ? replica().history.offset(snapshot)
        : archive().offset(archive().floor(snapshot));
  }

  private SampleRing archive() {
    return Objects.requireNonNull(replica().archive());
  }

  private ReplicaTable.Replica replica() {
    return Objects.requireNonNull(replica);
  }
}
