package dev.netcode.schema;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The lanes of a record type, and the conversions between a record and a row. Immutable and
 * thread-safe.
 */
public final class Layout<R> {
  private final Class<R> type;
  private final List<LaneBinding> bindings;
  private final Lane[] lanes;
  private final List<Lane> laneList;
  private final int maxBits;
  private final FlatValue flat;
  private final List<BulkCodec> bulk;
  private final boolean fitsDatagram;

  Layout(Class<R> type, Node root, Flattening flattening, List<BulkField> bulkFields) {
    this.type = type;
    List<String> bulkPaths =
        List.of(bulkFields.stream().map(BulkField::name).toArray(String[]::new));
    flat =
        root instanceof RecordNode record
            ? FlatRecord.of(record, flattening, bulkPaths)
            : root.flatten(flattening);
    bulk =
        List.of(
            bulkFields.stream()
                .map(field -> new BulkCodec(field, flattening))
                .toArray(BulkCodec[]::new));
    fitsDatagram = root.exactBits() <= BulkField.MAX_ROW_BYTES * Byte.SIZE;
    bindings = flat.bindings;
    // The paths of bindings start with the dot that would follow the record's name.
    laneList =
        bindings.stream()
            .map(LaneBinding::lane)
            .map(lane -> lane.at(lane.path().substring(1)))
            .collect(toImmutableList());
    lanes = laneList.toArray(new Lane[0]);
    maxBits = laneList.stream().mapToInt(Lane::bits).sum();
  }

  /** Says whether the whole record always fits one datagram, bulk fields included. */
  public boolean fitsDatagram() {
    return fitsDatagram;
  }

  /** Returns a new list of the fields that this layout rounds, given the record's exact layout. */
  public List<RoundedField> roundedFields(Layout<?> exact) {
    Map<String, Integer> exactLanes = new HashMap<>();
    exact.laneList.forEach(lane -> exactLanes.put(lane.path(), exactLanes.size()));
    List<RoundedField> fields = new ArrayList<>();
    for (int lane = 0; lane < size(); lane++) {
      Integer exactLane = exactLanes.get(lanes[lane].path());
      if (bindings.get(lane).step() > 0 && exactLane != null) {
        fields.add(
            new RoundedField(lane, bindings.get(lane), exactLane, exact.bindings.get(exactLane)));
      }
    }
    return fields;
  }

  /** Returns the codecs of the bulk fields, which have no lanes. */
  public List<BulkCodec> bulk() {
    return bulk;
  }

  public List<Lane> lanes() {
    return laneList;
  }

  public int size() {
    return lanes.length;
  }

  /** Returns the sum of the lanes' widths. */
  public int maxBits() {
    return maxBits;
  }

  /**
   * Fills {@link #size()} lanes, without allocating. NaN and infinity become 0, and true is -1.
   *
   * @throws IllegalArgumentException naming a component that is null or too long
   */
  public void pack(R value, long[] lanes, int offset) {
    flat.pack(value, lanes, offset);
  }

  /**
   * Like {@link #pack} at offset 0, but may skip the parts that a value shares with an earlier
   * valid one. It sets the bit of each lane that it fills.
   */
  public void packChanges(R earlier, R value, long[] lanes, BitSet packed) {
    flat.packChanges(earlier, value, lanes, 0, packed);
  }

  /**
   * Returns a legal, finite record, whatever the lanes hold.
   *
   * @throws MalformedException if a constructor throws
   */
  public R unpack(long[] lanes, int offset) {
    assert bulk.isEmpty();
    return unpack(lanes, offset, FlatValue.NO_BULK);
  }

  /**
   * Like {@link #unpack(long[], int)}, given each bulk field as the game's object or a {@link
   * BulkValue}.
   */
  public R unpack(long[] lanes, int offset, Object[] bulkValues) {
    Objects.checkFromIndexSize(offset, size(), lanes.length);
    try {
      return type.cast(flat.unpack(lanes, offset, bulkValues));
    } catch (RuntimeException | Error thrown) {
      throw RecordNode.refusal(type.getSimpleName(), thrown);
    }
  }

  /**
   * Converts a row of this layout to an exact row at index 0, without making a record. The result
   * is that of unpacking and packing, if the constructors change nothing. Allocates nothing.
   */
  public void widen(long[] lanes, int offset, long[] exact) {
    flat.widen(lanes, offset, exact, 0);
  }

  /**
   * Writes a row without a baseline: a bit or two for a zero, and at most 2 over the width of a
   * lane that is not {@linkplain Lane#isWide wide}.
   */
  public void write(long[] lanes, int offset, BitWriter out) {
    for (int index = 0; index < this.lanes.length; index++) {
      LaneCode.write(this.lanes[index], lanes[offset + index], out);
    }
  }

  /** Reads what {@link #write} wrote. Every lane is within its width. */
  public void read(BitReader in, long[] lanes, int offset) {
    for (int index = 0; index < this.lanes.length; index++) {
      lanes[offset + index] = LaneCode.read(this.lanes[index], in);
    }
  }

  /** Reads the next of the lanes that {@link #write} wrote, which has the given index. */
  public long readLane(BitReader in, int index) {
    return LaneCode.read(lanes[index], in);
  }

  List<LaneBinding> bindings() {
    return bindings;
  }

  int[] lanesOf(Set<LaneBinding.Kind> kinds) {
    return IntStream.range(0, size())
        .filter(index -> kinds.contains(bindings.get(index).kind()))
        .toArray();
  }
}
