package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.bulk.BulkCosts;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.WireLayout;
import dev.netcode.compression.BaselineAges;
import dev.netcode.compression.Trajectory;
import dev.netcode.history.IdTable;
import dev.netcode.history.SampleRing;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.EntityIdentity;
import dev.netcode.simulation.SpawnOrigin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes what {@link SnapshotWriter} wrote into a client's {@link ReceivedEntityTable}. */
public final class SnapshotReader {
  // A datagram that is later than this is of no use, and its baselines may be forgotten.
  private static final int MAX_LATENESS_SNAPSHOTS = 16;
  // A request for repair is repeated until this many newer snapshots have come.
  private static final int REPAIR_SNAPSHOTS = 4;
  private static final SpawnOrigin UNKNOWN_ORIGIN = new SpawnOrigin(0, 0, 0);

  private final int ticksPerSnapshot;
  private final boolean hasInteractions;
  private final List<WireLayout<?>> wireLayouts;
  private final ReceivedEntityTable remotes;
  private final SnapshotParts parts;
  private final @Nullable LayoutCoder[] coders;
  private final double @Nullable [][] bitsByLane;
  private final @Nullable CodebookSet[] codebookSets =
      new CodebookSet[1 << SnapshotWriter.CODEBOOK_SET_BITS];
  private final int[] baselines = new int[BaselineAges.DEPTH];
  private final long[] row;
  private CodebookSet newestCodebooks;
  private long newestSnapshot = -1;
  private long undecodable = Long.MIN_VALUE;
  // The datagram being read.
  private CodebookSet codebooks;
  private long snapshot;
  private int defaultAges;
  private long lastStoredHandle;

  public SnapshotReader(
      Catalog<?> catalog, ReceivedEntityTable remotes, SnapshotParts parts, boolean measuring) {
    this.parts = parts;
    this.remotes = remotes;
    ticksPerSnapshot = catalog.ticksPerSnapshot();
    hasInteractions = catalog.hasInteractions();
    wireLayouts = WireLayout.allOf(catalog);
    coders = new LayoutCoder[wireLayouts.size()];
    bitsByLane =
        measuring
            ? wireLayouts.stream()
                .map(wireLayout -> new double[wireLayout.width()])
                .toArray(double[][]::new)
            : null;
    row = new long[wireLayouts.stream().mapToInt(WireLayout::width).max().orElse(0)];
    newestCodebooks = new CodebookSet(wireLayouts.size());
    codebooks = newestCodebooks;
    codebookSets[0] = codebooks;
  }

  public void readCodebooks(BitReader in) {
    newestCodebooks = newestCodebooks.revised(wireLayouts, in);
    codebookSets[newestCodebooks.number % codebookSets.length] = newestCodebooks;
  }

  /**
   * Reads a streamed change to a bulk field of a replica, which may not have been introduced yet.
   */
  public void readStreamed(long handle, long wireLayoutIndex, BitReader in) {
    if (wireLayoutIndex >= wireLayouts.size()) {
      throw new MalformedException("no such kind");
    }
    remotes.requireMemory();
    remotes.bulkOf(handle, wireLayouts.get((int) wireLayoutIndex)).readStreamed(in);
    remotes.announceIfComplete(handle);
  }

  public BulkCosts bulkCosts() {
    return remotes.bulkCosts;
  }

  public void writeRepairRequest(BitWriter out) {
    boolean broken = undecodable > newestSnapshot - REPAIR_SNAPSHOTS;
    out.writeFlag(broken);
    if (broken) {
      out.write(undecodable, SnapshotDeliveryLog.REPAIR_BITS);
    }
  }

  /** Returns the bits spent on each field so far, by names such as {@code Runner.position.x}. */
  public Map<String, Double> bitsByField() {
    Map<String, Double> totals = new LinkedHashMap<>();
    for (int index = 0; bitsByLane != null && index < wireLayouts.size(); index++) {
      WireLayout<?> wireLayout = wireLayouts.get(index);
      for (int lane = 0; lane < wireLayout.width(); lane++) {
        if (bitsByLane[index][lane] > 0) {
          String name = wireLayout.kind().name() + "." + wireLayout.lanes().get(lane).path();
          totals.merge(name, bitsByLane[index][lane], Double::sum);
        }
      }
    }
    return totals;
  }

  /** Reads one datagram's entities. Returns false if it lacks a baseline for them. */
  public boolean read(BitReader in, long number, int part) {
    if (number < newestSnapshot - MAX_LATENESS_SNAPSHOTS) {
      return false;
    }
    snapshot = number;
    newestSnapshot = Math.max(newestSnapshot, number);
    boolean decoded = readPart(in, part);
    if (decoded) {
      remotes.forgetBefore(newestSnapshot - SampleRing.SPAN - MAX_LATENESS_SNAPSHOTS);
    } else {
      undecodable = Math.max(undecodable, number);
    }
    return decoded;
  }

  private boolean readPart(BitReader in, int part) {
    CodebookSet named = codebookSets[(int) in.read(SnapshotWriter.CODEBOOK_SET_BITS)];
    boolean complete = in.readFlag();
    boolean rationed = !hasInteractions || in.readFlag();
    defaultAges = Baselines.read(in);
    for (int index = 0; index < BaselineAges.count(defaultAges); index++) {
      long baseline = snapshot - BaselineAges.get(defaultAges, index);
      // Newer snapshots that arrived first may have pushed its baseline out of the sample rings.
      if (baseline <= newestSnapshot - SampleRing.SPAN || !parts.isWhole(baseline)) {
        return false;
      }
    }
    if (named == null) {
      return false;
    }
    codebooks = named;
    long firstHandle = Body.readId(in);
    lastStoredHandle = -1;
    boolean decoded = false;
    try {
      decoded = readEntities(in, firstHandle, part, complete, rationed);
      return decoded;
    } finally {
      if (!decoded) {
        retractRows(firstHandle);
      }
    }
  }

  /**
   * The server takes a datagram that is not acknowledged as lost, and rewinds without its rows. So
   * those that were read before the client had to stop must not be drawn either.
   */
  private void retractRows(long firstHandle) {
    IdTable<ReceivedEntity<?>> table = remotes.byHandle;
    for (int rank = table.rankOf(firstHandle);
        rank < table.size() && table.at(rank).handle <= lastStoredHandle;
        rank++) {
      table.at(rank).samples().retract(snapshot);
    }
  }

  private boolean readEntities(
      BitReader in, long firstHandle, int part, boolean complete, boolean rationed) {
    long cursor = firstHandle;
    while (true) {
      EntityOp op = EntityOp.of(in.read(EntityOp.BITS));
      boolean last = op == EntityOp.END && in.readFlag();
      long handle = last ? Long.MAX_VALUE : cursor + in.readUnsigned();
      if (!op.isNamed() || handle < cursor || (handle == Long.MAX_VALUE && !last)) {
        throw new MalformedException("an entity is misnamed");
      }
      readRegular(in, cursor, handle);
      if (op == EntityOp.END) {
        parts.decoded(snapshot, part, last, complete, rationed);
        return true;
      }
      if (!readNamed(in, op, handle)) {
        return false;
      }
      cursor = handle + 1;
    }
  }

  private void readRegular(BitReader in, long fromHandle, long toHandle) {
    if (defaultAges == 0 || fromHandle == toHandle) {
      return;
    }
    IdTable<ReceivedEntity<?>> table = remotes.byHandle;
    long newestBaseline = snapshot - BaselineAges.get(defaultAges, 0);
    for (int rank = table.rankOf(fromHandle); rank < table.size(); rank++) {
      ReceivedEntity<?> remote = table.at(rank);
      if (remote.handle >= toHandle) {
        return;
      }
      if (remote.samples().offsetSentIn(newestBaseline) >= 0) {
        readRow(in, remote, findBaselines(remote.samples(), defaultAges), false);
      }
    }
  }

  private boolean readNamed(BitReader in, EntityOp op, long handle) {
    if (op == EntityOp.GONE) {
      boolean removed = in.readFlag();
      long goneTick = snapshot * ticksPerSnapshot - in.readUnsigned(Integer.MAX_VALUE);
      remotes.despawn(handle, goneTick, removed, snapshot);
    } else if (op == EntityOp.INTRODUCE) {
      readIntroduction(in, handle, in.readFlag());
    } else if (op != EntityOp.SKIP) {
      boolean halted = in.readFlag();
      int ages = Baselines.read(in);
      ReceivedEntity<?> remote = remotes.byHandle.get(handle);
      if (remote == null
          || !(op == EntityOp.WAKE
              ? findRest(remote, ages)
              : findBaselines(remote.samples(), ages) == ages)) {
        return false;
      }
      readNamedRow(in, remote, ages, halted);
    }
    return true;
  }

  private void readIntroduction(BitReader in, long handle, boolean halted) {
    long id = Body.readId(in);
    long wireLayoutIndex = in.readUnsigned();
    ReceivedEntity<?> known = remotes.byHandle.get(handle);
    if (wireLayoutIndex >= wireLayouts.size()
        || (known != null && known.wireLayout().index() != wireLayoutIndex)) {
      throw new MalformedException("no such kind");
    }
    WireLayout<?> wireLayout = wireLayouts.get((int) wireLayoutIndex);
    EntityIdentity identity =
        wireLayout.isPredicted()
            ? EntityIdentity.read(in, id, snapshot * ticksPerSnapshot)
            : EntityIdentity.ofRoot(id, UNKNOWN_ORIGIN);
    ReceivedEntity<?> remote =
        known == null
            ? new ReceivedEntity<>(
                handle,
                identity,
                wireLayout,
                wireLayout.hasBulk() ? remotes.bulkOf(handle, wireLayout) : null)
            : known;
    readNamedRow(in, remote, 0, halted);
    if (known == null) {
      remotes.add(remote);
    }
  }

  /** Looks up those of the baselines that an entity has rows for, and returns their ages. */
  private int findBaselines(SampleRing samples, int ages) {
    int count = BaselineAges.count(ages);
    if (count > 0
        && samples.wasSentInAll(
            snapshot - BaselineAges.get(ages, count - 1), snapshot - BaselineAges.get(ages, 0))) {
      for (int index = 0; index < count; index++) {
        baselines[index] = samples.offsetSentIn(snapshot - BaselineAges.get(ages, index));
      }
      return ages;
    }
    int found = 0;
    for (int index = 0; index < count; index++) {
      int offset = samples.offsetSentIn(snapshot - BaselineAges.get(ages, index));
      if (offset >= 0) {
        baselines[BaselineAges.count(found)] = offset;
        found = BaselineAges.append(found, BaselineAges.get(ages, index));
      }
    }
    return found;
  }

  /** Looks up the row in which an entity rested, and notes that it rested until the given age. */
  private boolean findRest(ReceivedEntity<?> remote, int ages) {
    SampleRing samples = remote.samples();
    long restedUntil = BaselineAges.count(ages) == 1 ? snapshot - BaselineAges.get(ages, 0) : -1;
    if (!samples.imply(restedUntil)) {
      return false;
    }
    baselines[0] = samples.offset(samples.floor(restedUntil));
    return true;
  }

  private void readNamedRow(BitReader in, ReceivedEntity<?> remote, int ages, boolean halted) {
    if (remote.bulk != null) {
      remotes.requireMemory();
      remote.bulk.readInline(in, snapshot);
    }
    readRow(in, remote, ages, halted);
    if (remote.bulk != null) {
      remotes.announceIfComplete(remote.handle);
    }
  }

  private void readRow(BitReader in, ReceivedEntity<?> remote, int ages, boolean halted) {
    int wireLayout = remote.wireLayout().index();
    LayoutCoder coder = coders[wireLayout];
    if (coder == null) {
      coder = new LayoutCoder(remote.wireLayout());
      coders[wireLayout] = coder;
    }
    double[] costs = bitsByLane == null ? null : bitsByLane[wireLayout];
    SampleRing samples = remote.samples();
    Trajectory before =
        ages == 0 ? null : (Trajectory) samples.note(snapshot - BaselineAges.get(ages, 0));
    Trajectory now =
        coder.rows.decode(
            codebooks.book(coder),
            samples.rows(),
            baselines,
            ages,
            snapshot,
            before,
            in,
            row,
            costs);
    remotes.store(remote, snapshot, row, halted);
    samples.setNote(snapshot, now);
    lastStoredHandle = remote.handle;
  }
}
