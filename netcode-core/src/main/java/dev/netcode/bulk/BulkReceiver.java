package dev.netcode.bulk;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.schema.BulkCodec;
import dev.netcode.schema.BulkValue;
import dev.netcode.schema.Layout;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link BulkSender} wrote into a client's {@link BulkHistory}. */
public final class BulkReceiver {
  private final BulkHistory history;
  private final LongConsumer memory;
  private final BulkCosts costs;

  // By field: the newest version that a change has built on. The server never goes back from it,
  // but a datagram that was overtaken may.
  private final long[] bases;

  // By field: whether the last row that was read came before its version of the field.
  private final boolean[] lagging;

  // By field: null until a row comes before its version of the field.
  private final @Nullable AwaitedVersions[] awaited;
  private long awaitedWeight;
  private long weight;

  /** The consumer is told each change in the longs that this holds. */
  public BulkReceiver(Layout<?> layout, LongConsumer memory, BulkCosts costs) {
    this.costs = costs;
    this.memory = memory;
    history = new BulkHistory(layout);
    bases = new long[history.size()];
    lagging = new boolean[history.size()];
    awaited = new AwaitedVersions[history.size()];
  }

  public BulkHistory history() {
    return history;
  }

  public boolean isFor(Layout<?> layout) {
    return history.layout == layout;
  }

  /** Gives its memory back. */
  public void discard() {
    memory.accept(-weight - awaitedWeight);
  }

  /**
   * Reads what came with a row.
   *
   * @throws OvertakenChangeException if the datagram is too late to be read
   */
  public void readInline(BitReader in, long snapshot) {
    for (int field = 0; field < history.size(); field++) {
      lagging[field] = false;
      if (history.isSent(field) && in.readFlag()) {
        long version = snapshot - in.readUnsigned();
        if (in.readFlag()) {
          readChange(in, field, version, false);
        }
        lagging[field] = held(field, version) == null;
        if (lagging[field]) {
          awaitedOf(field).add(version);
        }
      }
    }
  }

  /** Says whether the row of a snapshot goes with a version of a field that has yet to arrive. */
  public boolean awaits(int field, long snapshot) {
    AwaitedVersions versions = awaited[field];
    return versions != null && versions.floor(snapshot) > latestVersion(field, snapshot);
  }

  private AwaitedVersions awaitedOf(int field) {
    AwaitedVersions versions = awaited[field];
    if (versions == null) {
      versions = new AwaitedVersions();
      awaited[field] = versions;
      awaitedWeight += AwaitedVersions.CAPACITY;
      memory.accept(AwaitedVersions.CAPACITY);
    }
    return versions;
  }

  /**
   * Returns a field as of the row that was last read, or null if that version is still being
   * streamed.
   */
  public @Nullable BulkValue current(int field, long snapshot) {
    return lagging[field] ? null : latest(field, snapshot);
  }

  /** Returns the newest value of a field that is held for a snapshot, or null. */
  public @Nullable BulkValue latest(int field, long snapshot) {
    BulkVersion version = history.at(field, snapshot);
    return version == null ? null : version.value;
  }

  /** Returns the snapshot in which the {@link #latest} value began, or -1. */
  public long latestVersion(int field, long snapshot) {
    BulkVersion version = history.at(field, snapshot);
    return version == null ? -1 : version.snapshot;
  }

  /** Reads the rest of a streamed change, after its address and its layout. */
  public void readStreamed(BitReader in) {
    long field = in.readUnsigned();
    if (field >= history.size() || !history.isSent((int) field)) {
      throw new MalformedException("no such bulk field");
    }
    readChange(in, (int) field, in.readUnsigned(), true);
  }

  private void readChange(BitReader in, int field, long version, boolean streamed) {
    int bitsBefore = in.remainingBits();
    long gap = in.readUnsigned();
    BulkCodec codec = history.codec(field);
    BulkValue base = gap == 0 ? codec.empty() : held(field, version - gap);
    if (base == null && !streamed && version - gap < bases[field]) {
      throw new OvertakenChangeException();
    }
    if (version < 0 || base == null) {
      throw new MalformedException("a bulk field builds on a version that is not held");
    }
    BulkValue value = codec.readChange(base, in);
    costs.add(codec.name(), bitsBefore - in.remainingBits(), streamed);
    if (held(field, version) == null) {
      bases[field] = gap == 0 ? bases[field] : Math.max(bases[field], version - gap);
      history.add(field, new BulkVersion(version, 0, value), bases[field]);
      long before = weight;
      weight = history.weight();
      memory.accept(weight - before);
    }
  }

  private @Nullable BulkValue held(int field, long snapshot) {
    BulkVersion version = history.at(field, snapshot);
    return version != null && version.snapshot == snapshot ? version.value : null;
  }
}
