package dev.netcode.compression;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.schema.Lane;
import java.util.List;

/**
 * Writes a row as plain bits, which bounds the size of an encoding. Lanes go at their usual widths
 * up to the first value that needs more. That one is announced by an escape, the lowest value of
 * its usual width, and from there on lanes go at their full widths.
 */
final class RawRow {
  private final Lane[] lanes;

  /** The size of a row with no escape, which is the least. */
  final int usualBits;

  RawRow(List<Lane> lanes) {
    this.lanes = lanes.toArray(new Lane[0]);
    usualBits = lanes.stream().mapToInt(Lane::usualBits).sum();
  }

  int bitsOf(long[] rows, int offset) {
    int escaped = firstEscaped(rows, offset);
    int bits = escaped < lanes.length ? lanes[escaped].usualBits() : 0;
    for (int index = 0; index < lanes.length; index++) {
      bits += index < escaped ? lanes[index].usualBits() : lanes[index].bits();
    }
    return bits;
  }

  void write(long[] rows, int offset, BitWriter out) {
    int escaped = firstEscaped(rows, offset);
    for (int index = 0; index < lanes.length; index++) {
      Lane lane = lanes[index];
      if (index == escaped) {
        out.write(escapeOf(lane), lane.usualBits());
      }
      out.write(rows[offset + index], index < escaped ? lane.usualBits() : lane.bits());
    }
  }

  void read(BitReader in, long[] target) {
    int index = 0;
    for (; index < lanes.length; index++) {
      Lane lane = lanes[index];
      target[index] = lane.wrapUsual(in.read(lane.usualBits()));
      if (needsEscape(lane, target[index])) {
        break;
      }
    }
    for (; index < lanes.length; index++) {
      target[index] = lanes[index].wrap(in.read(lanes[index].bits()));
    }
  }

  /** Returns the index of the first lane that needs the escape, or the number of lanes. */
  private int firstEscaped(long[] rows, int offset) {
    int index = 0;
    while (index < lanes.length && !needsEscape(lanes[index], rows[offset + index])) {
      index++;
    }
    return index;
  }

  private static boolean needsEscape(Lane lane, long value) {
    return lane.isWide() && (value == escapeOf(lane) || value != lane.wrapUsual(value));
  }

  private static long escapeOf(Lane lane) {
    return -1L << (lane.usualBits() - 1);
  }
}
