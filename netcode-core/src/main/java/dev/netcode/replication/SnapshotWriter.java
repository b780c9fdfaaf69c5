package dev.netcode.replication;

import dev.netcode.bits.BitWriter;
import dev.netcode.bulk.BulkSender;
import dev.netcode.compression.BaselineAges;
import java.util.Arrays;

/**
 * Chooses which entities one client is sent in a snapshot, and against which baselines, and writes
 * them into as many datagrams as it takes. Each datagram covers a range of handles.
 *
 * <p>A server's clients take turns with one writer, so its plan stays in the processor's cache.
 */
final class SnapshotWriter {
  static final int CODEBOOK_SET_BITS = 3;

  // An upper bound on the end mark and the handle that it may carry.
  private static final int END_BITS = EntityOp.BITS + 1 + 2 * Long.SIZE;

  // Estimates for the budget. Writing counts exactly.
  private static final int NAME_BITS = 6;
  private static final int BASELINE_BITS = 16;
  private static final int IDENTITY_BITS = 32;

  private static final int UNUSUAL = -1;
  private static final long PREVIOUS_SNAPSHOT = 1L << 1;

  private final Replicator replicator;
  private final BitWriter prefix = new BitWriter();

  // The plan, by each entity's index in the table. A short row is copied, because storing a
  // reference costs a memory fence under the default collector.
  private byte[] ops = new byte[0];
  private int[] ages = new int[0];
  private int[] rowBits = new int[0];
  private long[] shortRows = new long[0];
  private byte[][] longRows = new byte[0][];
  private long[] ranking = new long[0];

  private long usableBaselines;
  private int defaultAges;
  private long defaultMask;
  private long newestBaselineBit;
  // Neighbouring entities are encoded for the same clients, so they tend to use the same slots.
  private int likelySlot;
  // Whether every entity that the client predicts is up to date once this snapshot arrives.
  private boolean complete;

  private int next;
  private long firstHandle;
  private long baselinesUsed;

  SnapshotWriter(Replicator replicator) {
    this.replicator = replicator;
  }

  /** Plans a snapshot, whose parts must all be written before the next client's is planned. */
  void plan(
      ReplicaTable table,
      Viewpoint viewpoint,
      long usable,
      int chosenAges,
      CodebookSet codebooks,
      int budgetBits) {
    reserve(table.size());
    usableBaselines = usable;
    useDefaults(budgetBits > 0 ? chosenAges : 0);
    complete = !table.bulk.delaysPrediction();
    int wanted = 0;
    int bits = 0;
    long usualKey = EncodedRows.key(codebooks, defaultAges);
    for (int index = 0; index < table.size(); index++) {
      int usualBits = bits < budgetBits ? includeIfUsual(table, index, usualKey) : UNUSUAL;
      if (usualBits != UNUSUAL) {
        wanted++;
        bits += usualBits;
        continue;
      }
      if (!table.needsUpdate(index)) {
        bits += omit(table, index);
        continue;
      }
      wanted++;
      if (bits < budgetBits) {
        bits += include(table, index, codebooks);
      } else {
        set(index, EntityOp.INTRODUCE); // Any op that marks it as wanted: ration() decides.
        bits = Integer.MAX_VALUE / 2;
      }
    }
    table.setRationed(wanted > 0 && bits > budgetBits);
    if (wanted == 0) {
      // With no baseline the client expects no entities, so none has to be skipped and no loss can
      // matter.
      useDefaults(0);
      for (int index = 0; bits > 0 && index < table.size(); index++) {
        set(index, EntityOp.NONE);
      }
    } else if (table.isRationed()) {
      ration(table, viewpoint, codebooks, budgetBits);
    }
    next = 0;
    firstHandle = 0;
    baselinesUsed = Baselines.maskOf(defaultAges);
  }

  /** Writes as many entities as fit within a size, and says whether that was all. */
  boolean writePart(ReplicaTable table, BitWriter out, int codebooks, int maxBits) {
    out.write(codebooks, CODEBOOK_SET_BITS);
    out.writeFlag(complete);
    if (replicator.hasInteractions) {
      out.writeFlag(table.isRationed());
    }
    Baselines.write(defaultAges, out);
    out.writeUnsigned(firstHandle);
    int roomBits = maxBits - out.bitCount() - END_BITS;
    long cursor = firstHandle;
    // An op is written before the regular rows that precede its entity, so that the reader knows
    // where those rows end.
    int regularFrom = next;
    for (; next < table.size(); next++) {
      roomBits -= rowBits[next];
      if (!is(next, EntityOp.REGULAR) && !is(next, EntityOp.NONE)) {
        ReplicaTable.Replica replica = table.replica(next);
        EntityOp op = EntityOp.of(ops[next]);
        writePrefix(replica, op);
        roomBits -=
            EntityOp.BITS + BitWriter.unsignedBits(replica.handle - cursor) + prefix.bitCount();
        if (roomBits >= 0) {
          out.write(op.code(), EntityOp.BITS);
          out.writeUnsigned(replica.handle - cursor);
          writeRegular(table, out, regularFrom, next);
          writeNamed(table, out, op);
          cursor = replica.handle + 1;
          regularFrom = next + 1;
        }
      }
      if (roomBits < 0) {
        break;
      }
    }
    boolean last = next == table.size();
    out.write(EntityOp.END.code(), EntityOp.BITS);
    out.writeFlag(last);
    if (!last) {
      firstHandle = table.replica(next).handle;
      out.writeUnsigned(firstHandle - cursor);
    }
    writeRegular(table, out, regularFrom, next);
    return last;
  }

  /** Returns the handle with which the next part starts. */
  long nextPartHandle() {
    return firstHandle;
  }

  /** Returns the snapshots that the parts so far build on, as a mask. */
  long baselinesUsed() {
    return baselinesUsed;
  }

  private void reserve(int entities) {
    if (ops.length < entities) {
      ops = new byte[2 * entities];
      ages = new int[ops.length];
      rowBits = new int[ops.length];
      shortRows = new long[ops.length];
      longRows = new byte[ops.length][];
      ranking = new long[ops.length];
    }
  }

  private void useDefaults(int newAges) {
    defaultAges = newAges;
    defaultMask = Baselines.maskOf(newAges);
    newestBaselineBit = Long.lowestOneBit(defaultMask);
  }

  /**
   * Plans the commonest case, which is worth a path of its own: the entity is moving, the client
   * has it in all the default baselines, and another client has been sent the same row. Returns the
   * bits of the row, or {@link #UNUSUAL}.
   */
  private int includeIfUsual(ReplicaTable table, int index, long key) {
    SnapshotHistory history = table.history(index);
    long needed = defaultMask | PREVIOUS_SNAPSHOT;
    if (history == null
        || history.changedAt != replicator.snapshot
        || history.bulk != null
        || defaultMask == 0
        || (table.sent(index) & needed) != needed) {
      return UNUSUAL;
    }
    int slot = history.encodings.find(replicator.snapshot, key, likelySlot);
    if (slot == EncodedRows.ABSENT) {
      return UNUSUAL;
    }
    likelySlot = slot;
    return set(index, EntityOp.REGULAR, history.encodings, slot);
  }

  /**
   * Says whether an entity has rested since it was last sent. The client must be told so even if an
   * old baseline still lists the entity, or it would extrapolate across the pause.
   */
  private static boolean isWaking(ReplicaTable table, int index) {
    int unsentAge = Long.numberOfTrailingZeros(table.sent(index));
    return unsentAge > 1 && table.restAge(index) < unsentAge;
  }

  /**
   * Fills the budget with the entities of highest accumulated priority, so that none waits for
   * ever.
   */
  private void ration(
      ReplicaTable table, Viewpoint viewpoint, CodebookSet codebooks, int budgetBits) {
    int ranked = 0;
    int bits = 0;
    for (int index = 0; index < table.size(); index++) {
      boolean wanted = !is(index, EntityOp.NONE) && !is(index, EntityOp.SKIP);
      if (wanted
          && replicator.predictsByDistance
          && table.replica(index).history.wireLayout.isNearby()) {
        // These must arrive together. PredictionSet has made sure that there are few enough.
        bits += include(table, index, codebooks);
        continue;
      }
      int forecastBits = wanted ? includeIfOnCourse(table, index, codebooks) : UNUSUAL;
      if (forecastBits != UNUSUAL && forecastBits <= NAME_BITS) {
        table.markScheduled(index, true);
        bits += forecastBits;
        continue;
      }
      if (wanted) {
        float priority =
            table.raisePriority(index, replicator.priority.of(table, index, viewpoint));
        // The bits of positive floats sort as the floats do.
        ranking[ranked++] = (long) Float.floatToRawIntBits(priority) << Integer.SIZE | index;
      }
      bits += omit(table, index);
    }
    Arrays.sort(ranking, 0, ranked);
    for (int rank = ranked - 1; rank >= 0; rank--) {
      int index = (int) ranking[rank];
      // A few bytes of messages go whatever the budget, so what they name must go too.
      boolean granted =
          bits < budgetBits || (rank == ranked - 1 && (budgetBits > 0 || table.isAwaited(index)));
      table.markScheduled(index, granted);
      if (granted) {
        bits -= is(index, EntityOp.SKIP) ? NAME_BITS : 0;
        bits += include(table, index, codebooks);
      } else {
        complete &= !table.replica(index).history.wireLayout.isPredicted();
      }
    }
  }

  /**
   * Plans to send an entity that the client expects and that has a trajectory, and returns its
   * bits, or else {@link #UNUSUAL}. Such a row often takes fewer bits than to skip it, and sending
   * it keeps the next one cheap. Otherwise a view that has had to take turns once could never
   * afford to stop.
   */
  private int includeIfOnCourse(ReplicaTable table, int index, CodebookSet codebooks) {
    SnapshotHistory history = table.history(index);
    if (history == null
        || history.trajectory(replicator.snapshot) == null
        || (table.sent(index) & newestBaselineBit) == 0) {
      return UNUSUAL;
    }
    return include(table, index, codebooks);
  }

  /** Plans to leave an entity out, and returns about how many bits that takes. */
  private int omit(ReplicaTable table, int index) {
    boolean expected = (table.sent(index) & newestBaselineBit) != 0;
    set(index, expected ? EntityOp.SKIP : EntityOp.NONE);
    return expected ? NAME_BITS : 0;
  }

  /** Plans to send an entity, and returns about how many bits that takes. */
  private int include(ReplicaTable table, int index, CodebookSet codebooks) {
    SnapshotHistory history = table.history(index);
    if (history == null) {
      set(index, EntityOp.GONE);
      return NAME_BITS + Byte.SIZE;
    }
    long present = table.sent(index) & defaultMask;
    long own = table.sent(index) & usableBaselines;
    EntityOp op;
    int rowAges;
    if ((present & newestBaselineBit) != 0
        && !isWaking(table, index)
        && !table.owesBulk(index, history)) {
      op = EntityOp.REGULAR;
      rowAges = present == defaultMask ? defaultAges : Baselines.newestOf(present);
    } else if (table.restAge(index) < Long.numberOfTrailingZeros(own)) {
      op = EntityOp.WAKE;
      rowAges = BaselineAges.append(0, (int) table.restAge(index));
    } else {
      op = own == 0 ? EntityOp.INTRODUCE : EntityOp.DELTA;
      rowAges = Baselines.newestOf(own);
    }
    int nameBits =
        op == EntityOp.REGULAR
            ? 0
            : NAME_BITS + (op == EntityOp.INTRODUCE ? IDENTITY_BITS : BASELINE_BITS);
    ages[index] = rowAges;
    int bits =
        set(
            index,
            op,
            history.encodings,
            replicator.encoder.encode(history, replicator.snapshot, rowAges, codebooks));
    BulkSender bulk = op == EntityOp.REGULAR ? null : table.replica(index).bulk;
    if (bulk != null) {
      bits += bulk.plan(bits);
      complete &= !history.wireLayout.isPredicted() || !bulk.plansToLeaveIncomplete();
    }
    return nameBits + bits;
  }

  private void set(int index, EntityOp op) {
    ops[index] = (byte) op.code();
    rowBits[index] = 0;
  }

  /** Plans an op with its row, and returns the bits of the row. */
  private int set(int index, EntityOp op, EncodedRows rows, int slot) {
    int bits = rows.bitCount(slot);
    ops[index] = (byte) op.code();
    rowBits[index] = bits;
    if (bits <= Long.SIZE) {
      shortRows[index] = rows.word(slot);
    } else {
      longRows[index] = rows.bytes(slot);
    }
    return bits;
  }

  private boolean is(int index, EntityOp op) {
    return ops[index] == op.code();
  }

  private void writePrefix(ReplicaTable.Replica replica, EntityOp op) {
    prefix.clear();
    if (op == EntityOp.GONE) {
      prefix.writeFlag(replica.wasRemoved());
      prefix.writeUnsigned(replicator.tick() - replica.goneTick());
    } else if (op != EntityOp.SKIP) {
      prefix.writeFlag(replica.history.isHalted(replicator.snapshot));
      if (op == EntityOp.INTRODUCE) {
        prefix.writeUnsigned(replica.entity().id().value());
        prefix.writeUnsigned(replica.history.wireLayout.index());
        if (replica.history.wireLayout.isPredicted()) {
          replica.entity().identity().write(prefix, replicator.tick());
        }
      } else {
        Baselines.write(ages[next], prefix);
      }
      if (replica.bulk != null) {
        replica.bulk.write(prefix, replicator.snapshot);
      }
    }
  }

  private void writeNamed(ReplicaTable table, BitWriter out, EntityOp op) {
    out.writeBits(prefix.bytes(), 0, prefix.bitCount());
    if (op == EntityOp.GONE) {
      table.markDespawnSent(next);
    } else if (op != EntityOp.SKIP) {
      baselinesUsed |= op == EntityOp.DELTA ? Baselines.maskOf(ages[next]) : 0;
      table.markSentByName(
          next,
          table.replica(next).history.isHalted(replicator.snapshot),
          op == EntityOp.WAKE
              ? replicator.snapshot - BaselineAges.get(ages[next], 0)
              : SnapshotDeliveryLog.NEVER);
      BulkSender bulk = table.replica(next).bulk;
      if (bulk != null) {
        bulk.sent(replicator.snapshot);
      }
      writeRow(out, next);
      replicator.encoder.updatesSent++;
    }
  }

  private void writeRegular(ReplicaTable table, BitWriter out, int from, int to) {
    // Several rows fit a word, and joining them here is quicker than writing each.
    long joined = 0;
    int joinedBits = 0;
    int rows = 0;
    for (int index = from; index < to; index++) {
      if (is(index, EntityOp.REGULAR)) {
        table.markSent(index);
        rows++;
        int bits = rowBits[index];
        if (joinedBits + bits > Long.SIZE) {
          out.write(joined, joinedBits);
          joined = 0;
          joinedBits = 0;
        }
        if (bits > Long.SIZE) {
          writeRow(out, index);
        } else {
          joined = joined << bits | shortRows[index];
          joinedBits += bits;
        }
      }
    }
    out.write(joined, joinedBits);
    replicator.encoder.updatesSent += rows;
  }

  private void writeRow(BitWriter out, int index) {
    if (rowBits[index] <= Long.SIZE) {
      out.write(shortRows[index], rowBits[index]);
    } else {
      out.writeBits(longRows[index], 0, rowBits[index]);
    }
  }
}
