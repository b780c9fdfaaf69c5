package dev.netcode.schema;

import java.util.BitSet;
import java.util.List;

/** A value's lanes in one layout, and the code that moves it there and back. Immutable. */
abstract class FlatValue {
  static final Object[] NO_BULK = {};

  final List<LaneBinding> bindings;
  final int size;

  /** How many lanes the value has in the exact layout. */
  final int exactSize;

  FlatValue(List<LaneBinding> bindings, int exactSize) {
    this.bindings = List.copyOf(bindings);
    this.size = bindings.size();
    this.exactSize = exactSize;
  }

  abstract void pack(Object value, long[] lanes, int offset);

  /** Makes the value. Its bulk fields have no lanes, and come from the array by their index. */
  abstract Object unpack(long[] lanes, int offset, Object[] bulk);

  /** Converts these lanes to exact ones. */
  abstract void widen(long[] lanes, int offset, long[] exact, int exactOffset);

  /** Adds what {@link #widen} does to the widening of a record that holds this value. */
  void addTo(Widening.Builder widening, int offset, int exactOffset) {
    widening.addOther(this, offset, exactOffset);
  }

  /**
   * Packs at least the lanes in which a value differs from an earlier one, and marks all that it
   * packs.
   */
  void packChanges(Object earlier, Object value, long[] lanes, int offset, BitSet packed) {
    pack(value, lanes, offset);
    packed.set(offset, offset + size);
  }
}
