package dev.netcode.replication;

/** One stay of one entity in one client's view. If the entity returns, it gets a new entry. */
final class Entry {
  static final long NEVER = -1;
  // An entity that pauses for less than this many snapshots is cheaper to keep sending.
  private static final int SNAPSHOTS_BEFORE_REST = 8;

  /** Its name on this connection. Handles only grow, so entries are in order as they are added. */
  final long handle;

  final Feed feed;
  final Replica<?> entity;

  long firstSentAt = NEVER;

  /** The last snapshot at which it was at rest in a state that the client is known to hold. */
  long settledAt = NEVER;

  // The two newest snapshots in which it is known to have arrived, as far as anyone looked.
  private long heldAt = NEVER;
  private long heldBefore = NEVER;
  long goneTick = NEVER;
  boolean removed;

  /** The snapshot from which every one has said that it is gone. */
  long farewellSince = NEVER;

  // Bit n is set if the snapshot n before the last farewell also said that it is gone.
  private long farewells;
  private long lastFarewellAt;

  float priority;

  /** Whether the client is known to have had it. Kept up only while it loads its first view. */
  boolean arrived;

  Entry(long handle, Feed feed) {
    this.handle = handle;
    this.feed = feed;
    entity = feed.entity;
  }

  void saidFarewell(long snapshot) {
    farewellSince = farewellSince == NEVER ? snapshot : farewellSince;
    farewells = DeliveryLog.aged(farewells, snapshot - lastFarewellAt) | 1;
    lastFarewellAt = snapshot;
  }

  /** Under a tight budget farewells take turns, so there may never be an unbroken run of them. */
  boolean wasFarewellHeard(DeliveryLog log) {
    return (farewellSince != NEVER && log.newestAcknowledged >= farewellSince)
        || log.holdsAny(farewells, lastFarewellAt);
  }

  boolean isGone() {
    return goneTick != NEVER;
  }

  /** Says whether the client lacks something about its state. */
  boolean needsUpdate(long snapshot, long sent, DeliveryLog log) {
    long changedAt = feed.changedAt;
    if (changedAt == snapshot || firstSentAt == NEVER) {
      return true;
    }
    if (settledAt < changedAt) {
      noteHeld(snapshot, sent & log.acknowledged);
      // After a move the client needs two equal rows, or it would extrapolate past the stop.
      boolean neverMoved = changedAt <= firstSentAt;
      if (neverMoved
          ? heldAt == NEVER
          : heldBefore < changedAt || snapshot - changedAt < SNAPSHOTS_BEFORE_REST) {
        boolean onItsWay = neverMoved && !feed.form.isPredicted() && (sent & log.presumed) != 0;
        return !onItsWay;
      }
    }
    settledAt = snapshot;
    return false;
  }

  private void noteHeld(long snapshot, long held) {
    long newest = snapshot - Long.numberOfTrailingZeros(held);
    if (held != 0 && newest > heldAt) {
      long older = held & (held - 1);
      heldBefore =
          older == 0 ? heldAt : Math.max(heldAt, snapshot - Long.numberOfTrailingZeros(older));
      heldAt = newest;
    }
  }
}
