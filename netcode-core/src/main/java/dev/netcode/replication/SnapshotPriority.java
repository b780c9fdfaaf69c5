package dev.netcode.replication;

import dev.netcode.catalog.Catalog;
import java.util.Map;

/**
 * The priority rules, which decide what a client is sent when not everything fits. In each snapshot
 * that leaves an entity out, its priority is added to a sum, and the highest sums are sent.
 */
final class SnapshotPriority {
  // For an entity that an event or a message names, because a hook is about to look it up.
  private static final float AT_ONCE = 1e9f;
  // For an additional controlled entity, which the client can correct only in a snapshot that has
  // it.
  private static final float CONTROLLED = 10_000;
  // For despawns, lost updates, predicted entities, riders and their platforms.
  private static final float URGENT = 100;
  // A client draws an entity standing still until it has three samples of it. One that has
  // teleported gets this priority too, because it is drawn in the wrong place until it is sent.
  private static final float NEWCOMER = 8;
  private static final float NEVER_SENT = 2;
  // At the edge of the view an entity gains priority this many times slower than at its centre.
  private static final float EDGE_SLOWNESS = 4;

  private final Replicator replicator;
  private final float[] weightByKind;

  SnapshotPriority(Replicator replicator, Catalog<?> catalog, Map<Class<?>, Float> weights) {
    this.replicator = replicator;
    weightByKind = new float[catalog.kinds().size()];
    catalog
        .kinds()
        .forEach(
            kind -> weightByKind[kind.index()] = weights.getOrDefault(kind.schema().type(), 1f));
  }

  /** Returns what a replica that needs an update gains in this snapshot. It is positive. */
  float of(ReplicaTable table, int index, Viewpoint viewpoint) {
    ReplicaTable.Replica replica = table.replica(index);
    float weight = weightByKind[replica.entity().kind().index()];
    boolean neverSent = replica.firstSentAt() == SnapshotDeliveryLog.NEVER;
    boolean lost = table.lastUpdateWasLost(index);
    if (table.isAwaited(index) && (lost || neverSent)) {
      return AT_ONCE;
    }
    if (replica.entity().additional && replica.history.wireLayout.isOwned()) {
      return CONTROLLED * weight;
    }
    if (table.history(index) == null
        || replica.history.wireLayout.isPredicted()
        || lost
        || table.isAwaited(index)
        || replicator.isRiderOrPlatform(replica.entity())) {
      return URGENT * weight;
    }
    if (table.isNewcomer(index) || table.hasUnsentTeleport(index)) {
      return NEWCOMER * weight;
    }
    float farness =
        replicator.spatialHash == null
            ? 0
            : Math.min(
                1, viewpoint.distanceSquared(replica.entity()) / replicator.enterRadiusSquared);
    return weight * (neverSent ? NEVER_SENT : 1) / (1 + (EDGE_SLOWNESS - 1) * farness);
  }
}
