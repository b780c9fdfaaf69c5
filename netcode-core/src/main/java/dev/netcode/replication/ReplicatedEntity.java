package dev.netcode.replication;

import dev.netcode.catalog.EntityKind;
import dev.netcode.interpolation.TickInterpolator;
import dev.netcode.math.Vec3;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.EntityIdentity;
import dev.netcode.simulation.SpatialHash;
import org.jspecify.annotations.Nullable;

/** A server's entity, with what replication keeps about it for all clients together. */
public class ReplicatedEntity<S> extends Body<S> {
  static final long PRESENT = Long.MAX_VALUE;

  final boolean positioned;
  // Its position as of the last snapshot.
  double x;
  double y;
  double z;
  long removedTick = PRESENT;
  boolean dirty;
  int filedTeleports = -1;
  // The first snapshot after its last teleport.
  long teleportedAt = SnapshotDeliveryLog.NEVER;
  @Nullable Viewpoint predictor;
  boolean controlled;
  // Whether it is controlled, but is not its player's main entity.
  boolean additional;
  // Made when the first client needs them.
  @Nullable SnapshotHistory onlookerHistory;
  @Nullable SnapshotHistory ownerHistory;
  @Nullable SnapshotHistory nearbyHistory;
  // Equals the stamp of the present relevancy search if the client already has it in view.
  long searchStamp;
  // Its place in the replicator's spatial hash, if that has it.
  SpatialHash.@Nullable Node<ReplicatedEntity<?>> node;
  // How far it moved in the snapshot `steppedAt`. Kept only in a game that predicts by distance.
  Vec3 step = Vec3.ZERO;
  long steppedAt = -1;
  // The last two ticks in which server code moved it. Kept only for a kind predicted by distance.
  long movedByServerTick = Long.MIN_VALUE;
  long movedByServerBefore = Long.MIN_VALUE;

  // Kept only once a client may have drawn it ahead of the server.
  private @Nullable ExactStateHistory<S> history;

  public ReplicatedEntity(EntityIdentity identity, EntityKind<S> kind, S state) {
    super(identity, kind, state);
    positioned = kind.schema().hasPosition();
  }

  public final boolean isRemoved() {
    return removedTick != PRESENT;
  }

  final void recordTick(long tick, long oldestTick) {
    history = history == null ? new ExactStateHistory<>() : history;
    history.record(tick, this, oldestTick);
  }

  /** Returns its states at the end of a recent tick and of the next. */
  final TickInterpolator<S> statesFrom(long tick) {
    return history == null
        ? new TickInterpolator<>(kind().schema(), state())
        : history.pairFrom(tick, this);
  }
}
