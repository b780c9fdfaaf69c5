package dev.netcode.replication;

import dev.netcode.bulk.BulkHistory;
import dev.netcode.catalog.WireLayout;
import dev.netcode.compression.SteadyRuns;
import dev.netcode.compression.Trajectory;
import dev.netcode.compression.TrajectoryPlanner;
import dev.netcode.history.RowRanges;
import dev.netcode.history.SampleRing;
import org.jspecify.annotations.Nullable;

/**
 * One entity's rows in the last 64 snapshots, in one wire layout. They are the baselines of all
 * clients that receive this layout, who also share the encodings. An entity that never changes
 * keeps a single row.
 */
final class SnapshotHistory {
  private static final int SPAN = SampleRing.SPAN;

  final WireLayout<?> wireLayout;
  final ReplicatedEntity<?> entity;
  final EncodedRows encodings = new EncodedRows();
  final @Nullable BulkHistory bulk;
  private final int width;
  private final SteadyRuns runs;
  private int bulkChanges;

  // Both are made when first needed. The ring has the trajectories up to the last snapshot that was
  // recorded.
  private @Nullable TrajectoryPlanner planner;
  private @Nullable Trajectory @Nullable [] trajectories;
  private long recordedAt;
  long[] rows;

  /** The snapshot since which the row has been as it is now. */
  long changedAt;

  private long changedBefore = SnapshotDeliveryLog.NEVER;

  SnapshotHistory(
      WireLayout<?> wireLayout, ReplicatedEntity<?> entity, SteadyRuns runs, long snapshot) {
    this.runs = runs;
    recordedAt = snapshot;
    this.wireLayout = wireLayout;
    this.entity = entity;
    width = wireLayout.width();
    rows = new long[width];
    bulk = wireLayout.hasBulk() ? new BulkHistory(wireLayout.layout()) : null;
    pack(snapshot, rows);
    changedAt = snapshot;
  }

  /** Returns where the row of one of the last snapshots starts. */
  int offset(long snapshot) {
    return rows.length == width ? 0 : slot(Math.min(snapshot, changedAt));
  }

  /** Returns the trajectory in one of the last snapshots, or null if it had none. */
  @Nullable Trajectory trajectory(long snapshot) {
    return trajectories == null || snapshot > recordedAt
        ? null
        : trajectories[(int) snapshot & (SPAN - 1)];
  }

  /** The scratch arrays must have room for a row, and for the state's exact lanes. */
  void record(long snapshot, long[] scratch, long[] exactScratch) {
    assert snapshot >= changedAt;
    pack(snapshot, scratch);
    if (hasEverChanged() && runs.hasFields()) {
      planTrajectory(entity, snapshot, scratch, exactScratch);
    }
    int newest = offset(changedAt);
    if (RowRanges.startsAs(scratch, rows, newest, width)) {
      return;
    }
    long[] old = rows;
    long fillFrom = Math.max(changedAt + 1, snapshot - SPAN + 1);
    if (rows.length == width) {
      rows = new long[SPAN * width];
      fillFrom = snapshot - SPAN + 1;
    }
    for (long unchanged = fillFrom; unchanged < snapshot; unchanged++) {
      System.arraycopy(old, newest, rows, slot(unchanged), width);
    }
    System.arraycopy(scratch, 0, rows, slot(snapshot), width);
    changedBefore = changedAt;
    changedAt = snapshot;
  }

  private <S> void planTrajectory(
      ReplicatedEntity<S> typed, long snapshot, long[] row, long[] exact) {
    planner = planner == null ? new TrajectoryPlanner(runs) : planner;
    typed.kind().schema().exact().pack(typed.state(), exact, 0);
    Trajectory planned =
        planner.plan(
            snapshot, exact, row, !RowRanges.startsAs(row, rows, offset(changedAt), width));
    trajectories = trajectories == null && planned != null ? new Trajectory[SPAN] : trajectories;
    for (long past = Math.max(Math.min(recordedAt + 1, snapshot), snapshot - SPAN + 1);
        trajectories != null && past <= snapshot;
        past++) {
      trajectories[(int) past & (SPAN - 1)] = past == snapshot ? planned : null;
    }
    recordedAt = snapshot;
  }

  boolean hasEverChanged() {
    return rows.length != width;
  }

  /** Says whether the row failed to change in this snapshot or the one before. */
  boolean isHalted(long snapshot) {
    return changedBefore < snapshot - 1;
  }

  private void pack(long snapshot, long[] row) {
    // A client needs no copy of its own input.
    Object input = entity.additional && wireLayout.isOwned() ? null : entity.input();
    wireLayout.pack(entity.state(), input, entity.teleports(), entity.spawnCount(), row);
    wireLayout.packPlayer(
        entity.predictor == null ? 0 : entity.predictor.number,
        entity.additional,
        entity.isKeyedById(),
        snapshot,
        row);
    if (bulk != null) {
      int before = bulk.revision();
      bulk.record(entity.state(), snapshot);
      bulkChanges += bulk.revision() == before ? 0 : 1;
      wireLayout.setBulkRevision(row, bulkChanges);
    }
  }

  private int slot(long snapshot) {
    return ((int) snapshot & (SPAN - 1)) * width;
  }
}
