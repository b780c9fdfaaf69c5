package dev.netcode.compression;

import static dev.netcode.bits.CodeInterval.RESERVED_ONES;

import dev.netcode.bits.ArithmeticDecoder;
import dev.netcode.bits.ArithmeticEncoder;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.schema.Lane;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Codes a row against its baselines. An encoding depends only on the arguments and decodes whatever
 * bits follow it, so one can go to many clients. It holds scratch, and is not thread-safe.
 *
 * <p>An idle row starts with a bit that is 0 if nothing changed, which ends it. Then come either
 * seven ones and the raw lanes, or an arithmetic-coded word and a tail. The word says whether any
 * sleeping lane woke, which active lanes changed, and the {@link Cells cell} of each change. The
 * tail has each change's place in its cell or its {@link Literals literal}, then the woken lanes.
 */
public final class RowCoder {
  /** The most by which an encoding exceeds the sum of its lanes' widths. */
  public static final int MAX_OVERHEAD_BITS = 1 + RESERVED_ONES;

  private static final int LITERAL = -1;

  private final RowForecast row;
  private final int rawBits;
  private final Cells cells = new Cells();
  private final ArithmeticEncoder encoder = new ArithmeticEncoder();
  private final ArithmeticDecoder decoder = new ArithmeticDecoder();
  private final BitWriter tail = new BitWriter();
  private final BitShares shares;

  public RowCoder(List<Lane> lanes) {
    row = new RowForecast(lanes);
    rawBits = lanes.stream().mapToInt(Lane::bits).sum();
    shares = new BitShares(row);
  }

  /**
   * Appends a row's encoding.
   *
   * @param rows holds the row and its baselines, each value sign-extended from its lane's width
   * @param value the row's offset
   * @param baselines an offset for each of the {@link Ages}, newest first
   */
  public void encode(
      Codebook book, long[] rows, int value, int[] baselines, int ages, BitWriter out) {
    if (row.start(rows, baselines, ages)) {
      boolean same = row.equalsNewest(rows, value);
      out.writeFlag(!same);
      if (same) {
        return;
      }
    }
    row.look(book, rows, baselines);
    row.compare(rows, value);
    encoder.start();
    tail.clear();
    if (row.hasWakeFlag()) {
      encoder.writeFlag(row.wokenCount > 0, row.wakeChance(book));
    }
    writeChanges(writeFlags());
    writeWoken();
    if (encoder.bitCount() + tail.bitCount() > RESERVED_ONES + rawBits) {
      writeRaw(rows, value, out);
      return;
    }
    encoder.finish(out);
    if (tail.bitCount() > 0) {
      out.writeBits(tail.bytes(), 0, tail.bitCount());
    }
  }

  /**
   * Reads one encoding into the start of {@code target}, and leaves the reader at its end.
   *
   * @param bitsByLane if given, the encoding's length is shared out and added to it
   * @throws MalformedException if the bits are no encoding
   */
  public void decode(
      Codebook book,
      long[] rows,
      int[] baselines,
      int ages,
      BitReader in,
      long[] target,
      double @Nullable [] bitsByLane) {
    int before = in.remainingBits();
    boolean modelled = false;
    if (row.start(rows, baselines, ages) && !in.readFlag()) {
      row.copyNewest(rows, target);
    } else if (decoder.start(in)) {
      modelled = true;
      row.look(book, rows, baselines);
      row.copyNewest(rows, target);
      boolean woke =
          row.hasWakeFlag() ? decoder.readFlag(row.wakeChance(book)) : row.activeCount == 0;
      readCells(readFlags());
      decoder.finish();
      readTail(in, target);
      row.wokenCount = 0;
      if (woke) {
        readWoken(rows, in, target);
      }
    } else {
      readRaw(in, target);
    }
    if (bitsByLane != null) {
      shares.add(before - in.remainingBits(), modelled, bitsByLane);
    }
  }

  /** Returns the rank of the last lane that has a cell, or -1. */
  private int writeFlags() {
    int last = -1;
    boolean afterRepeat = false;
    for (int rank = 0; rank < row.activeCount; rank++) {
      LaneForecast lane = row.active(rank);
      encoder.writeFlag(lane.changed, lane.changeChance(lane.model, afterRepeat));
      afterRepeat = !lane.changed;
      last = lane.changed && !lane.symbol ? rank : last;
    }
    return last;
  }

  private int readFlags() {
    int last = -1;
    boolean afterRepeat = false;
    for (int rank = 0; rank < row.activeCount; rank++) {
      LaneForecast lane = row.active(rank);
      lane.changed = decoder.readFlag(lane.changeChance(lane.model, afterRepeat));
      lane.tailBits = LITERAL;
      afterRepeat = !lane.changed;
      last = lane.changed && !lane.symbol ? rank : last;
    }
    return last;
  }

  private void writeChanges(int last) {
    double surprise = 0;
    for (int rank = 0; rank < row.activeCount; rank++) {
      LaneForecast lane = row.active(rank);
      if (lane.changed && lane.symbol) {
        Literals.write(lane, tail);
      } else if (lane.changed) {
        cells.aim(lane, lane.model, row.repeatsAround(rank), surprise);
        long offset = cells.offsetOf(lane);
        int cell = cells.cellOf(offset);
        cells.write(cell, rank == last, encoder);
        surprise = cells.surpriseAfter(surprise, cell);
        if (cells.isOutermost(cell)) {
          Literals.write(lane, tail);
        } else {
          tail.write(offset, cells.shift);
        }
      }
    }
  }

  private void readCells(int last) {
    double surprise = 0;
    for (int rank = 0; rank <= last; rank++) {
      LaneForecast lane = row.active(rank);
      if (lane.changed && !lane.symbol) {
        cells.aim(lane, lane.model, row.repeatsAround(rank), surprise);
        int cell = cells.read(rank == last, decoder);
        surprise = cells.surpriseAfter(surprise, cell);
        lane.change = cells.startOf(cell);
        lane.tailBits = cells.isOutermost(cell) ? LITERAL : cells.shift;
      }
    }
  }

  private void readTail(BitReader in, long[] target) {
    for (int rank = 0; rank < row.activeCount; rank++) {
      LaneForecast lane = row.active(rank);
      if (lane.changed) {
        lane.change =
            lane.tailBits == LITERAL
                ? Literals.read(lane, in)
                : lane.wrap(Cells.reopen(lane.change + in.read(lane.tailBits)));
        target[lane.index] = lane.valueAfter(lane.change);
      }
    }
  }

  /** Writes the first lane's index, then after each literal the step to the next lane or zero. */
  private void writeWoken() {
    for (int rank = 0; rank < row.wokenCount; rank++) {
      LaneForecast lane = row.woken(rank);
      if (rank == 0) {
        tail.write(lane.index, Literals.indexBits(row.lanes.length));
      }
      Literals.write(lane, tail);
      tail.writeUnsigned(rank + 1 < row.wokenCount ? row.woken(rank + 1).index - lane.index : 0);
    }
  }

  private void readWoken(long[] rows, BitReader in, long[] target) {
    int index = (int) in.read(Literals.indexBits(row.lanes.length));
    if (index >= row.lanes.length) {
      throw new MalformedException("a row names a lane that it does not have");
    }
    int step;
    do {
      LaneForecast lane = row.wake(rows, index);
      lane.change = Literals.read(lane, in);
      target[index] = lane.valueAfter(lane.change);
      step = in.readUnsigned(row.lanes.length - 1 - index);
      index += step;
    } while (step > 0);
  }

  private void writeRaw(long[] rows, int value, BitWriter out) {
    out.write(-1, RESERVED_ONES);
    for (LaneForecast lane : row.lanes) {
      out.write(rows[value + lane.index], lane.bits);
    }
  }

  private void readRaw(BitReader in, long[] target) {
    in.skip(RESERVED_ONES);
    for (LaneForecast lane : row.lanes) {
      target[lane.index] = lane.wrap(in.read(lane.bits));
    }
  }
}
