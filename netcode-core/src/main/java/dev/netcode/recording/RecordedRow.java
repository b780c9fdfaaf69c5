package dev.netcode.recording;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.DeltaCode;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The last recorded values of one state or input, against which the next are delta coded. Floats
 * are coded by their bits, which steady motion changes by a steady amount, so nothing depends on
 * float arithmetic.
 */
final class RecordedRow {
  // A wider row, as of a state with a bag, names the lanes that changed and has no flag for each.
  private static final int MAX_FLAGGED_LANES = 32;

  private final long[] values;
  private final Layout<?> layout;
  // Each lane's last change. It is null until the row first changes, so static entities stay small.
  private long @Nullable [] slopes;

  private RecordedRow(Layout<?> layout, long[] values) {
    this.layout = layout;
    this.values = values;
  }

  static RecordedRow zeros(Schema<?> schema) {
    return new RecordedRow(schema.whole().exact(), new long[schema.whole().exact().size()]);
  }

  static <R> RecordedRow of(Schema<R> schema, Object value) {
    RecordedRow row = zeros(schema);
    schema.whole().exact().pack(schema.type().cast(value), row.values, 0);
    return row;
  }

  Object unpack() {
    return layout.unpack(values, 0);
  }

  RecordedRow copy() {
    return new RecordedRow(layout, values.clone());
  }

  int size() {
    return values.length;
  }

  boolean hasSameValues(RecordedRow other) {
    return Arrays.equals(values, other.values);
  }

  void forgetSlopes() {
    slopes = null;
  }

  /** Writes how another row differs from this one, and takes on its values. */
  void write(RecordedRow next, BitWriter out) {
    BitSet changed = new BitSet(values.length);
    changed.set(0, values.length);
    findChanges(next.values, changed);
    write(next.values, changed, out);
  }

  /** Clears the bit of each lane in which the given values equal this row's. */
  void findChanges(long[] next, BitSet candidates) {
    for (int index = candidates.nextSetBit(0);
        index >= 0;
        index = candidates.nextSetBit(index + 1)) {
      if (next[index] == values[index]) {
        candidates.clear(index);
      }
    }
  }

  /** Writes the new values of the lanes that have changed, and takes them on. */
  void write(long[] next, BitSet changed, BitWriter out) {
    if (values.length <= MAX_FLAGGED_LANES) {
      for (int index = 0; index < values.length; index++) {
        out.writeFlag(changed.get(index));
        if (changed.get(index)) {
          writeChange(index, next[index], out);
        }
      }
      return;
    }
    for (int last = -1, index; (index = changed.nextSetBit(last + 1)) >= 0; last = index) {
      out.writeUnsigned(index - last);
      writeChange(index, next[index], out);
    }
    out.writeUnsigned(0);
  }

  private void writeChange(int index, long value, BitWriter out) {
    Lane lane = layout.lanes().get(index);
    long[] slope = slopes();
    long change = lane.wrap(value - values[index]);
    long residual = lane.wrap(change - slope[index]);
    boolean followsSlope = Long.compareUnsigned(Bits.zigzag(residual), Bits.zigzag(change)) < 0;
    out.writeFlag(followsSlope);
    DeltaCode.writeUnsized(followsSlope ? residual : change, out);
    slope[index] = change;
    values[index] = value;
  }

  void read(BitReader in, int version) {
    if (values.length <= MAX_FLAGGED_LANES || version == 1) {
      for (int index = 0; index < values.length; index++) {
        if (in.readFlag()) {
          readChange(in, index);
        }
      }
      return;
    }
    for (int index = -1, step; (step = in.readUnsigned(values.length - 1 - index)) != 0; ) {
      index += step;
      readChange(in, index);
    }
  }

  private void readChange(BitReader in, int index) {
    Lane lane = layout.lanes().get(index);
    long[] slope = slopes();
    long expected = in.readFlag() ? slope[index] : 0;
    slope[index] = lane.wrap(expected + DeltaCode.readUnsized(in));
    values[index] = lane.wrap(values[index] + slope[index]);
  }

  private long[] slopes() {
    if (slopes == null) {
      slopes = new long[values.length];
    }
    return slopes;
  }
}
