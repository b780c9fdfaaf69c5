package dev.netcode.replication;

import dev.netcode.compression.Ages;
import dev.netcode.history.SampleRing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Chooses what one client is sent in a snapshot, and against which baselines. */
final class Planner {
  // Estimates for the budget; the writer counts exactly.
  private static final int NAME_BITS = 6;
  private static final int BASELINE_BITS = 16;
  private static final int IDENTITY_BITS = 32;
  // What a client must predict with, or stop drawing, goes first unless the rest has waited long.
  private static final float URGENT = 100;
  private static final float UNSEEN = 2;
  // At the edge of the view an entity gains priority this many times slower than at its centre.
  private static final float EDGE_SLOWNESS = 4;

  private final Replicator world;
  private final Seat seat;
  private final Interest interest;
  private final DeliveryLog log;
  private final Plan plan;
  private long[] ranking = new long[0];
  private long candidates;
  private long defaultMask;
  private long rosterBit;
  private Edition edition;
  private boolean rationed;
  int defaultAges;

  /** Whether every entity that the client predicts is up to date once this snapshot arrives. */
  boolean complete;

  Planner(Replicator world, Seat seat, Interest interest, DeliveryLog log) {
    this.world = world;
    this.seat = seat;
    this.interest = interest;
    this.log = log;
    plan = world.plan;
    edition = world.encoder.latest;
  }

  /** Fills the world's plan. */
  void plan(long snapshotsPassed, long usable, Edition books, int budgetBits) {
    candidates = usable;
    if (edition != books) {
      edition = books;
    }
    useDefaults(budgetBits > 0 ? Baselines.newestOf(usable) : 0);
    complete = true;
    plan.begin(interest.size);
    int wanted = 0;
    int bits = 0;
    long[] sent = interest.sent;
    long usualKey = Encoding.key(edition, defaultAges);
    for (int index = 0; index < interest.size; index++) {
      sent[index] = DeliveryLog.aged(sent[index], snapshotsPassed);
      if (!isWanted(index)) {
        bits += omit(index);
        continue;
      }
      wanted++;
      if (bits < budgetBits) {
        Encoding usual = usualRow(index, usualKey);
        bits += usual == null ? include(index) : plan.set(index, Op.REGULAR, defaultAges, usual);
      } else {
        plan.set(index, Op.INTRODUCE); // Any op that marks it as wanted: ration() decides.
        bits = Integer.MAX_VALUE / 2;
      }
    }
    if (wanted == 0) {
      // Without a roster there is nothing to skip, and no baseline whose loss could matter.
      useDefaults(0);
      for (int index = 0; bits > 0 && index < interest.size; index++) {
        plan.set(index, Op.NONE);
      }
    } else if (bits > budgetBits) {
      ration(wanted, budgetBits);
    } else if (rationed) {
      rationed = false;
      for (int index = 0; index < interest.size; index++) {
        interest.entries[index].priority = 0;
      }
    }
  }

  /**
   * Returns the row of the commonest case, which is worth a path of its own: the client has all the
   * default baselines, and another client has just been sent the same.
   */
  private @Nullable Encoding usualRow(int index, long key) {
    Feed feed = interest.feeds[index];
    if (feed == null || defaultMask == 0 || (interest.sent[index] & defaultMask) != defaultMask) {
      return null;
    }
    Encoding row = feed.encodings;
    return row.snapshot == world.snapshot && row.key == key ? row : null;
  }

  private boolean isWanted(int index) {
    Feed feed = interest.feeds[index];
    return feed == null
        || feed.changedAt == world.snapshot
        || interest.entries[index].needsUpdate(world.snapshot, interest.sent[index], log);
  }

  private void useDefaults(int ages) {
    defaultAges = ages;
    defaultMask = Baselines.maskOf(ages);
    rosterBit = Long.lowestOneBit(defaultMask);
  }

  /** Sends those with the most accumulated priority, so that each gets its turn. */
  private void ration(int wanted, int budgetBits) {
    if (ranking.length < wanted) {
      ranking = new long[2 * wanted];
    }
    rationed = true;
    int ranked = 0;
    int bits = 0;
    for (int index = 0; index < interest.size; index++) {
      Entry entry = interest.entries[index];
      if (!plan.is(index, Op.NONE) && !plan.is(index, Op.SKIP)) {
        entry.priority += urgency(entry);
        // The bits of positive floats sort as the floats do.
        ranking[ranked++] = (long) Float.floatToRawIntBits(entry.priority) << Integer.SIZE | index;
      }
      bits += omit(index);
    }
    Arrays.sort(ranking, 0, ranked);
    for (int rank = ranked - 1; rank >= 0; rank--) {
      int index = (int) ranking[rank];
      Entry entry = interest.entries[index];
      if (bits < budgetBits || (budgetBits > 0 && rank == ranked - 1)) {
        bits -= plan.is(index, Op.SKIP) ? NAME_BITS : 0;
        bits += include(index);
        entry.priority = 0;
      } else {
        entry.farewellSince = Entry.NEVER;
        complete &= !entry.feed.form.isPredicted();
      }
    }
  }

  private float urgency(Entry entry) {
    float weight = world.priorities[entry.entity.kind().index()];
    if (entry.isGone() || entry.feed.form.isPredicted()) {
      return URGENT * weight;
    }
    float farness =
        world.grid == null
            ? 0
            : Math.min(1, seat.distanceSquared(entry.entity) / world.enterRadiusSquared);
    return weight
        * (entry.firstSentAt == Entry.NEVER ? UNSEEN : 1)
        / (1 + (EDGE_SLOWNESS - 1) * farness);
  }

  private int omit(int index) {
    boolean expected = (interest.sent[index] & rosterBit) != 0;
    plan.set(index, expected ? Op.SKIP : Op.NONE);
    return expected ? NAME_BITS : 0;
  }

  private int include(int index) {
    Feed feed = interest.feeds[index];
    if (feed == null) {
      plan.set(index, Op.GONE);
      return NAME_BITS + Byte.SIZE;
    }
    long present = interest.sent[index] & defaultMask;
    if ((present & rosterBit) == 0) {
      return NAME_BITS + includeNamed(index, feed);
    }
    return includeRow(
        index,
        feed,
        Op.REGULAR,
        present == defaultMask ? defaultAges : Baselines.newestOf(present));
  }

  private int includeNamed(int index, Feed feed) {
    long own = interest.sent[index] & candidates;
    long settledAt = interest.entries[index].settledAt;
    long restAge = settledAt == Entry.NEVER ? SampleRing.SPAN : world.snapshot - settledAt;
    if (restAge < Long.numberOfTrailingZeros(own)) {
      return BASELINE_BITS + includeRow(index, feed, Op.WAKE, Ages.append(0, (int) restAge));
    }
    return own == 0
        ? IDENTITY_BITS + includeRow(index, feed, Op.INTRODUCE, 0)
        : BASELINE_BITS + includeRow(index, feed, Op.DELTA, Baselines.newestOf(own));
  }

  private int includeRow(int index, Feed feed, Op op, int ages) {
    return plan.set(index, op, ages, world.encoder.encode(feed, world.snapshot, ages, edition));
  }

  boolean isRationed() {
    return rationed;
  }
}
