package dev.netcode.prediction;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.bulk.BulkCosts;
import dev.netcode.bulk.BulkReceiver;
import dev.netcode.catalog.EntityKind;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes the controlled entity's state from its row and its bulk fields. For a field that is still
 * being streamed it uses {@link BulkStandIns}.
 */
final class ControlledBulk {
  final BulkCosts costs = new BulkCosts();
  private final ExactStateCodec exact;
  private final BulkStandIns standIns;
  private final Map<EntityKind<?>, BulkReceiver> receivers = new HashMap<>();
  private LongFunction<@Nullable PredictedBody<?>> predictions = id -> null;
  private long entityId;
  private long newestSnapshot = -1;

  // Versions up to this snapshot may be another entity's, or older than a state that was complete.
  private long settledSnapshot = -1;

  ControlledBulk(ExactStateCodec exact, int ticksPerSnapshot) {
    this.exact = exact;
    standIns = new BulkStandIns(ticksPerSnapshot);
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
    for (int field = 0; field < bulk.length; field++) {
      Object value = receiver.current(field, snapshot);
      if (value == null) {
        authority.partial = true;
        value =
            overtaken
                ? null
                : standIns.choose(receiver, bodyOf(kind), field, snapshot, settledSnapshot);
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

  private @Nullable PredictedBody<?> bodyOf(EntityKind<?> kind) {
    PredictedBody<?> body = predictions.apply(entityId);
    return body != null && body.kind() == kind ? body : null;
  }

  private BulkReceiver receiverOf(EntityKind<?> kind) {
    // The kinds and their declared sizes already bound this memory.
    return receivers.computeIfAbsent(
        kind, unused -> new BulkReceiver(kind.schema().exact(), lanes -> {}, costs));
  }
}
