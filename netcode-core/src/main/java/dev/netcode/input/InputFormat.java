package dev.netcode.input;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.DeltaCode;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The wire format of inputs and their acknowledgements. The input section of a client's packet
 * holds, in order:
 *
 * <ol>
 *   <li>the low bits of the epoch and of the newest tick;
 *   <li>the newest row;
 *   <li>the number of unacknowledged presses, the serial of the first, and each one's age and row;
 *   <li>the length in bits of the rest, so that a server that has it all can skip it;
 *   <li>the rows of the ticks before the newest, going back.
 * </ol>
 *
 * <p>A row is coded against the one before it in its list, and each list starts from the newest
 * row.
 *
 * <p>The acknowledgement in a snapshot has four parts, each after a flag that says if it is there:
 * the least early arrival since the last snapshot, the serial of the last press received, the
 * serial up to which presses have happened or never will, and the number of late inputs so far.
 */
final class InputFormat {
  static final int MAX_SECTION_BITS = 600 * Byte.SIZE;
  static final int EPOCH_BITS = 4;
  static final int SERIAL_BITS = 16;
  static final int MAX_PRESSES = 64;
  static final int MAX_PRESS_AGE_TICKS = 0xFFFF;
  static final long NO_SERIAL = -1;
  private static final int TICK_WINDOW_SECONDS = 1000;
  private static final double ARRIVAL_STEPS_PER_SECOND = 4000;

  final int tickBits;
  final int maxRowBits;
  final double arrivalStepsPerTick;

  /** How late a press may arrive and still happen: 250 ms. */
  final int latePressTicks;

  /** How far from the server's tick an input may be labelled, either way: at least two seconds. */
  final int windowTicks;

  private final Lane[] lanes;
  private final DeltaCode[] codes;

  InputFormat(Schema<?> schema, int tickRate) {
    tickBits = Math.max(16, Bits.width((long) TICK_WINDOW_SECONDS * tickRate - 1));
    latePressTicks = (tickRate + 3) / 4;
    windowTicks = 1 << Bits.width(Math.max(8, 2 * tickRate) - 1);
    arrivalStepsPerTick = ARRIVAL_STEPS_PER_SECOND / tickRate;
    List<Lane> all = new ArrayList<>(schema.rounded().lanes());
    all.addAll(InputRows.VIEW_CLAIM_LANES);
    lanes = all.toArray(new Lane[0]);
    codes = all.stream().map(Lane::changeCode).toArray(DeltaCode[]::new);
    maxRowBits = Arrays.stream(codes).mapToInt(code -> 1 + code.maxBits()).sum();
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

  static void writeSerial(BitWriter out, boolean present, long serial) {
    out.writeFlag(present);
    out.write(serial, present ? SERIAL_BITS : 0);
  }

  /** Returns the low bits of a press's serial, or {@link #NO_SERIAL}. */
  static long readSerial(BitReader in) {
    return in.readFlag() ? in.read(SERIAL_BITS) : NO_SERIAL;
  }
}
