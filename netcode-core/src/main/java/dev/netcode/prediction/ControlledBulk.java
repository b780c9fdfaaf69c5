package dev.netcode.prediction;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.bulk.BulkReceiver;
import dev.netcode.catalog.EntityKind;
import dev.netcode.schema.BulkValue;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes the controlled entity's state from its row and its bulk fields. For a field that is still
 * being streamed the client keeps what it predicted, so that movement is corrected without waiting.
 * A field that changes faster than it streams never catches up with its row, so a streamed value is
 * taken late if it shows that the prediction was wrong.
 */
final class ControlledBulk {
  private final ExactStateCodec exact;
  private final int ticksPerSnapshot;
  private final Map<EntityKind<?>, BulkReceiver> receivers = new HashMap<>();
  private LongFunction<@Nullable PredictedBody<?>> predictions = id -> null;
  private long entityId;
  private long newestSnapshot = -1;

  // Versions up to this snapshot may be another entity's, or older than a state that was complete.
  private long settledSnapshot = -1;

  // By field, the last streamed version that has been compared with the prediction.
  private long[] compared = new long[0];

  ControlledBulk(ExactStateCodec exact, int ticksPerSnapshot) {
    this.exact = exact;
    this.ticksPerSnapshot = ticksPerSnapshot;
  }

  void usePredictions(LongFunction<@Nullable PredictedBody<?>> newPredictions) {
    predictions = newPredictions;
  }

  void readStreamed(EntityKind<?> kind, BitReader in) {
    receiverOf(kind).readStreamed(in);
  }

  /** Notes that the client knows an entity's whole state at a snapshot. */
  void settle(long id, long snapshot) {
    if (snapshot >= newestSnapshot) {
      entityId = id;
      newestSnapshot = snapshot;
      settledSnapshot = snapshot;
    }
  }

  /** Reads what follows a row, and returns the state, or null if it must wait for a stream. */
  @Nullable Object read(
      BitReader in, EntityKind<?> kind, long id, long snapshot, AuthoritativeSnapshot authority) {
    BulkReceiver receiver = receiverOf(kind);
    receiver.readInline(in, snapshot);
    Object[] bulk = kind.schema().newBulk();
    if (id != entityId) {
      settle(id, snapshot);
    }
    boolean overtaken = snapshot < newestSnapshot;
    newestSnapshot = Math.max(newestSnapshot, snapshot);
    compared = compared.length < bulk.length ? Arrays.copyOf(compared, bulk.length) : compared;
    for (int field = 0; field < bulk.length; field++) {
      Object value = receiver.current(field, snapshot);
      if (value == null) {
        authority.partial = true;
        value = overtaken ? null : standIn(receiver, kind, field, snapshot);
      }
      if (value == null) {
        return null;
      }
      bulk[field] = value;
    }
    try {
      return exact.unpack(kind, bulk);
    } catch (MalformedException refusedByItsConstructor) {
      if (authority.partial) {
        return null;
      }
      throw refusedByItsConstructor;
    }
  }

  /**
   * Returns the best value for a field whose version has yet to arrive, or null if none will do.
   */
  private @Nullable Object standIn(
      BulkReceiver receiver, EntityKind<?> kind, int field, long snapshot) {
    long version = receiver.latestVersion(field, snapshot);
    BulkValue streamed = version > settledSnapshot ? receiver.latest(field, snapshot) : null;
    if (streamed != null && version > compared[field]) {
      compared[field] = version;
      if (!BulkValue.resolve(streamed).equals(predicted(kind, field, version))) {
        return streamed;
      }
    }
    Object predicted = predicted(kind, field, snapshot);
    if (predicted != null) {
      return predicted;
    }
    // The prediction's history does not reach this snapshot.
    PredictedBody<?> body = bodyOf(kind);
    return body == null ? streamed : kind.schema().bulkFields().get(field).in(body.authoritative());
  }

  private @Nullable Object predicted(EntityKind<?> kind, int field, long snapshot) {
    PredictedBody<?> body = bodyOf(kind);
    Object state = body == null ? null : body.stateAt(snapshot * ticksPerSnapshot);
    return state == null ? null : kind.schema().bulkFields().get(field).in(state);
  }

  private @Nullable PredictedBody<?> bodyOf(EntityKind<?> kind) {
    PredictedBody<?> body = predictions.apply(entityId);
    return body != null && body.kind() == kind ? body : null;
  }

  private BulkReceiver receiverOf(EntityKind<?> kind) {
    // The kinds and their declared sizes already bound this memory.
    return receivers.computeIfAbsent(
        kind, unused -> new BulkReceiver(kind.schema().exact(), lanes -> {}));
  }
}
