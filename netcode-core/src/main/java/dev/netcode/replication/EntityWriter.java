package dev.netcode.replication;

import dev.netcode.bits.BitWriter;
import java.util.Objects;

/** Writes a plan into as many datagrams as it takes. Each covers a range of handles. */
final class EntityWriter {
  static final int EDITION_BITS = 3;
  // An upper bound on the end mark and the handle that it may carry.
  private static final int END_BITS = Op.BITS + 1 + 2 * Long.SIZE;

  private final Replicator world;
  private final Interest interest;
  private final Planner planner;
  private final BitWriter prefix = new BitWriter();
  private int next;
  private long firstHandle;
  long baselinesUsed;

  EntityWriter(Replicator world, Interest interest, Planner planner) {
    this.world = world;
    this.interest = interest;
    this.planner = planner;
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
      Entry entry = entries[next];
      if (entry.op == Op.REGULAR) {
        roomBits -= encoding(entry).bitCount;
      } else if (entry.op != Op.NONE) {
        writePrefix(entry);
        int rowBits = entry.op == Op.SKIP || entry.op == Op.GONE ? 0 : encoding(entry).bitCount;
        roomBits -=
            Op.BITS + BitWriter.unsignedBits(entry.handle - cursor) + prefix.bitCount() + rowBits;
        if (roomBits >= 0) {
          out.write(entry.op.code(), Op.BITS);
          out.writeUnsigned(entry.handle - cursor);
          writeRegular(out, regularFrom, next);
          writeNamed(out, entry);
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

  private void writePrefix(Entry entry) {
    prefix.clear();
    if (entry.op == Op.GONE) {
      prefix.writeFlag(entry.removed);
      prefix.writeUnsigned(world.tick() - entry.goneTick);
    } else if (entry.op == Op.INTRODUCE) {
      long id = entry.entity.id().value();
      prefix.writeUnsigned(id);
      prefix.writeUnsigned(entry.feed.form.index());
      if (entry.feed.form.isPredicted()) {
        entry.entity.lineage().write(prefix, id, world.tick());
      }
    } else if (entry.op != Op.SKIP) {
      Baselines.write(entry.ages, prefix);
    }
  }

  private void writeNamed(BitWriter out, Entry entry) {
    out.writeBits(prefix.bytes(), 0, prefix.bitCount());
    if (entry.op == Op.GONE) {
      entry.priority = 0;
      if (entry.farewellSince == Entry.NEVER) {
        entry.farewellSince = world.snapshot;
      }
    } else if (entry.op != Op.SKIP) {
      baselinesUsed |= entry.op == Op.DELTA ? Baselines.maskOf(entry.ages) : 0;
      if (entry.firstSentAt == Entry.NEVER) {
        entry.firstSentAt = world.snapshot;
      }
      writeRow(out, entry);
    }
  }

  private void writeRegular(BitWriter out, int from, int to) {
    Entry[] entries = interest.entries;
    for (int index = from; index < to; index++) {
      if (entries[index].op == Op.REGULAR) {
        writeRow(out, entries[index]);
      }
    }
  }

  private void writeRow(BitWriter out, Entry entry) {
    encoding(entry).writeTo(out);
    entry.sent |= 1;
    entry.priority = 0;
    world.encoder.updatesSent++;
  }

  private static Encoding encoding(Entry entry) {
    return Objects.requireNonNull(entry.encoding);
  }
}
