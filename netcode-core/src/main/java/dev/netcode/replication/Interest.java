package dev.netcode.replication;

import dev.netcode.history.IdTable;
import dev.netcode.history.SampleRing;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The entities in one client's view. Leaving is checked at every snapshot, so that nothing hidden
 * is sent. Entering takes a search, which is made a few times a second or when there is cause.
 */
final class Interest {
  /** The most entries of one client, counting those whose departure it has yet to acknowledge. */
  static final int MAX_ENTRIES = 32_768;

  private static final double SEARCH_SECONDS = 0.1;
  // A view that moves this share of the radius is searched at once.
  private static final float SEARCH_DISTANCE = 0.1f;
  // With more arrivals than this, a search is cheaper than looking at each.
  private static final int MAX_ARRIVALS_CHECKED = 64;

  private final Replicator world;
  private final Seat seat;
  private final Consumer<Replica<?>> consider = this::consider;
  private final int searchInterval;

  /** Entries that the client knows to be gone, but may still have been drawing. */
  final ArrayDeque<Entry> departed = new ArrayDeque<>();

  // Beside each entry, all that it takes to send a moving entity again, so that the usual snapshot
  // reads a few cache lines and no entry.

  /** Null once the entity is gone. */
  @Nullable Feed[] feeds = new Feed[16];

  /** Bit n is set if the entity's state was in the snapshot n before this one. */
  long[] sent = new long[feeds.length];

  Entry[] entries = new Entry[feeds.length];

  int size;
  long nextHandle;
  private long nextSearch;
  private long stamp;
  private float searchedX;
  private float searchedY;
  private float searchedZ;

  Interest(Replicator world, Seat seat) {
    this.world = world;
    this.seat = seat;
    double snapshotRate = (double) world.catalog.tickRate() / world.catalog.ticksPerSnapshot();
    searchInterval = (int) Math.max(1, Math.round(SEARCH_SECONDS * snapshotRate));
    seat.stale = true;
  }

  void update(DeliveryLog log) {
    seat.catchUp();
    boolean searching = needsSearch();
    stamp = ++world.lastStamp;
    int kept = 0;
    for (int index = 0; index < size; index++) {
      Feed feed = feeds[index];
      if (feed != null && staysInView(feed, searching)) {
        if (searching) {
          feed.entity.stamp = stamp;
        }
      } else {
        if (feed != null) {
          leave(index);
        }
        if (isOver(entries[index], log)) {
          continue;
        }
      }
      if (kept != index) {
        entries[kept] = entries[index];
        feeds[kept] = feeds[index];
        sent[kept] = sent[index];
      }
      kept++;
    }
    Arrays.fill(entries, kept, size, null);
    Arrays.fill(feeds, kept, size, null);
    size = kept;
    long forgottenTick = world.tick() - (long) SampleRing.SPAN * world.catalog.ticksPerSnapshot();
    while (!departed.isEmpty() && departed.peekFirst().goneTick < forgottenTick) {
      departed.removeFirst();
    }
    if (searching) {
      search();
    }
  }

  /** Says whether an entity was in view at the last snapshot. */
  boolean holds(Replica<?> entity) {
    for (int index = 0; index < size; index++) {
      if (feeds[index] != null && entries[index].entity == entity) {
        return true;
      }
    }
    return false;
  }

  private boolean staysInView(Feed feed, boolean searching) {
    Replica<?> entity = feed.entity;
    // A change of predictor always causes a search.
    boolean sameForm =
        !searching || feed == (entity.predictor == seat ? entity.ownerFeed : entity.onlookerFeed);
    return !entity.isRemoved() && sameForm && seat.sees(entity, world.leaveRadiusSquared);
  }

  private void leave(int index) {
    Entry entry = entries[index];
    entry.removed = entry.entity.isRemoved();
    entry.goneTick = Math.min(entry.entity.removedTick, world.tick());
    feeds[index] = null;
  }

  private boolean isOver(Entry entry, DeliveryLog log) {
    if (entry.firstSentAt == Entry.NEVER) {
      return true;
    }
    if (!entry.wasFarewellHeard(log)) {
      return false;
    }
    departed.addLast(entry);
    return true;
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
    if (size == MAX_ENTRIES) {
      seat.stale = true;
      return;
    }
    entity.stamp = stamp;
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * size);
      feeds = Arrays.copyOf(feeds, 2 * size);
      sent = Arrays.copyOf(sent, 2 * size);
    }
    Feed feed = world.feed(entity, seat);
    feeds[size] = feed;
    sent[size] = 0;
    entries[size++] = new Entry(nextHandle++, feed);
  }
}
