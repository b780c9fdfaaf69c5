package dev.netcode.replication;

import dev.netcode.compression.Ages;
import dev.netcode.history.SampleRing;
import java.util.Arrays;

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
  private long[] ranking = new long[0];
  private long candidates;
  private long defaultMask;
  private long rosterBit;
  private Edition edition;
  int defaultAges;

  /** Whether every entity that the client predicts is up to date once this snapshot arrives. */
  boolean complete;

  Planner(Replicator world, Seat seat, Interest interest, DeliveryLog log) {
    this.world = world;
    this.seat = seat;
    this.interest = interest;
    this.log = log;
    edition = world.encoder.latest;
  }

  /** Sets each entry's op. */
  void plan(long snapshotsPassed, long usable, Edition books, int budgetBits) {
    candidates = usable;
    edition = books;
    useDefaults(budgetBits > 0 ? Baselines.newestOf(usable) : 0);
    complete = true;
    int wanted = 0;
    int bits = 0;
    Entry[] entries = interest.entries;
    for (int index = 0; index < interest.size; index++) {
      Entry entry = entries[index];
      entry.sent = DeliveryLog.aged(entry.sent, snapshotsPassed);
      if (entry.isGone() || entry.needsUpdate(world.snapshot, log)) {
        wanted++;
        if (bits < budgetBits) {
          bits += include(entry);
        } else {
          entry.op = Op.INTRODUCE; // Any op that marks it as wanted: ration() decides.
          bits = Integer.MAX_VALUE / 2;
        }
      } else {
        bits += omit(entry);
      }
    }
    if (wanted == 0) {
      // Without a roster there is nothing to skip, and no baseline whose loss could matter.
      useDefaults(0);
      for (int index = 0; bits > 0 && index < interest.size; index++) {
        entries[index].op = Op.NONE;
      }
    } else if (bits > budgetBits) {
      ration(wanted, budgetBits);
    }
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
    int ranked = 0;
    int bits = 0;
    for (int index = 0; index < interest.size; index++) {
      Entry entry = interest.entries[index];
      if (entry.op != Op.NONE && entry.op != Op.SKIP) {
        entry.priority += urgency(entry);
        // The bits of positive floats sort as the floats do.
        ranking[ranked++] = (long) Float.floatToRawIntBits(entry.priority) << Integer.SIZE | index;
      }
      bits += omit(entry);
    }
    Arrays.sort(ranking, 0, ranked);
    for (int rank = ranked - 1; rank >= 0; rank--) {
      Entry entry = interest.entries[(int) ranking[rank]];
      if (bits < budgetBits || (budgetBits > 0 && rank == ranked - 1)) {
        bits -= entry.op == Op.SKIP ? NAME_BITS : 0;
        bits += include(entry);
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

  private int omit(Entry entry) {
    boolean expected = (entry.sent & rosterBit) != 0;
    entry.op = expected ? Op.SKIP : Op.NONE;
    return expected ? NAME_BITS : 0;
  }

  private int include(Entry entry) {
    if (entry.isGone()) {
      entry.op = Op.GONE;
      return NAME_BITS + Byte.SIZE;
    }
    int overhead = 0;
    if ((entry.sent & rosterBit) != 0) {
      long present = entry.sent & defaultMask;
      entry.op = Op.REGULAR;
      entry.ages = present == defaultMask ? defaultAges : Baselines.newestOf(present);
    } else {
      overhead = NAME_BITS + chooseBaselines(entry);
    }
    Encoding encoding = world.encoder.encode(entry.feed, world.snapshot, entry.ages, edition);
    entry.encoding = encoding;
    return overhead + encoding.bitCount;
  }

  private int chooseBaselines(Entry entry) {
    long own = entry.sent & candidates;
    long restAge =
        entry.settledAt == Entry.NEVER ? SampleRing.SPAN : world.snapshot - entry.settledAt;
    if (restAge < Long.numberOfTrailingZeros(own)) {
      entry.op = Op.WAKE;
      entry.ages = Ages.append(0, (int) restAge);
      return BASELINE_BITS;
    }
    entry.op = own == 0 ? Op.INTRODUCE : Op.DELTA;
    entry.ages = Baselines.newestOf(own);
    return own == 0 ? IDENTITY_BITS : BASELINE_BITS;
  }
}
