package dev.netcode.input;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.DeltaCode;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What both ends agree on. An uplink section holds, in order:
 *
 * <ol>
 *   <li>the epoch, which counts backward jumps, and the low bits of the newest tick;
 *   <li>the newest row;
 *   <li>the number of unacknowledged presses, the serial of the first, and each one's age and row;
 *   <li>the length in bits of the rest, so that a server that has it all can skip it;
 *   <li>the rows of the ticks before the newest, going back.
 * </ol>
 *
 * <p>A row is coded against the one before it in its list, and each list starts from the newest
 * row.
 */
final class InputFormat {
  static final int MAX_SECTION_BITS = 600 * Byte.SIZE;
  static final int EPOCH_BITS = 4;
  static final int SERIAL_BITS = 16;
  static final int MAX_PRESSES = 64;
  static final int MAX_PRESS_AGE_TICKS = 0xFFFF;
  private static final int TICK_WINDOW_SECONDS = 1000;

  final int tickBits;
  final int maxRowBits;

  /** How late a press may arrive and still happen: 250 ms. */
  final int latePressTicks;

  /** How far from the server's tick an input may be labelled, either way: at least two seconds. */
  final int windowTicks;

  private final Lane[] lanes;
  private final DeltaCode[] codes;

  InputFormat(Schema<?> schema, int tickRate) {
    tickBits = Math.max(16, bitsFor((long) TICK_WINDOW_SECONDS * tickRate));
    latePressTicks = (tickRate + 3) / 4;
    windowTicks = 1 << bitsFor(Math.max(8, 2 * tickRate));
    List<Lane> all = new ArrayList<>(schema.rounded().lanes());
    all.addAll(InputRows.PICTURE_LANES);
    lanes = all.toArray(new Lane[0]);
    codes = all.stream().map(Lane::changeCode).toArray(DeltaCode[]::new);
    maxRowBits = Arrays.stream(codes).mapToInt(code -> 1 + code.maxBits()).sum();
  }

  /** Returns the number nearest to {@code near} that has these low bits. */
  static long widen(long low, int bits, long near) {
    return near + signExtend(low - near, bits);
  }

  /** Writes a flag for each lane and, if it changed, the difference. */
  void writeRow(BitWriter out, long[] row, long[] baseline) {
    for (int lane = 0; lane < lanes.length; lane++) {
      long difference = lanes[lane].wrap(row[lane] - baseline[lane]);
      out.writeFlag(difference != 0);
      if (difference != 0) {
        codes[lane].write(difference, out);
      }
    }
  }

  /** Turns a baseline into the row that was written against it. */
  void readRow(BitReader in, long[] row) {
    for (int lane = 0; lane < lanes.length; lane++) {
      if (in.readFlag()) {
        row[lane] = lanes[lane].wrap(row[lane] + codes[lane].read(in));
      }
    }
  }

  private static long signExtend(long value, int bits) {
    return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  private static int bitsFor(long values) {
    return Long.SIZE - Long.numberOfLeadingZeros(values - 1);
  }
}
