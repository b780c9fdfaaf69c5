package dev.netcode.replication;

import dev.netcode.history.IdTable;
import dev.netcode.history.SampleRing;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Decides which entities are relevant to one client, and so in its view. Those in view are checked
 * at every snapshot, so that nothing hidden is sent. New ones take a spatial search, which runs ten
 * times a second, and at once after a nearby spawn or a large move. A view with several centres is
 * searched at every snapshot.
 */
final class Relevancy {
  private static final double SEARCH_SECONDS = 0.1;
  // A view that moves this share of the radius is searched at once.
  private static final float SEARCH_DISTANCE = 0.1f;
  // With more arrivals than this, a search is cheaper than looking at each.
  private static final int MAX_ARRIVALS_CHECKED = 64;

  private final Replicator replicator;
  private final Viewpoint viewpoint;
  private final ReplicaTable table;
  private final Consumer<ReplicatedEntity<?>> consider = this::consider;
  private final Predicate<SnapshotHistory> isRelevant = this::isRelevant;
  private final int searchInterval;
  private boolean searching;
  private long nextSearch;
  private long searchStamp;
  private double searchedX;
  private double searchedY;
  private double searchedZ;

  Relevancy(Replicator replicator, Viewpoint viewpoint, ReplicaTable table) {
    this.replicator = replicator;
    this.viewpoint = viewpoint;
    this.table = table;
    double snapshotRate =
        (double) replicator.catalog.tickRate() / replicator.catalog.ticksPerSnapshot();
    searchInterval = (int) Math.max(1, Math.round(SEARCH_SECONDS * snapshotRate));
    viewpoint.stale = true;
  }

  void update() {
    viewpoint.catchUp();
    searching = needsSearch();
    searchStamp = ++replicator.lastSearchStamp;
    long forgottenTick =
        replicator.tick() - (long) SampleRing.SPAN * replicator.catalog.ticksPerSnapshot();
    table.retain(isRelevant, replicator.tick(), forgottenTick);
    if (searching) {
      search();
    }
  }

  private boolean isRelevant(SnapshotHistory history) {
    if (replicator.predictsByDistance && history.wireLayout.isNearby()) {
      // PredictionSet ends it, at the latest when the entity's other replica ends.
      return true;
    }
    ReplicatedEntity<?> entity = history.entity;
    // Whatever changes an entity's wire layout also causes a search.
    boolean sameLayout =
        !searching
            || history
                == (entity.predictor == viewpoint ? entity.ownerHistory : entity.onlookerHistory);
    boolean relevant =
        !entity.isRemoved() && sameLayout && viewpoint.sees(entity, replicator.leaveRadiusSquared);
    if (relevant && searching) {
      entity.searchStamp = searchStamp;
    }
    return relevant;
  }

  private boolean needsSearch() {
    if (viewpoint.stale
        || viewpoint.filter != null
        || !viewpoint.otherCentres.isEmpty()
        || replicator.arrivals.size() > MAX_ARRIVALS_CHECKED) {
      return true;
    }
    if (replicator.spatialHash != null) {
      double moved =
          Math.abs(viewpoint.x - searchedX)
              + Math.abs(viewpoint.y - searchedY)
              + Math.abs(viewpoint.z - searchedZ);
      if (replicator.snapshot >= nextSearch || moved > SEARCH_DISTANCE * replicator.radius) {
        return true;
      }
    }
    List<ReplicatedEntity<?>> arrivals = replicator.arrivals;
    for (int index = 0; index < arrivals.size(); index++) {
      if (viewpoint.distanceSquared(arrivals.get(index)) <= replicator.enterRadiusSquared) {
        return true;
      }
    }
    return false;
  }

  private void search() {
    viewpoint.stale = false;
    searchedX = viewpoint.x;
    searchedY = viewpoint.y;
    searchedZ = viewpoint.z;
    // Clients search in different snapshots, which evens out the load.
    nextSearch =
        replicator.snapshot
            + searchInterval
            - Math.floorMod(replicator.snapshot + viewpoint.number, (long) searchInterval);
    considerAll(viewpoint.predicted);
    considerAll(replicator.everywhere);
    if (replicator.spatialHash != null) {
      replicator.spatialHash.forEachNear(
          viewpoint.x, viewpoint.y, viewpoint.z, replicator.radius, consider);
      for (int index = 0; index < viewpoint.otherCentres.size(); index++) {
        ReplicatedEntity<?> centre = viewpoint.otherCentres.get(index);
        replicator.spatialHash.forEachNear(
            centre.x, centre.y, centre.z, replicator.radius, consider);
      }
    }
  }

  private void considerAll(IdTable<ReplicatedEntity<?>> entities) {
    for (int rank = 0; rank < entities.size(); rank++) {
      consider(entities.at(rank));
    }
  }

  private void consider(ReplicatedEntity<?> entity) {
    if (entity.searchStamp == searchStamp
        || !viewpoint.sees(entity, replicator.enterRadiusSquared)) {
      return;
    }
    if (table.size() == ReplicaTable.CAPACITY) {
      viewpoint.stale = true;
      return;
    }
    entity.searchStamp = searchStamp;
    table.add(replicator.history(entity, viewpoint));
  }
}
