package dev.netcode.prediction;

import dev.netcode.bits.MalformedException;
import dev.netcode.bulk.BulkReceiver;
import dev.netcode.catalog.EntityKind;
import dev.netcode.replication.ReceivedEntity;
import dev.netcode.schema.BulkValue;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what to reconcile with in place of a predicted entity's bulk field that is still being
 * streamed. The client keeps what it predicted, so that movement is corrected without waiting and
 * the field does not go back to its old value. A field that changes faster than it streams never
 * catches up with its row, so a streamed value is taken late if it shows that the prediction was
 * wrong.
 */
public final class BulkStandIns {
  private final int ticksPerSnapshot;

  // By field, the last version that has been compared with the prediction.
  private long[] compared = new long[0];

  public BulkStandIns(int ticksPerSnapshot) {
    this.ticksPerSnapshot = ticksPerSnapshot;
  }

  /**
   * Returns a replica's state at a snapshot, with a stand-in for each field that it still awaits.
   *
   * @param index the replica's sample that holds for the snapshot
   * @param body the entity's prediction, or null if it has none yet
   */
  public Object stateOf(
      ReceivedEntity<?> remote, int index, long snapshot, @Nullable PredictedBody<?> body) {
    Object received = remote.state(index);
    BulkReceiver receiver = Objects.requireNonNull(remote.bulkReceiver());
    EntityKind<?> kind = remote.wireLayout().kind();
    long row = remote.samples().snapshot(index);
    Object[] bulk = null;
    for (int field = 0; field < kind.schema().bulkFields().size(); field++) {
      if (body == null || body.kind() != kind || !receiver.awaits(field, row)) {
        markCompared(field, receiver.latestVersion(field, row));
        continue;
      }
      Object standIn = choose(receiver, body, field, snapshot, -1);
      if (standIn != null) {
        if (bulk == null) {
          bulk = kind.schema().newBulk();
          receiver.history().read(row, bulk);
        }
        bulk[field] = standIn;
      }
    }
    if (bulk == null) {
      return received;
    }
    try {
      return remote
          .wireLayout()
          .layout()
          .unpack(remote.samples().rows(), remote.samples().offset(index), bulk);
    } catch (MalformedException refusedByItsConstructor) {
      return received;
    }
  }

  /**
   * Returns the best value for a field whose version has yet to arrive, or null if none will do.
   *
   * @param settledSnapshot versions up to this snapshot are not used
   */
  @Nullable Object choose(
      BulkReceiver receiver,
      @Nullable PredictedBody<?> body,
      int field,
      long snapshot,
      long settledSnapshot) {
    long version = receiver.latestVersion(field, snapshot);
    BulkValue streamed = version > settledSnapshot ? receiver.latest(field, snapshot) : null;
    boolean fresh = streamed != null && markCompared(field, version);
    if (body == null) {
      return streamed;
    }
    if (streamed != null
        && fresh
        && !BulkValue.resolve(streamed).equals(predicted(body, field, version))) {
      return streamed;
    }
    Object predicted = predicted(body, field, snapshot);
    // Without one, the prediction's history does not reach this snapshot.
    return predicted != null
        ? predicted
        : body.kind().schema().bulkFields().get(field).in(body.authoritative());
  }

  /** Notes that a version needs no more comparing, and says whether it is newer than the last. */
  private boolean markCompared(int field, long version) {
    compared = field < compared.length ? compared : Arrays.copyOf(compared, field + 1);
    boolean newer = version > compared[field];
    compared[field] = Math.max(compared[field], version);
    return newer;
  }

  private @Nullable Object predicted(PredictedBody<?> body, int field, long snapshot) {
    Object state = body.stateAt(snapshot * ticksPerSnapshot);
    return state == null ? null : body.kind().schema().bulkFields().get(field).in(state);
  }
}
