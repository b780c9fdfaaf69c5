package dev.netcode.replication;

import dev.netcode.bulk.BulkChannel;
import dev.netcode.bulk.BulkSender;
import dev.netcode.catalog.WireLayout;
import dev.netcode.history.SampleRing;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The server's record of one client's replicas, and of what was sent of each. A replica is
 * addressed by its index, which is valid until the next {@link #retain}.
 */
final class ReplicaTable {
  /** The most entities of one client, counting those whose despawn it has yet to acknowledge. */
  static final int CAPACITY = 32_768;

  private static final long NEVER = SnapshotDeliveryLog.NEVER;
  private static final int SPAN = SampleRing.SPAN;
  // An entity that pauses for less than this many snapshots is cheaper to keep sending.
  private static final int SNAPSHOTS_BEFORE_REST = 8;
  private static final int SAMPLES_TO_EXTRAPOLATE = 3;
  // By this long after rationing ends, every entity has recent samples or has come to rest.
  private static final int ARCHIVE_SNAPSHOTS = 2 * SPAN;

  // Rows are archived at this age. By then it is known whether they arrived, and the snapshot
  // history still has them even if the server skips snapshots.
  private static final int ARCHIVE_AGE = 48;

  private final SnapshotDeliveryLog log;
  final BulkChannel bulk = new BulkChannel();
  private final Map<Long, Replica> presentById = new HashMap<>();
  // The second replica of each entity that is predicted by distance.
  private final Map<Long, Replica> nearbyById = new HashMap<>();
  // Replicas whose despawn is acknowledged, but which a rewind may still need.
  private final Queue<Replica> departed =
      new PriorityQueue<>(1, Comparator.comparingLong(Replica::goneTick));

  // These two arrays hold everything needed to send a moving entity again, so a usual snapshot
  // reads a few cache lines and no Replica. A history is null once its entity has left the view.
  // Each mask has the snapshots that carried the entity.
  private @Nullable SnapshotHistory[] histories = new SnapshotHistory[16];
  private long[] sent = new long[histories.length];
  private Replica[] replicas = new Replica[histories.length];
  private int size;
  private long nextHandle;
  // The replicas below this handle were in view when the client joined.
  private long firstViewEnd = -1;
  private long snapshot;
  // The newest snapshot that had a row of a replica that has since been dropped from the table.
  private long lastRetiredRow = NEVER;
  private boolean rationed;
  private long archivingUntil = NEVER;

  ReplicaTable(SnapshotDeliveryLog log) {
    this.log = log;
  }

  int size() {
    return size;
  }

  boolean hasFirstView() {
    return firstViewEnd >= 0;
  }

  /** Says whether an entity is in view. */
  boolean contains(long id) {
    return presentById.containsKey(id);
  }

  void add(SnapshotHistory history) {
    assert size < CAPACITY && !byId(history).containsKey(history.entity.id().value());
    if (size == replicas.length) {
      replicas = Arrays.copyOf(replicas, 2 * size);
      histories = Arrays.copyOf(histories, 2 * size);
      sent = Arrays.copyOf(sent, 2 * size);
    }
    histories[size] = history;
    sent[size] = 0;
    replicas[size] = new Replica(nextHandle++, history, bulk);
    byId(history).put(history.entity.id().value(), replicas[size++]);
  }

  /** Despawns the replicas for prediction by distance of the entities that fail a test. */
  void retainNearby(Predicate<ReplicatedEntity<?>> stays, long tick) {
    for (int index = 0; index < size && !nearbyById.isEmpty(); index++) {
      SnapshotHistory history = histories[index];
      if (history != null && history.wireLayout.isNearby() && !stays.test(history.entity)) {
        end(index, tick);
      }
    }
  }

  /**
   * Despawns each entity that is no longer relevant, and forgets those whose despawn is
   * acknowledged.
   *
   * @param forgottenTick the tick before which nobody can rewind
   */
  void retain(Predicate<SnapshotHistory> isRelevant, long tick, long forgottenTick) {
    int kept = 0;
    for (int index = 0; index < size; index++) {
      SnapshotHistory history = histories[index];
      if (history != null && !isRelevant.test(history)) {
        end(index, tick);
      }
      if (histories[index] == null && retire(index)) {
        continue;
      }
      if (kept != index) {
        replicas[kept] = replicas[index];
        histories[kept] = histories[index];
        sent[kept] = sent[index];
      }
      kept++;
    }
    Arrays.fill(replicas, kept, size, null);
    Arrays.fill(histories, kept, size, null);
    size = kept;
    while (!departed.isEmpty() && departed.element().goneTick < forgottenTick) {
      departed.remove();
    }
  }

  /** Moves on to a snapshot that is about to be sent. */
  void advance(long newSnapshot) {
    long passed = newSnapshot - snapshot;
    snapshot = newSnapshot;
    for (int index = 0; index < size; index++) {
      sent[index] = SnapshotSet.aged(sent[index], passed);
    }
    for (int index = 0; archivingUntil != NEVER && index < size; index++) {
      long justOldEnough =
          SnapshotSet.aged(-1, ARCHIVE_AGE) & ~SnapshotSet.aged(-1, ARCHIVE_AGE + passed);
      if (snapshot > archivingUntil) {
        replicas[index].archive = null;
      } else if ((sent[index] & justOldEnough) != 0) {
        archive(replicas[index], sent[index] & justOldEnough);
      } else if (Long.numberOfTrailingZeros(sent[index]) > ARCHIVE_AGE
          && restAge(index) >= ARCHIVE_AGE
          && restAge(index) < SPAN) {
        // It has begun to move again, and has not been sent since.
        archiveRest(replicas[index], replicas[index].settledAt);
      }
    }
    archivingUntil = snapshot > archivingUntil ? NEVER : archivingUntil;
  }

  /** Copies the rows that the client got in some snapshots, as the client stored them. */
  private void archive(Replica replica, long mask) {
    if (!replica.history.hasEverChanged() || replica.history.wireLayout.isPredicted()) {
      return;
    }
    for (long left = mask; left != 0; left &= ~Long.highestOneBit(left)) {
      long bit = Long.highestOneBit(left);
      long past = snapshot - Long.numberOfTrailingZeros(bit);
      // A row that is presumed to arrive counts, because a long queue can delay its
      // acknowledgement.
      if (log.holds(past, replica.handle) || (log.presumed() & bit) != 0) {
        SampleRing archive = replica.openArchive();
        if ((replica.wakes.asOf(snapshot) & bit) != 0) {
          archive.imply(replica.restBefore(past));
        }
        archive.put(
            past,
            replica.history.rows,
            replica.history.offset(past),
            (replica.halted.asOf(snapshot) & bit) != 0);
      }
    }
  }

  /** Copies the row in which an entity rested, which may have been sent before rationing began. */
  private static void archiveRest(Replica replica, long restedUntil) {
    if (!replica.history.wireLayout.isPredicted() && replica.openArchive().floor(restedUntil) < 0) {
      replica
          .openArchive()
          .put(
              Math.min(replica.heldAt, restedUntil),
              replica.history.rows,
              replica.history.offset(restedUntil),
              true);
    }
  }

  /** Returns an entity's rows, or null if it has left the view and only its despawn is owed. */
  @Nullable SnapshotHistory history(int index) {
    return histories[index];
  }

  /** Returns the snapshots that carried an entity's state, as a mask. */
  long sent(int index) {
    return sent[index];
  }

  Replica replica(int index) {
    return replicas[index];
  }

  /** Says whether an entity's row must come with changes to its bulk fields. */
  boolean owesBulk(int index, SnapshotHistory history) {
    BulkSender sender = history.bulk == null ? null : replicas[index].bulk;
    return sender != null && sender.owes();
  }

  /** Says whether the client lacks something about an entity. */
  boolean needsUpdate(int index) {
    SnapshotHistory history = histories[index];
    return history == null
        || history.changedAt == snapshot
        || !isSettled(replicas[index], sent[index]);
  }

  /** Returns how long ago an entity last lay at rest in a state that the client holds. */
  long restAge(int index) {
    return replicas[index].settledAt == NEVER ? SPAN : snapshot - replicas[index].settledAt;
  }

  /** Notes that an event or a message names an entity, so it must arrive as promptly as they do. */
  void expedite(long id) {
    Replica replica = presentById.get(id);
    if (replica != null) {
      replica.named = true;
    }
  }

  boolean lastUpdateWasLost(int index) {
    return (Long.lowestOneBit(sent[index]) & ~log.presumed()) != 0;
  }

  /** Says whether an event or a message names an entity that the client has not acknowledged. */
  boolean isAwaited(int index) {
    return replicas[index].named && !hasArrived(index);
  }

  /** Says whether an entity has come into view too lately for the client to extrapolate it. */
  boolean isNewcomer(int index) {
    Replica replica = replicas[index];
    return replica.handle >= firstViewEnd
        && replica.firstSentAt != NEVER
        && snapshot - replica.firstSentAt < SPAN
        && Long.bitCount(sent[index]) < SAMPLES_TO_EXTRAPOLATE;
  }

  /** Says whether an entity has teleported lately, and has not been sent since. */
  boolean hasUnsentTeleport(int index) {
    long teleportedAt = replicas[index].entity().teleportedAt;
    return teleportedAt != NEVER
        && snapshot - teleportedAt < Long.numberOfTrailingZeros(sent[index]);
  }

  /**
   * Says whether the client has acknowledged each entity that was in view at the first call, and
   * still is.
   */
  boolean holdsFirstView() {
    firstViewEnd = hasFirstView() ? firstViewEnd : nextHandle;
    boolean all = true;
    for (int index = 0; index < size && replicas[index].handle < firstViewEnd; index++) {
      all &= histories[index] == null || hasArrived(index);
    }
    return all;
  }

  boolean isRationed() {
    return rationed;
  }

  boolean wasLatelyRationed() {
    return archivingUntil != NEVER;
  }

  /**
   * Says whether the table still has every replica that a recent snapshot carried. Only such a
   * snapshot can be the newest default baseline, because the client expects a row or an op for
   * each.
   */
  boolean listsAllSentIn(long past) {
    return past > lastRetiredRow;
  }

  /** Notes whether this snapshot has to leave entities out. */
  void setRationed(boolean nowRationed) {
    for (int index = 0; rationed && !nowRationed && index < size; index++) {
      replicas[index].priority = 0;
    }
    rationed = nowRationed;
    archivingUntil = rationed ? snapshot + ARCHIVE_SNAPSHOTS : archivingUntil;
  }

  /** Adds to the accumulated priority of an entity that needs an update, and returns the sum. */
  float raisePriority(int index, float urgency) {
    replicas[index].priority += urgency;
    return replicas[index].priority;
  }

  /** Notes whether an entity that needs an update is sent in this snapshot. */
  void markScheduled(int index, boolean granted) {
    if (granted) {
      replicas[index].priority = 0;
    } else {
      replicas[index].despawnSentSince = NEVER;
    }
  }

  /** Notes a row that was sent as {@link EntityOp#REGULAR}. */
  void markSent(int index) {
    sent[index] |= 1;
  }

  /**
   * Notes a row that was sent with an op and a handle.
   *
   * @param restedUntil the snapshot up to which it told the client that the entity lay at rest, or
   *     {@link SnapshotDeliveryLog#NEVER}
   */
  void markSentByName(int index, boolean halted, long restedUntil) {
    Replica replica = replicas[index];
    sent[index] |= 1;
    replica.firstSentAt = replica.firstSentAt == NEVER ? snapshot : replica.firstSentAt;
    if (halted) {
      replica.halted.add(snapshot);
    }
    if (restedUntil != NEVER) {
      replica.noteWake(snapshot, restedUntil);
      if (archivingUntil != NEVER) {
        archiveRest(replica, restedUntil);
      }
    }
  }

  void markDespawnSent(int index) {
    Replica replica = replicas[index];
    replica.despawnSentSince =
        replica.despawnSentSince == NEVER ? snapshot : replica.despawnSentSince;
    replica.despawns.add(snapshot);
    replica.firstDespawnAt = replica.firstDespawnAt == NEVER ? snapshot : replica.firstDespawnAt;
  }

  /** Returns the replica of an entity that is in view, or null. */
  @Nullable Replica find(long id) {
    return presentById.get(id);
  }

  /** Returns the replica with which the client predicts an entity by distance, or null. */
  @Nullable Replica findNearby(long id) {
    return nearbyById.get(id);
  }

  /**
   * Visits every replica that the client may lately have drawn, with the mask of the snapshots that
   * carried it.
   */
  void forEachSent(ObjLongConsumer<Replica> visitor) {
    for (int index = 0; index < size; index++) {
      if (replicas[index].firstSentAt != NEVER) {
        visitor.accept(replicas[index], sent[index]);
      }
    }
    for (Replica replica : departed) {
      visitor.accept(replica, SnapshotSet.aged(replica.lastSent, snapshot - replica.retiredAt));
    }
  }

  private void end(int index, long tick) {
    Replica replica = replicas[index];
    replica.removed = replica.entity().isRemoved();
    replica.goneTick = Math.min(replica.entity().removedTick, tick);
    histories[index] = null;
    if (replica.bulk != null) {
      replica.bulk.close();
    }
    byId(replica.history).remove(replica.entity().id().value());
  }

  private Map<Long, Replica> byId(SnapshotHistory history) {
    return history.wireLayout.isNearby() ? nearbyById : presentById;
  }

  /** Says whether a despawn need not be sent again, and if so moves its replica to the departed. */
  private boolean retire(int index) {
    Replica replica = replicas[index];
    if (replica.firstSentAt == NEVER) {
      return true;
    }
    // Acknowledgements may come after the mask has forgotten their snapshots. Any will do if every
    // snapshot since some point has carried the despawn.
    boolean heard =
        (replica.despawnSentSince != NEVER && log.newestAcknowledged() >= replica.despawnSentSince)
            || (replica.despawns.asOf(snapshot) & log.acknowledged()) != 0;
    // The client forgets an entity a while after its last despawn, and would keep a later change
    // for ever.
    heard &= replica.bulk == null || !replica.bulk.isStreaming();
    if (heard) {
      replica.lastSent = sent[index];
      replica.retiredAt = snapshot;
      lastRetiredRow = Math.max(lastRetiredRow, snapshot - Long.numberOfTrailingZeros(sent[index]));
      departed.add(replica);
    }
    return heard;
  }

  private boolean hasArrived(int index) {
    noteHeld(replicas[index], sent[index]);
    return replicas[index].heldAt != NEVER;
  }

  /** Says whether the client holds, or will hold, the state in which an entity lies at rest. */
  private boolean isSettled(Replica replica, long sentMask) {
    long changedAt = replica.history.changedAt;
    if (replica.firstSentAt == NEVER) {
      return false;
    }
    if (replica.settledAt < changedAt) {
      noteHeld(replica, sentMask);
      if (changedAt > replica.firstSentAt) {
        // After a move the client needs two equal rows, or it would extrapolate past the stop.
        if (replica.heldBefore < changedAt || snapshot - changedAt < SNAPSHOTS_BEFORE_REST) {
          return false;
        }
      } else if (replica.heldAt == NEVER) {
        // An entity that never moved is sent once unless that is lost, provided that the client is
        // not waiting for it.
        return !replica.named
            && (!replica.history.wireLayout.isPredicted() || replica.history.wireLayout.isNearby())
            && (sentMask & log.presumed()) != 0;
      }
    }
    replica.settledAt = snapshot;
    return true;
  }

  private void noteHeld(Replica replica, long sentMask) {
    long held = sentMask & log.acknowledged();
    long newest = snapshot - Long.numberOfTrailingZeros(held);
    if (held != 0 && newest > replica.heldAt) {
      long older = held & (held - 1);
      replica.heldBefore =
          older == 0
              ? replica.heldAt
              : Math.max(replica.heldAt, snapshot - Long.numberOfTrailingZeros(older));
      replica.heldAt = newest;
    }
  }

  /**
   * One entity in the client's view, from its entry to its despawn. If it comes back, it gets a new
   * replica. Only the table changes it.
   */
  static final class Replica {
    /** Its number on this connection. Handles only grow, so the table is in order of handle. */
    final long handle;

    final SnapshotHistory history;
    final @Nullable BulkSender bulk;
    private final SnapshotSet halted = new SnapshotSet();
    private final SnapshotSet rested = new SnapshotSet();
    private final SnapshotSet wakes = new SnapshotSet();
    // For each of those wakes, how long before it the rest ended. It is null until the first.
    private byte @Nullable [] restAges;
    private final SnapshotSet despawns = new SnapshotSet();
    // Rows that are older than the snapshot history. While snapshots are rationed, what the client
    // draws depends on them.
    private @Nullable SampleRing archive;
    private long firstSentAt = NEVER;
    // The last snapshot at which it was at rest in a state that the client is known to hold.
    private long settledAt = NEVER;
    // The two newest acknowledged snapshots that carried it, as of the last noteHeld().
    private long heldAt = NEVER;
    private long heldBefore = NEVER;
    private float priority;
    private boolean named;
    private long goneTick = Long.MAX_VALUE;
    private boolean removed;
    private long despawnSentSince = NEVER;
    private long firstDespawnAt = NEVER;
    private long lastSent;
    private long retiredAt;

    private Replica(long handle, SnapshotHistory history, BulkChannel channel) {
      WireLayout<?> layout = history.wireLayout;
      bulk =
          history.bulk == null
              ? null
              : new BulkSender(
                  channel, history.bulk, handle + 1, layout.index(), layout.isPredicted());
      this.handle = handle;
      this.history = history;
    }

    ReplicatedEntity<?> entity() {
      return history.entity;
    }

    /** Returns the snapshot that first carried it, or {@link SnapshotDeliveryLog#NEVER}. */
    long firstSentAt() {
      return firstSentAt;
    }

    /** Returns the first tick at which it is gone, or the largest long. */
    long goneTick() {
      return goneTick;
    }

    /**
     * Returns the first snapshot that carried its despawn, or {@link SnapshotDeliveryLog#NEVER}.
     */
    long firstDespawnAt() {
      return firstDespawnAt;
    }

    /**
     * Says whether it can have gone unsent because it was at rest, rather than for lack of budget.
     */
    boolean mayHaveRested() {
      return settledAt != NEVER || !history.hasEverChanged();
    }

    boolean wasRemoved() {
      return removed;
    }

    /** Returns the snapshots whose row said that it was not in sustained motion, as a mask. */
    long halted(long asOfSnapshot) {
      return halted.asOf(asOfSnapshot);
    }

    /** Returns the snapshots up to which a later row said that it lay at rest, as a mask. */
    long rested(long asOfSnapshot) {
      return rested.asOf(asOfSnapshot);
    }

    /** Returns the snapshots that carried its despawn, as a mask. */
    long despawns(long asOfSnapshot) {
      return despawns.asOf(asOfSnapshot);
    }

    @Nullable SampleRing archive() {
      return archive;
    }

    /** Returns the snapshots whose row told of such a rest, as a mask. */
    long wakes(long asOfSnapshot) {
      return wakes.asOf(asOfSnapshot);
    }

    /** Returns the snapshot up to which it rested, as told by one of its recent wakes. */
    long restBefore(long wake) {
      return wake - Objects.requireNonNull(restAges)[(int) wake & (SPAN - 1)];
    }

    private void noteWake(long wake, long restedUntil) {
      assert wake - restedUntil < SPAN;
      rested.add(restedUntil);
      wakes.add(wake);
      restAges = restAges == null ? new byte[SPAN] : restAges;
      restAges[(int) wake & (SPAN - 1)] = (byte) (wake - restedUntil);
    }

    private SampleRing openArchive() {
      archive = archive == null ? new SampleRing(history.wireLayout.width()) : archive;
      return archive;
    }
  }
}
