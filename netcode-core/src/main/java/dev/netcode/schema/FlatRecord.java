package dev.netcode.schema;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A record's lanes in one layout. Owner-only components and bulk fields may have none. */
final class FlatRecord extends FlatValue implements RecordSource.Arguments {
  private final RecordNode node;
  private final Slot[] slots;

  private FlatRecord(RecordNode node, List<LaneBinding> bindings, int exactSize, Slot[] slots) {
    super(bindings, exactSize);
    this.node = node;
    this.slots = slots;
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
    for (int index = 0; index < slots.length; index++) {
      Slot slot = slots[index];
      if (slot.quantizer() != null) {
        lanes[offset + slot.offset()] =
            slot.quantizer().encode(node.access.primitive(value, index));
      } else if (slot.flat().size > 0) {
        Object component = Node.requireNonNull(node.access.reference(value, index), slot.path());
        slot.flat().pack(component, lanes, offset + slot.offset());
      }
    }
  }

  @Override
  Object unpack(long[] lanes, int offset, Object[] bulk) {
    return node.access.construct(this, lanes, offset, bulk);
  }

  @Override
  public long primitive(int index, long[] lanes, int offset, Object[] bulk) {
    Slot slot = slots[index];
    return slot.quantizer() != null
        ? slot.quantizer().decode(lanes[offset + slot.offset()])
        : Objects.requireNonNull(slot.primitive()).laneOf(reference(index, lanes, offset, bulk));
  }

  @Override
  public Object reference(int index, long[] lanes, int offset, Object[] bulk) {
    return slots[index].flat().unpack(lanes, offset + slots[index].offset(), bulk);
  }

  @Override
  void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
    for (Slot slot : slots) {
      if (slot.quantizer() != null) {
        exact[exactOffset + slot.exactOffset()] =
            slot.quantizer().decode(lanes[offset + slot.offset()]);
      } else {
        slot.flat().widen(lanes, offset + slot.offset(), exact, exactOffset + slot.exactOffset());
      }
    }
  }

  /**
   * Where a component lies.
   *
   * @param quantizer null unless it is a primitive with a lane
   */
  private record Slot(
      String path,
      @Nullable ScalarNode primitive,
      FlatValue flat,
      @Nullable Quantizer quantizer,
      int offset,
      int exactOffset) {}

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
  }
}
