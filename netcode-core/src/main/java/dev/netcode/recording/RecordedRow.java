package dev.netcode.recording;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exact lanes of one record, and the code for their next values. Floats are coded by their
 * bits, which steady motion changes by a steady amount, so nothing depends on float arithmetic.
 */
final class RecordedRow {
  final long[] values;
  private final Layout<?> layout;
  // Each lane's last change. What has never changed has none, which keeps scenery small.
  private long @Nullable [] slopes;

  RecordedRow(Layout<?> layout, long[] values) {
    this.layout = layout;
    this.values = values;
  }

  static RecordedRow zeros(Schema<?> schema) {
    return new RecordedRow(schema.exact(), new long[schema.exact().size()]);
  }

  static <R> long[] lanesOf(Schema<R> schema, Object value) {
    long[] lanes = new long[schema.exact().size()];
    schema.exact().pack(schema.type().cast(value), lanes, 0);
    return lanes;
  }

  Object unpack() {
    return layout.unpack(values, 0);
  }

  RecordedRow copy() {
    return new RecordedRow(layout, values.clone());
  }

  boolean holds(long[] lanes) {
    return Arrays.equals(values, lanes);
  }

  void forgetSlopes() {
    slopes = null;
  }

  void write(long[] next, BitWriter out) {
    List<Lane> lanes = layout.lanes();
    long[] slope = slopes();
    for (int index = 0; index < values.length; index++) {
      Lane lane = lanes.get(index);
      long change = lane.wrap(next[index] - values[index]);
      out.writeFlag(change != 0);
      if (change != 0) {
        long plain = zigzag(change);
        long sloped = zigzag(lane.wrap(change - slope[index]));
        boolean followsSlope = Long.compareUnsigned(sloped, plain) < 0;
        out.writeFlag(followsSlope);
        writeResidual(followsSlope ? sloped : plain, out);
        slope[index] = change;
      }
      values[index] = next[index];
    }
  }

  void read(BitReader in) {
    List<Lane> lanes = layout.lanes();
    long[] slope = slopes();
    for (int index = 0; index < values.length; index++) {
      if (in.readFlag()) {
        Lane lane = lanes.get(index);
        long expected = in.readFlag() ? slope[index] : 0;
        slope[index] = lane.wrap(expected + readResidual(in));
        values[index] = lane.wrap(values[index] + slope[index]);
      }
    }
  }

  private long[] slopes() {
    if (slopes == null) {
      slopes = new long[values.length];
    }
    return slopes;
  }

  private static long zigzag(long value) {
    return (value << 1) ^ (value >> 63);
  }

  private static void writeResidual(long zigzag, BitWriter out) {
    int width = Long.SIZE - Long.numberOfLeadingZeros(zigzag);
    out.writeUnsigned(width);
    out.write(zigzag, Math.max(0, width - 1));
  }

  private static long readResidual(BitReader in) {
    int width = in.readUnsigned(Long.SIZE);
    long zigzag = width == 0 ? 0 : 1L << (width - 1) | in.read(width - 1);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
