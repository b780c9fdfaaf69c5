package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Form;
import dev.netcode.compression.Ages;
import dev.netcode.history.IdTable;
import dev.netcode.history.SampleRing;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.Identity;
import dev.netcode.simulation.Lineage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The client's end of entities: it decodes what {@link SnapshotWriter} wrote into tracks. */
public final class EntityReader {
  // A datagram that is later than this is of no use, and its baselines may be forgotten.
  private static final int MAX_LATENESS_SNAPSHOTS = 16;
  // A request for repair is repeated until this many newer snapshots have come.
  private static final int REPAIR_SNAPSHOTS = 4;
  private static final Lineage UNTOLD = new Lineage(0, 0, 0);

  private final int ticksPerSnapshot;
  private final List<Form<?>> forms;
  private final TrackTable tracks;
  private final SnapshotParts parts;
  private final @Nullable FormCoder[] coders;
  private final double @Nullable [][] bitsByLane;
  private final @Nullable Edition[] editions = new Edition[1 << SnapshotWriter.EDITION_BITS];
  private final int[] baselines = new int[Ages.DEPTH];
  private final long[] row;
  private Edition newestEdition;
  private long newestSnapshot = -1;
  private long undecodable = Long.MIN_VALUE;
  // The datagram being read.
  private Edition edition;
  private long snapshot;
  private int defaultAges;

  public EntityReader(
      Catalog<?> catalog, TrackTable tracks, SnapshotParts parts, boolean measuring) {
    this.parts = parts;
    this.tracks = tracks;
    ticksPerSnapshot = catalog.ticksPerSnapshot();
    forms = Form.allOf(catalog);
    coders = new FormCoder[forms.size()];
    bitsByLane =
        measuring
            ? forms.stream().map(form -> new double[form.width()]).toArray(double[][]::new)
            : null;
    row = new long[forms.stream().mapToInt(Form::width).max().orElse(0)];
    newestEdition = new Edition(forms.size());
    edition = newestEdition;
    editions[0] = edition;
  }

  public void readCodebooks(BitReader in) {
    newestEdition = newestEdition.revised(forms, in);
    editions[newestEdition.number % editions.length] = newestEdition;
  }

  public void writeRepairRequest(BitWriter out) {
    boolean broken = undecodable > newestSnapshot - REPAIR_SNAPSHOTS;
    out.writeFlag(broken);
    if (broken) {
      out.write(undecodable, DeliveryLog.REPAIR_BITS);
    }
  }

  /** Returns the bits spent on each field so far, by names such as {@code Runner.position.x}. */
  public Map<String, Double> bitsByField() {
    Map<String, Double> totals = new LinkedHashMap<>();
    for (int index = 0; bitsByLane != null && index < forms.size(); index++) {
      Form<?> form = forms.get(index);
      for (int lane = 0; lane < form.width(); lane++) {
        if (bitsByLane[index][lane] > 0) {
          String name = form.kind().name() + "." + form.lanes().get(lane).path();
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
      tracks.forgetBefore(newestSnapshot - SampleRing.SPAN - MAX_LATENESS_SNAPSHOTS);
    } else {
      undecodable = Math.max(undecodable, number);
    }
    return decoded;
  }

  private boolean readPart(BitReader in, int part) {
    Edition named = editions[(int) in.read(SnapshotWriter.EDITION_BITS)];
    boolean complete = in.readFlag();
    defaultAges = Baselines.read(in);
    for (int index = 0; index < Ages.count(defaultAges); index++) {
      long baseline = snapshot - Ages.get(defaultAges, index);
      // The snapshots that overtook this one may have pushed its baseline out of the tracks.
      if (baseline <= newestSnapshot - SampleRing.SPAN || !parts.isWhole(baseline)) {
        return false;
      }
    }
    if (named == null) {
      return false;
    }
    edition = named;
    long cursor = Body.readId(in);
    while (true) {
      Op op = Op.of(in.read(Op.BITS));
      boolean last = op == Op.END && in.readFlag();
      long handle = last ? Long.MAX_VALUE : cursor + in.readUnsigned();
      if (!op.isNamed() || handle < cursor || (handle == Long.MAX_VALUE && !last)) {
        throw new MalformedException("an entity is misnamed");
      }
      readRegular(in, cursor, handle);
      if (op == Op.END) {
        parts.decoded(snapshot, part, last, complete);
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
    IdTable<Track<?>> table = tracks.byHandle;
    long roster = snapshot - Ages.get(defaultAges, 0);
    for (int rank = table.rankOf(fromHandle); rank < table.size(); rank++) {
      Track<?> track = table.at(rank);
      if (track.handle >= toHandle) {
        return;
      }
      if (track.samples().offsetSentIn(roster) >= 0) {
        readRow(in, track, findBaselines(track.samples(), defaultAges), false);
      }
    }
  }

  private boolean readNamed(BitReader in, Op op, long handle) {
    if (op == Op.GONE) {
      boolean removed = in.readFlag();
      long goneTick = snapshot * ticksPerSnapshot - in.readUnsigned(Integer.MAX_VALUE);
      tracks.farewell(handle, goneTick, removed, snapshot);
    } else if (op == Op.INTRODUCE) {
      readIntroduction(in, handle, in.readFlag());
    } else if (op != Op.SKIP) {
      boolean halted = in.readFlag();
      int ages = Baselines.read(in);
      Track<?> track = tracks.byHandle.get(handle);
      if (track == null
          || !(op == Op.WAKE
              ? findRest(track, ages)
              : findBaselines(track.samples(), ages) == ages)) {
        return false;
      }
      readRow(in, track, ages, halted);
    }
    return true;
  }

  private void readIntroduction(BitReader in, long handle, boolean halted) {
    long id = Body.readId(in);
    long formIndex = in.readUnsigned();
    Track<?> known = tracks.byHandle.get(handle);
    if (formIndex >= forms.size() || (known != null && known.form().index() != formIndex)) {
      throw new MalformedException("no such kind");
    }
    Form<?> form = forms.get((int) formIndex);
    Identity identity =
        form.isPredicted()
            ? Identity.read(in, id, snapshot * ticksPerSnapshot)
            : Identity.ofRoot(id, UNTOLD);
    Track<?> track = known == null ? new Track<>(handle, identity, form) : known;
    readRow(in, track, 0, halted);
    if (known == null) {
      tracks.add(track);
    }
  }

  /** Looks up those of the baselines that the track has, and returns their ages. */
  private int findBaselines(SampleRing samples, int ages) {
    int found = 0;
    for (int index = 0; index < Ages.count(ages); index++) {
      int offset = samples.offsetSentIn(snapshot - Ages.get(ages, index));
      if (offset >= 0) {
        baselines[Ages.count(found)] = offset;
        found = Ages.append(found, Ages.get(ages, index));
      }
    }
    return found;
  }

  /** Looks up the state in which a track lay at rest, and notes that it did so until then. */
  private boolean findRest(Track<?> track, int ages) {
    SampleRing samples = track.samples();
    long restedUntil = Ages.count(ages) == 1 ? snapshot - Ages.get(ages, 0) : -1;
    if (!samples.imply(restedUntil)) {
      return false;
    }
    baselines[0] = samples.offset(samples.floor(restedUntil));
    return true;
  }

  private void readRow(BitReader in, Track<?> track, int ages, boolean halted) {
    int form = track.form().index();
    FormCoder coder = coders[form];
    if (coder == null) {
      coder = new FormCoder(track.form());
      coders[form] = coder;
    }
    double[] costs = bitsByLane == null ? null : bitsByLane[form];
    coder.rows.decode(edition.book(coder), track.samples().rows(), baselines, ages, in, row, costs);
    tracks.store(track, snapshot, row, halted);
  }
}
