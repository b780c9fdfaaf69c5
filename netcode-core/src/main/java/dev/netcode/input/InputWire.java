package dev.netcode.input;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Schema;
import java.util.Arrays;
import java.util.stream.IntStream;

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
final class InputWire {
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

  /** How far from the server's tick an input may be labelled, either way: at least a second. */
  final int windowTicks;

  private final int[] laneBits;
  private final int[] lengthBits;

  InputWire(Schema<?> schema, int tickRate) {
    tickBits = Math.max(16, bitsFor((long) TICK_WINDOW_SECONDS * tickRate));
    latePressTicks = (tickRate + 3) / 4;
    windowTicks = 1 << bitsFor(Math.max(8, tickRate));
    IntStream recordBits = schema.rounded().lanes().stream().mapToInt(Lane::bits);
    laneBits = IntStream.concat(recordBits, IntStream.of(Long.SIZE)).toArray();
    lengthBits = Arrays.stream(laneBits).map(InputWire::bitsFor).toArray();
    maxRowBits = Arrays.stream(laneBits).sum() + Arrays.stream(lengthBits).sum();
  }

  /** Returns the number nearest to {@code near} that has these low bits. */
  static long widen(long low, int bits, long near) {
    return near + signExtend(low - near, bits);
  }

  /** Writes a flag for each lane and, if it changed, the length and digits of the difference. */
  void writeRow(BitWriter out, long[] row, long[] baseline) {
    for (int lane = 0; lane < laneBits.length; lane++) {
      long difference = signExtend(row[lane] - baseline[lane], laneBits[lane]);
      out.writeFlag(difference != 0);
      if (difference != 0) {
        long zigzag = (difference << 1) ^ (difference >> 63);
        int digits = Long.SIZE - 1 - Long.numberOfLeadingZeros(zigzag);
        out.write(digits, lengthBits[lane]);
        out.write(zigzag, digits);
      }
    }
  }

  /** Turns a baseline into the row that was written against it. */
  void readRow(BitReader in, long[] row) {
    for (int lane = 0; lane < laneBits.length; lane++) {
      long ahead = in.peek();
      if (ahead >= 0) {
        in.skip(1);
        continue;
      }
      int headBits = 1 + lengthBits[lane];
      int digits = (int) (ahead >>> (Long.SIZE - headBits)) & ((1 << lengthBits[lane]) - 1);
      if (digits >= laneBits[lane]) {
        throw new MalformedException("an input's value is too wide");
      }
      in.skip(headBits);
      long zigzag = 1L << digits | in.read(digits);
      row[lane] = signExtend(row[lane] + ((zigzag >>> 1) ^ -(zigzag & 1)), laneBits[lane]);
    }
  }

  private static long signExtend(long value, int bits) {
    return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  private static int bitsFor(long values) {
    return Long.SIZE - Long.numberOfLeadingZeros(values - 1);
  }
}
