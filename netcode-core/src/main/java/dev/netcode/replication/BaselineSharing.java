package dev.netcode.replication;

import dev.netcode.compression.BaselineAges;

/**
 * Chooses one client's default baselines so that its rows have, if possible, been encoded already.
 * Clients with different round trips and losses would each do best with baselines of their own, and
 * the server would encode every entity once for each of them.
 *
 * <p>So a client takes a set of baselines that an earlier client was given in this snapshot, if it
 * may use all of them and they are not much older than its own best. It can use older baselines
 * than its best but never newer ones, so the server serves the clients with the oldest first.
 */
final class BaselineSharing {
  // A shared set may be this many times as stale as the client's own best.
  private static final float TOLERANCE = 1.9f;

  // A client refuses a late datagram whose baselines it may have forgotten, so sharing stays well
  // short of the oldest age that the protocol allows.
  private static final int MAX_SHARED_AGE = 40;

  // The search for an entity that others were sent looks at no more than this many.
  private static final int MAX_ENTITIES_TRIED = 4;
  private static final float MEAN_WEIGHT = 1f / 16;

  private float usualStaleness;

  /** Returns how old the client's best baselines have lately been, as a number for sorting. */
  int usualStaleness() {
    return Math.round(usualStaleness);
  }

  /** Returns the ages of the default baselines, out of a mask of the snapshots that may serve. */
  int choose(ReplicaTable table, long usable, CodebookSet codebooks, long snapshot) {
    int best = Baselines.newestOf(usable);
    if (BaselineAges.count(best) < BaselineAges.DEPTH) {
      return best;
    }
    usualStaleness += (staleness(best) - usualStaleness) * MEAN_WEIGHT;
    // Older baselines take more bits, which a client that is short of bandwidth cannot spare.
    if (table.wasLatelyRationed()) {
      return best;
    }
    for (int index = 0, tried = 0; index < table.size() && tried < MAX_ENTITIES_TRIED; index++) {
      SnapshotHistory history = table.history(index);
      if (history != null
          && (table.sent(index) & Baselines.maskOf(best)) == Baselines.maskOf(best)) {
        tried++;
        if (history.encodings.size(snapshot) > 0) {
          return freshestShared(history.encodings, table, usable, codebooks, snapshot);
        }
      }
    }
    return best;
  }

  /** Returns the freshest tolerable set that an entity was encoded against, or else a new one. */
  private static int freshestShared(
      EncodedRows rows, ReplicaTable table, long usable, CodebookSet codebooks, long snapshot) {
    int best = Baselines.newestOf(usable);
    int chosen = easiestToShare(best, usable);
    float limit = TOLERANCE * staleness(best);
    for (int slot = 0; slot < rows.size(snapshot); slot++) {
      int ages = rows.ages(slot);
      if (BaselineAges.count(ages) == BaselineAges.DEPTH
          && staleness(ages) < limit
          && BaselineAges.get(ages, BaselineAges.DEPTH - 1) <= MAX_SHARED_AGE
          && (Baselines.maskOf(ages) & ~usable) == 0
          && table.listsAllSentIn(snapshot - BaselineAges.get(ages, 0))
          && rows.uses(slot, codebooks)) {
        chosen = ages;
        limit = staleness(ages);
      }
    }
    return chosen;
  }

  /**
   * Returns the set for a client that finds none to share. The best set of a client whose snapshots
   * alternate between chains ends with acknowledged snapshots, which depend on its round trip. Ages
   * from the chain alone suit every client with as many chains.
   */
  private static int easiestToShare(int best, long usable) {
    int stride = BaselineAges.get(best, 0);
    if (stride > BaselinePolicy.MAX_CHAINS) {
      return best;
    }
    int chain = 0;
    for (int count = 1; count <= BaselineAges.DEPTH; count++) {
      chain = BaselineAges.append(chain, count * stride);
    }
    return (Baselines.maskOf(chain) & ~usable) == 0 ? chain : best;
  }

  /** Returns a weighted sum of ages. The newest baseline has the most effect on a row's size. */
  private static int staleness(int ages) {
    return 6 * BaselineAges.get(ages, 0) + BaselineAges.get(ages, 1) + BaselineAges.get(ages, 2);
  }
}
