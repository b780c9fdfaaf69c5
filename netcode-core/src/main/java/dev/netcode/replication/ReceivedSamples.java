package dev.netcode.replication;

import dev.netcode.bulk.BulkHistory;
import dev.netcode.catalog.WireLayout;
import dev.netcode.history.SampleRing;
import dev.netcode.interpolation.Samples;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows that a client has received of one entity, as the sampler reads them. */
public final class ReceivedSamples implements Samples {
  private final WireLayout<?> wireLayout;
  private final SampleRing ring;
  private final @Nullable BulkHistory bulk;
  private final SnapshotParts parts;
  private final int ticksPerSnapshot;
  // Several frames lie between the same two samples, so the last two are kept widened.
  private final long[] first;
  private final long[] second;
  private long firstWidened = -1;
  private long secondWidened = -1;

  public ReceivedSamples(
      WireLayout<?> wireLayout,
      SampleRing ring,
      @Nullable BulkHistory bulk,
      SnapshotParts parts,
      int ticksPerSnapshot) {
    this.bulk = bulk;
    this.wireLayout = wireLayout;
    this.ring = ring;
    this.parts = parts;
    this.ticksPerSnapshot = ticksPerSnapshot;
    first = new long[wireLayout.kind().schema().exact().size()];
    second = new long[first.length];
  }

  /** Returns a number that changes whenever a sample or a version of a bulk field is added. */
  public int version() {
    return ring.version() + (bulk == null ? 0 : bulk.revision());
  }

  @Override
  public int size() {
    return ring.size();
  }

  @Override
  public long tick(int index) {
    return ring.snapshot(index) * ticksPerSnapshot;
  }

  @Override
  public int intervalTicks() {
    return ticksPerSnapshot;
  }

  @Override
  public int floor(double tick) {
    return ring.floor((long) Math.floor(tick / ticksPerSnapshot));
  }

  @Override
  public void read(int index, long[] lanes) {
    long snapshot = ring.snapshot(index);
    if (snapshot >= Math.min(firstWidened, secondWidened)) {
      System.arraycopy(lanes(index, lanes), 0, lanes, 0, lanes.length);
    } else {
      wireLayout.layout().widen(ring.rows(), ring.offset(index), lanes);
    }
  }

  @Override
  public long[] lanes(int index, long[] scratch) {
    long snapshot = ring.snapshot(index);
    if (snapshot == firstWidened || snapshot == secondWidened) {
      return snapshot == firstWidened ? first : second;
    }
    // The older of the two is replaced, unless the caller may still be reading it.
    long before = index == 0 ? Long.MIN_VALUE : ring.snapshot(index - 1);
    boolean useFirst =
        before != firstWidened && (before == secondWidened || firstWidened <= secondWidened);
    long[] lanes = useFirst ? first : second;
    wireLayout.layout().widen(ring.rows(), ring.offset(index), lanes);
    firstWidened = useFirst ? snapshot : firstWidened;
    secondWidened = useFirst ? secondWidened : snapshot;
    return lanes;
  }

  @Override
  public void readBulk(int index, Object[] out) {
    Objects.requireNonNull(bulk).read(ring.snapshot(index), out);
  }

  @Override
  public int teleports(int index) {
    return wireLayout.teleports(ring.rows(), ring.offset(index));
  }

  @Override
  public boolean isHalted(int index) {
    return ring.isHalted(index);
  }

  @Override
  public long knownFromTick(int index) {
    long earliest = ring.snapshot(index - 1);
    return ticksPerSnapshot
        * (ring.isImplied(index) ? earliest : parts.lastWhole(earliest, ring.snapshot(index) - 1));
  }
}
