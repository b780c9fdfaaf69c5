package dev.netcode.replication;

import dev.netcode.bits.BitWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one client is sent in a snapshot, by each entry's index. Clients take turns with one plan,
 * so it stays in the processor's cache. It avoids storing references, each of which costs a memory
 * fence under the default collector.
 */
final class Plan {
  private byte[] ops = new byte[0];
  private int[] ages = new int[0];
  private int[] rowBits = new int[0];
  private long[] shortRows = new long[0];
  private @Nullable Encoding[] longRows = new Encoding[0];

  void begin(int entries) {
    if (ops.length < entries) {
      ops = new byte[2 * entries];
      ages = new int[ops.length];
      rowBits = new int[ops.length];
      shortRows = new long[ops.length];
      longRows = new Encoding[ops.length];
    }
  }

  /** Sets an op that has no row. */
  void set(int index, Op op) {
    ops[index] = (byte) op.code();
    rowBits[index] = 0;
  }

  /** Sets an op with its row, and returns the bits of the row. */
  int set(int index, Op op, int rowAges, Encoding row) {
    ops[index] = (byte) op.code();
    ages[index] = rowAges;
    rowBits[index] = row.bitCount;
    if (row.fitsWord()) {
      shortRows[index] = row.word;
    } else {
      longRows[index] = row;
    }
    return row.bitCount;
  }

  boolean is(int index, Op op) {
    return ops[index] == op.code();
  }

  Op op(int index) {
    return Op.of(ops[index]);
  }

  int ages(int index) {
    return ages[index];
  }

  int rowBits(int index) {
    return rowBits[index];
  }

  void writeRow(int index, BitWriter out) {
    if (rowBits[index] <= Long.SIZE) {
      out.write(shortRows[index], rowBits[index]);
    } else {
      out.writeBits(Objects.requireNonNull(longRows[index]).bytes, 0, rowBits[index]);
    }
  }
}
