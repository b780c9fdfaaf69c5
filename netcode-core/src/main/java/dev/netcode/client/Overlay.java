package dev.netcode.client;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.WireLayout;
import dev.netcode.interpolation.Pose;
import dev.netcode.math.Vec3;
import dev.netcode.replication.SnapshotParts;
import dev.netcode.schema.Geometry;
import dev.netcode.schema.Schema;
import dev.netcode.smoothing.RenderFrame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client's world motors have done to one delayed entity, ahead of the server.
 *
 * <p>Each edit replaces the fields that it changed, and leaves the rest to the server. A change of
 * position is kept as a shift, so that the entity also goes on moving as the server moves it.
 * Motors see an edit until a snapshot <i>answers</i> it, by showing the entity as of the edit's
 * tick or later. It is drawn until the view time reaches that snapshot.
 */
final class Overlay<S> {
  private static final long UNANSWERED = Long.MAX_VALUE;

  final DelayedBody<S> body;
  private final Schema<S> schema;
  private final int ticksPerSnapshot;
  // In order of tick.
  private final List<Edit> edits = new ArrayList<>();
  private final long[] scratch;
  private final double[] offset;
  // What motors see, and the received state from which that was made.
  private @Nullable S edited;
  private @Nullable S editedFrom;

  Overlay(DelayedBody<S> body, int ticksPerSnapshot) {
    this.body = body;
    this.ticksPerSnapshot = ticksPerSnapshot;
    schema = body.kind().schema();
    scratch = new long[schema.exact().size()];
    offset = new double[schema.errorSize()];
  }

  boolean isEmpty() {
    return edits.isEmpty();
  }

  long oldestTick() {
    return edits.get(0).tick;
  }

  /** Says whether the entity is taken to be removed. */
  boolean removes() {
    for (int index = 0; index < edits.size(); index++) {
      Edit edit = edits.get(index);
      if (edit.removes
          && (edit.answeredAt == UNANSWERED || body.remote.goneTick() != Long.MAX_VALUE)) {
        return true;
      }
    }
    return false;
  }

  void addRemoval(long tick, long press) {
    Edit edit = new Edit(tick, press, new long[0]);
    edit.removes = true;
    edits.add(edit);
  }

  void addChange(S state, boolean teleported, long tick, long press) {
    Edit edit = new Edit(tick, press, new long[scratch.length]);
    Geometry geometry = schema.geometry();
    schema.exact().pack(body.state(), scratch, 0);
    schema.exact().pack(state, edit.lanes, 0);
    for (int lane = 0; lane < scratch.length; lane++) {
      edit.replaced.set(
          lane, geometry.isPositionLane(lane) ? teleported : scratch[lane] != edit.lanes[lane]);
    }
    edit.bulk = schema.bulkOf(state);
    Object[] before = schema.bulkOf(body.state());
    for (int field = 0; field < before.length; field++) {
      edit.replacedBulk.set(field, !before[field].equals(edit.bulk[field]));
    }
    edit.teleports = teleported;
    edit.shift = teleported ? Vec3.ZERO : geometry.offset(scratch, edit.lanes);
    edits.add(edit);
    edited = state;
  }

  /**
   * Draws every field but the position from the newest state that is known, until the view time
   * gets there.
   */
  void addKnownState(Object state, long tick) {
    long receivedTick = body.remote.newestSnapshot() * ticksPerSnapshot;
    Edit edit = new Edit(Math.max(tick, receivedTick), 0, new long[scratch.length]);
    S known = receivedTick >= tick ? body.remote.newest() : schema.type().cast(state);
    schema.exact().pack(known, edit.lanes, 0);
    edit.bulk = schema.bulkOf(known);
    edit.replacedBulk.set(0, edit.bulk.length);
    for (int lane = 0; lane < scratch.length; lane++) {
      edit.replaced.set(lane, !schema.geometry().isPositionLane(lane));
    }
    if (receivedTick >= tick) {
      edit.absentAt = receivedTick - ticksPerSnapshot;
      edit.answeredAt = receivedTick;
    }
    edits.add((int) edits.stream().filter(earlier -> earlier.tick <= edit.tick).count(), edit);
    editedFrom = null;
  }

  void undoAfter(long tick) {
    // Motors no longer find an entity whose despawn has come, so no replay would make its edits
    // again.
    if (body.remote.goneTick() == Long.MAX_VALUE && edits.removeIf(edit -> edit.tick > tick)) {
      editedFrom = null;
    }
  }

  /** Forgets the edits that the drawing has caught up with, and those older than a tick. */
  void expire(double viewTick, long oldestTick) {
    if (edits.removeIf(edit -> (double) edit.answeredAt <= viewTick || edit.tick < oldestTick)) {
      editedFrom = null;
    }
  }

  /**
   * Marks the edits that the snapshots up to a tick have answered.
   *
   * @param settledPress presses with a higher serial may still happen, though their ticks have
   *     passed
   */
  void answer(SnapshotParts parts, long snapshotTick, long settledPress, long latePressTicks) {
    for (Edit edit : edits) {
      if (edit.answeredAt != UNANSWERED || edit.tick > snapshotTick) {
        continue;
      }
      if (edit.press > settledPress && snapshotTick - edit.tick <= latePressTicks) {
        edit.absentAt = snapshotTick;
        continue;
      }
      long lastWithout = Math.floorDiv(Math.max(edit.tick - 1, edit.absentAt), ticksPerSnapshot);
      for (long snapshot = lastWithout + 1;
          snapshot * ticksPerSnapshot <= snapshotTick;
          snapshot++) {
        if (parts.tellsAll(snapshot)
            || body.remote.samples().offsetSentIn(snapshot) >= 0
            || body.remote.goneTick() <= snapshot * ticksPerSnapshot) {
          edit.answeredAt = snapshot * ticksPerSnapshot;
          // The delayed pose takes up the change between the last snapshot without it and this one.
          edit.absentAt = lastWithout * ticksPerSnapshot;
          editedFrom = null;
          break;
        }
      }
    }
    if (!removes() && edits.stream().anyMatch(edit -> edit.removes)) {
      // The entity comes back after all, and should not do so with the blow that failed to kill it.
      edits.removeIf(edit -> edit.answeredAt != UNANSWERED);
    }
  }

  /** Returns a received state with the edits that it does not hold yet. */
  S applyTo(S received, long receivedTick) {
    if (edited == null || editedFrom != received) {
      editedFrom = received;
      schema.exact().pack(received, scratch, 0);
      Object[] bulk = schema.bulkOf(received);
      for (Edit edit : edits) {
        if (edit.answeredAt == UNANSWERED
            && Math.max(edit.tick - 1, edit.absentAt) >= receivedTick) {
          apply(edit, scratch, bulk, 1);
        }
      }
      try {
        edited = schema.exact().unpack(scratch, 0, bulk);
      } catch (MalformedException refusedByItsConstructor) {
        edited = received;
      }
    }
    return edited;
  }

  /** Adds the edits to the entity's delayed pose. */
  void draw(Pose pose, RenderFrame frame) {
    for (int index = 0; index < edits.size(); index++) {
      Edit edit = edits.get(index);
      if ((double) edit.answeredAt > frame.viewTick) {
        double begun = Math.max(0, Math.min(1, frame.predictedTick() - (double) (edit.tick - 1)));
        double left =
            edit.answeredAt == UNANSWERED
                ? 1
                : Math.min(
                    1,
                    ((double) edit.answeredAt - frame.viewTick)
                        / (double) (edit.answeredAt - edit.absentAt));
        apply(edit, pose.lanes, pose.bulk, (float) (begun * left));
        pose.teleports =
            (pose.teleports + (edit.teleports ? 1 : 0)) & ((1 << WireLayout.TELEPORT_BITS) - 1);
      }
    }
  }

  private void apply(Edit edit, long[] lanes, Object[] bulk, float shiftShare) {
    for (int field = 0; field < edit.bulk.length; field++) {
      bulk[field] = edit.replacedBulk.get(field) ? edit.bulk[field] : bulk[field];
    }
    for (int lane = edit.replaced.nextSetBit(0);
        lane >= 0;
        lane = edit.replaced.nextSetBit(lane + 1)) {
      lanes[lane] = edit.lanes[lane];
    }
    if (!edit.shift.equals(Vec3.ZERO)) {
      schema.geometry().setOffset(offset, edit.shift.times(shiftShare));
      schema.applyError(lanes, offset);
    }
  }

  /** What one world motor did in one tick. */
  private static final class Edit {
    final long tick;
    final long press;
    final long[] lanes;
    final BitSet replaced = new BitSet();
    final BitSet replacedBulk = new BitSet();
    Object[] bulk = {};
    Vec3 shift = Vec3.ZERO;
    boolean teleports;
    boolean removes;
    // The tick of the last snapshot that is known not to hold it, and of the first that would.
    long absentAt = Long.MIN_VALUE;
    long answeredAt = UNANSWERED;

    Edit(long tick, long press, long[] lanes) {
      this.tick = tick;
      this.press = press;
      this.lanes = lanes;
    }
  }
}
