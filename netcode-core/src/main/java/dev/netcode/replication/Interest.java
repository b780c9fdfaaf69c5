package dev.netcode.replication;

import dev.netcode.history.IdTable;
import dev.netcode.history.SampleRing;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Decides which entities are in one client's view. Leaving is checked at every snapshot, so that
 * nothing hidden is sent. Entering takes a search, which is made a few times a second or when there
 * is cause.
 */
final class Interest {
  private static final double SEARCH_SECONDS = 0.1;
  // A view that moves this share of the radius is searched at once.
  private static final float SEARCH_DISTANCE = 0.1f;
  // With more arrivals than this, a search is cheaper than looking at each.
  private static final int MAX_ARRIVALS_CHECKED = 64;

  private final Replicator world;
  private final Seat seat;
  private final ReplicaTable table;
  private final Consumer<Replica<?>> consider = this::consider;
  private final Predicate<Feed> staysInView = this::staysInView;
  private final int searchInterval;
  private boolean searching;
  private long nextSearch;
  private long stamp;
  private float searchedX;
  private float searchedY;
  private float searchedZ;

  Interest(Replicator world, Seat seat, ReplicaTable table) {
    this.world = world;
    this.seat = seat;
    this.table = table;
    double snapshotRate = (double) world.catalog.tickRate() / world.catalog.ticksPerSnapshot();
    searchInterval = (int) Math.max(1, Math.round(SEARCH_SECONDS * snapshotRate));
    seat.stale = true;
  }

  void update() {
    seat.catchUp();
    searching = needsSearch();
    stamp = ++world.lastStamp;
    long forgottenTick = world.tick() - (long) SampleRing.SPAN * world.catalog.ticksPerSnapshot();
    table.retain(staysInView, world.tick(), forgottenTick);
    if (searching) {
      search();
    }
  }

  private boolean staysInView(Feed feed) {
    Replica<?> entity = feed.entity;
    // Whatever changes an entity's form also causes a search.
    boolean sameForm =
        !searching || feed == (entity.predictor == seat ? entity.ownerFeed : entity.onlookerFeed);
    boolean stays = !entity.isRemoved() && sameForm && seat.sees(entity, world.leaveRadiusSquared);
    if (stays && searching) {
      entity.stamp = stamp;
    }
    return stays;
  }

  private boolean needsSearch() {
    if (seat.stale || seat.filter != null || world.arrivals.size() > MAX_ARRIVALS_CHECKED) {
      return true;
    }
    if (world.grid != null) {
      float moved =
          Math.abs(seat.x - searchedX)
              + Math.abs(seat.y - searchedY)
              + Math.abs(seat.z - searchedZ);
      if (world.snapshot >= nextSearch || moved > SEARCH_DISTANCE * world.radius) {
        return true;
      }
    }
    List<Replica<?>> arrivals = world.arrivals;
    for (int index = 0; index < arrivals.size(); index++) {
      if (seat.distanceSquared(arrivals.get(index)) <= world.enterRadiusSquared) {
        return true;
      }
    }
    return false;
  }

  private void search() {
    seat.stale = false;
    searchedX = seat.x;
    searchedY = seat.y;
    searchedZ = seat.z;
    // Clients search in different snapshots, which evens out the load.
    nextSearch =
        world.snapshot
            + searchInterval
            - Math.floorMod(world.snapshot + seat.number, searchInterval);
    considerAll(seat.predicted);
    considerAll(world.everywhere);
    if (world.grid != null) {
      world.grid.forEachNear(seat.x, seat.y, seat.z, consider);
    }
  }

  private void considerAll(IdTable<Replica<?>> entities) {
    for (int rank = 0; rank < entities.size(); rank++) {
      consider(entities.at(rank));
    }
  }

  private void consider(Replica<?> entity) {
    if (entity.stamp == stamp || !seat.sees(entity, world.enterRadiusSquared)) {
      return;
    }
    if (table.size() == ReplicaTable.CAPACITY) {
      seat.stale = true;
      return;
    }
    entity.stamp = stamp;
    table.add(world.feed(entity, seat));
  }
}
