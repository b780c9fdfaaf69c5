package dev.netcode.schema;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A record's lanes in one layout. Owner-only components and bulk fields may have none. */
final class FlatRecord extends FlatValue {
  // Packing this few lanes is quicker than finding out which of them have changed.
  private static final int MAX_LANES_PACKED_WHOLE = 16;

  private final RecordSource.Access access;
  private final Widening widening;
  private final RecordSource.Maker maker;
  private final RecordSource.Packer packer;
  private final Slot[] slots;

  private FlatRecord(RecordNode node, List<LaneBinding> bindings, int exactSize, Slot[] slots) {
    super(bindings, exactSize);
    maker = node.access.maker(Arrays.stream(slots).map(Slot::argument).collect(toImmutableList()));
    List<@Nullable Slot> sinks = new ArrayList<>();
    for (Slot slot : slots) {
      sinks.add(slot.flat().size > 0 ? slot : null);
    }
    packer = node.access.packer(sinks);
    this.slots = slots;
    access = node.access;
    Widening.Builder builder = new Widening.Builder();
    addTo(builder, 0, 0);
    widening = builder.build();
  }

  /** Lays out a record, less the bulk fields with the given paths. */
  static FlatRecord of(RecordNode node, Flattening flattening, List<String> bulkPaths) {
    List<LaneBinding> bindings = new ArrayList<>();
    Slot[] slots = new Slot[node.parts.length];
    int exactSize = 0;
    for (RecordNode.Part part : node.parts) {
      String path = node.path + "." + part.name();
      FlatValue flat =
          part.ownerOnly() && flattening != Flattening.EXACT
              ? new Hidden(
                  part.node().blank(), flatten(part, path, Flattening.EXACT, bulkPaths).exactSize)
              : flatten(part, path, flattening, bulkPaths);
      Quantizer quantizer =
          part.primitive() != null && flat instanceof ScalarNode.Flat scalar
              ? scalar.quantizer
              : null;
      slots[part.index()] =
          new Slot(path, part.primitive(), flat, quantizer, bindings.size(), exactSize);
      flat.bindings.forEach(binding -> bindings.add(binding.under("." + part.name())));
      exactSize += flat.exactSize;
    }
    return new FlatRecord(node, bindings, exactSize, slots);
  }

  private static FlatValue flatten(
      RecordNode.Part part, String path, Flattening flattening, List<String> bulkPaths) {
    if (bulkPaths.contains(path)) {
      return new Bulk(bulkPaths.indexOf(path));
    }
    return part.node() instanceof RecordNode record && !(record instanceof VectorNode)
        ? of(record, flattening, bulkPaths)
        : part.node().flatten(flattening);
  }

  @Override
  void pack(Object value, long[] lanes, int offset) {
    packer.pack(value, lanes, offset);
  }

  @Override
  Object unpack(long[] lanes, int offset, Object[] bulk) {
    return maker.make(lanes, offset, bulk);
  }

  @Override
  void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
    widening.widen(lanes, offset, exact, exactOffset);
  }

  @Override
  void addTo(Widening.Builder builder, int offset, int exactOffset) {
    for (Slot slot : slots) {
      slot.flat().addTo(builder, offset + slot.offset(), exactOffset + slot.exactOffset());
    }
  }

  @Override
  @SuppressWarnings(
      "ReferenceEquality") // Values are immutable, so the same object has not changed.
  void packChanges(Object earlier, Object value, long[] lanes, int offset, BitSet packed) {
    if (size <= MAX_LANES_PACKED_WHOLE) {
      super.packChanges(earlier, value, lanes, offset, packed);
      return;
    }
    for (int index = 0; index < slots.length; index++) {
      Slot slot = slots[index];
      if (slot.quantizer() != null) {
        slot.putPrimitive(access.primitive(value, index), lanes, offset);
        packed.set(offset + slot.offset());
      } else if (slot.primitive() == null) {
        Object before = Node.requireNonNull(access.reference(earlier, index), slot.path());
        Object now = Node.requireNonNull(access.reference(value, index), slot.path());
        if (now != before) {
          slot.flat().packChanges(before, now, lanes, offset + slot.offset(), packed);
        }
      }
    }
  }

  /**
   * Where a component lies. It is a record so that the JIT treats its fields as constants.
   *
   * @param quantizer null unless it is a primitive with a lane
   */
  private record Slot(
      String path,
      @Nullable ScalarNode primitive,
      FlatValue flat,
      @Nullable Quantizer quantizer,
      int offset,
      int exactOffset)
      implements RecordSource.Argument, RecordSource.Sink {
    RecordSource.Argument argument() {
      return flat instanceof Hidden hidden
          ? new Constant(primitive == null ? 0 : primitive.laneOf(hidden.blank), hidden.blank)
          : this;
    }

    @Override
    public long primitive(long[] lanes, int start, Object[] bulk) {
      return quantizer != null
          ? quantizer.decode(lanes[start + offset])
          : Objects.requireNonNull(primitive).laneOf(reference(lanes, start, bulk));
    }

    @Override
    public Object reference(long[] lanes, int start, Object[] bulk) {
      return flat.unpack(lanes, start + offset, bulk);
    }

    @Override
    public void putPrimitive(long bits, long[] lanes, int start) {
      lanes[start + offset] = Objects.requireNonNull(quantizer).encode(bits);
    }

    @Override
    public void putReference(@Nullable Object value, long[] lanes, int start) {
      flat.pack(Node.requireNonNull(value, path), lanes, start + offset);
    }
  }

  private record Constant(long bits, Object value) implements RecordSource.Argument {
    @Override
    public long primitive(long[] lanes, int offset, Object[] bulk) {
      return bits;
    }

    @Override
    public Object reference(long[] lanes, int offset, Object[] bulk) {
      return value;
    }
  }

  /** An owner-only component as other clients have it, who always read it as blank. */
  private static final class Hidden extends FlatValue {
    private final Object blank;

    Hidden(Object blank, int exactSize) {
      super(List.of(), exactSize);
      this.blank = blank;
    }

    @Override
    void pack(Object value, long[] lanes, int offset) {}

    @Override
    Object unpack(long[] lanes, int offset, Object[] bulk) {
      return blank;
    }

    @Override
    void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
      Arrays.fill(exact, exactOffset, exactOffset + exactSize, 0);
    }

    @Override
    void addTo(Widening.Builder widening, int offset, int exactOffset) {
      for (int lane = 0; lane < exactSize; lane++) {
        widening.addBlank(exactOffset + lane);
      }
    }
  }

  /** A bulk field, whose value is kept beside the row. */
  private static final class Bulk extends FlatValue {
    private final int index;

    Bulk(int index) {
      super(List.of(), 0);
      this.index = index;
    }

    @Override
    void pack(Object value, long[] lanes, int offset) {}

    @Override
    Object unpack(long[] lanes, int offset, Object[] bulk) {
      return BulkValue.resolve(bulk[index]);
    }

    @Override
    void widen(long[] lanes, int offset, long[] exact, int exactOffset) {}

    @Override
    void addTo(Widening.Builder widening, int offset, int exactOffset) {}
  }
}
