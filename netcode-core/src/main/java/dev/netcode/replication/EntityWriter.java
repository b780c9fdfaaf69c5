package dev.netcode.replication;

import dev.netcode.bits.BitWriter;

/** Writes a plan into as many datagrams as it takes. Each covers a range of handles. */
final class EntityWriter {
  static final int EDITION_BITS = 3;
  // An upper bound on the end mark and the handle that it may carry.
  private static final int END_BITS = Op.BITS + 1 + 2 * Long.SIZE;

  private final Replicator world;
  private final Interest interest;
  private final Planner planner;
  private final Plan plan;
  private final BitWriter prefix = new BitWriter();
  private int next;
  private long firstHandle;
  long baselinesUsed;

  EntityWriter(Replicator world, Interest interest, Planner planner) {
    this.world = world;
    this.interest = interest;
    this.planner = planner;
    plan = world.plan;
  }

  void begin() {
    next = 0;
    firstHandle = 0;
    baselinesUsed = Baselines.maskOf(planner.defaultAges);
  }

  /** Writes as many entries as fit within a size, and says whether that was all. */
  boolean writePart(BitWriter out, int edition, int maxBits) {
    out.write(edition, EDITION_BITS);
    out.writeFlag(planner.complete);
    Baselines.write(planner.defaultAges, out);
    out.writeUnsigned(firstHandle);
    Entry[] entries = interest.entries;
    int roomBits = maxBits - out.bitCount() - END_BITS;
    long cursor = firstHandle;
    // A name comes before the regular rows that lead up to it, so the reader knows where they end.
    int regularFrom = next;
    for (; next < interest.size; next++) {
      roomBits -= plan.rowBits(next);
      if (!plan.is(next, Op.REGULAR) && !plan.is(next, Op.NONE)) {
        Entry entry = entries[next];
        Op op = plan.op(next);
        writePrefix(entry, op);
        roomBits -= Op.BITS + BitWriter.unsignedBits(entry.handle - cursor) + prefix.bitCount();
        if (roomBits >= 0) {
          out.write(op.code(), Op.BITS);
          out.writeUnsigned(entry.handle - cursor);
          writeRegular(out, regularFrom, next);
          writeNamed(out, entry, op);
          cursor = entry.handle + 1;
          regularFrom = next + 1;
        }
      }
      if (roomBits < 0) {
        break;
      }
    }
    boolean last = next == interest.size;
    out.write(Op.END.code(), Op.BITS);
    out.writeFlag(last);
    if (!last) {
      firstHandle = entries[next].handle;
      out.writeUnsigned(firstHandle - cursor);
    }
    writeRegular(out, regularFrom, next);
    return last;
  }

  private void writePrefix(Entry entry, Op op) {
    prefix.clear();
    if (op == Op.GONE) {
      prefix.writeFlag(entry.removed);
      prefix.writeUnsigned(world.tick() - entry.goneTick);
    } else if (op == Op.INTRODUCE) {
      long id = entry.entity.id().value();
      prefix.writeUnsigned(id);
      prefix.writeUnsigned(entry.feed.form.index());
      if (entry.feed.form.isPredicted()) {
        entry.entity.lineage().write(prefix, id, world.tick());
      }
    } else if (op != Op.SKIP) {
      Baselines.write(plan.ages(next), prefix);
    }
  }

  private void writeNamed(BitWriter out, Entry entry, Op op) {
    out.writeBits(prefix.bytes(), 0, prefix.bitCount());
    if (op == Op.GONE) {
      entry.saidFarewell(world.snapshot);
    } else if (op != Op.SKIP) {
      baselinesUsed |= op == Op.DELTA ? Baselines.maskOf(plan.ages(next)) : 0;
      if (entry.firstSentAt == Entry.NEVER) {
        entry.firstSentAt = world.snapshot;
      }
      writeRow(out, next);
    }
  }

  private void writeRegular(BitWriter out, int from, int to) {
    for (int index = from; index < to; index++) {
      if (plan.is(index, Op.REGULAR)) {
        writeRow(out, index);
      }
    }
  }

  private void writeRow(BitWriter out, int index) {
    plan.writeRow(index, out);
    interest.sent[index] |= 1;
    world.encoder.updatesSent++;
  }
}
