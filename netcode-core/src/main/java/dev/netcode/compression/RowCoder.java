package dev.netcode.compression;

import static dev.netcode.bits.CodeInterval.RESERVED_ONES;

import dev.netcode.bits.ArithmeticDecoder;
import dev.netcode.bits.ArithmeticEncoder;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.MalformedException;
import dev.netcode.schema.Lane;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Codes a row against its baselines. An encoding depends only on the arguments and decodes whatever
 * bits follow it, so one can go to many clients. It reuses buffers, and is not thread-safe.
 *
 * <p>If the two newest baselines are equal, the row starts with a bit that is 0 if nothing changed,
 * which ends it. Then come either seven ones, a 0 and the {@link RawRow raw lanes}, or an
 * arithmetic-coded word and a tail. Seven ones and a 1 are an escape, which this leaves to its
 * caller. The word says whether any sleeping lane woke, which active lanes changed, and the {@link
 * DeltaDistribution cell} of each change. The tail has each change's place in its cell or its
 * literal, then the symbols' literals, then the woken lanes.
 */
public final class RowCoder {
  /**
   * The most by which an encoding exceeds the sum of its lanes' widths, and the usual width of one
   * wide lane.
   */
  public static final int MAX_OVERHEAD_BITS = 2 + RESERVED_ONES;

  private final RowForecast row;
  private final RawRow raw;
  private final DeltaDistribution cells = new DeltaDistribution();

  private final ArithmeticEncoder encoder = new ArithmeticEncoder();
  private final ArithmeticDecoder decoder = new ArithmeticDecoder();
  private final BitWriter tail = new BitWriter();
  private final double[] estimatedBits;

  // Indexes of the active lanes that changed, by how their changes are coded.
  private final int[] withCells;
  private final int[] symbols;
  private final int[] flags;
  private int cellCount;
  private int symbolCount;
  // For each decoded cell: its lowest change, and how many bits of the tail place the change within
  // it, or -1 if the tail has a literal.
  private final long[] cellStarts;
  private final int[] cellShifts;

  public RowCoder(List<Lane> lanes) {
    row = new RowForecast(lanes);
    raw = new RawRow(lanes);
    withCells = new int[lanes.size()];
    flags = new int[lanes.size()];
    symbols = new int[lanes.size()];
    cellStarts = new long[lanes.size()];
    cellShifts = new int[lanes.size()];
    estimatedBits = new double[lanes.size()];
  }

  /**
   * Appends a row's encoding.
   *
   * @param rows holds the row and its baselines, each value sign-extended from its lane's width
   * @param value the row's offset
   * @param baselines an offset for each of the {@link BaselineAges}, newest first
   * @param skipped a bit for each lane that the caller codes itself
   */
  public void encode(
      Codebook book,
      long[] rows,
      int value,
      int[] baselines,
      int ages,
      long skipped,
      BitWriter out) {
    if (row.start(rows, baselines, ages, skipped)) {
      boolean same = row.equalsNewest(rows, value);
      out.writeFlag(!same);
      if (same) {
        return;
      }
    }
    row.forecast(book, rows, baselines);
    row.compare(rows, value);
    encoder.start();
    tail.clear();
    if (row.hasWakeFlag()) {
      encoder.writeFlag(Math.min(row.wokenCount(), 1), row.wakeChance(book));
    }
    writeFlags();
    writeChanges();
    writeWoken();
    int rawRoom = encoder.bitCount() + tail.bitCount() - RESERVED_ONES - 1;
    // The first test spares nearly every row the second, which looks at each lane.
    if (raw.usualBits < rawRoom && raw.bitsOf(rows, value) < rawRoom) {
      out.write(-2, RESERVED_ONES + 1);
      raw.write(rows, value, out);
      return;
    }
    encoder.finish(out);
    if (tail.bitCount() > 0) {
      out.writeBits(tail.bytes(), 0, tail.bitCount());
    }
  }

  /** Says whether the two newest baselines are equal in the lanes that are not skipped. */
  boolean rests(long[] rows, int[] baselines, int ages, long skipped) {
    return row.start(rows, baselines, ages, skipped);
  }

  /** After {@link #rests}, says whether a row equals its newest baseline in those lanes. */
  boolean isUnchanged(long[] rows, int value) {
    return row.equalsNewest(rows, value);
  }

  /** After {@link #rests}, copies the newest baseline. */
  void copyNewest(long[] rows, long[] target) {
    row.copyNewest(rows, target);
  }

  /** Writes what makes {@link #decode} return false, when no lane is skipped. */
  void writeEscape(long[] rows, int[] baselines, int ages, BitWriter out) {
    out.write(-1, RESERVED_ONES + (row.start(rows, baselines, ages, 0) ? 2 : 1));
  }

  /**
   * Reads one encoding into the start of {@code target}, and leaves the reader at its end. Returns
   * false at an escape.
   *
   * @param bitsByLane if given, the encoding's length is shared out and added to it
   * @throws MalformedException if the bits are no encoding
   */
  public boolean decode(
      Codebook book,
      long[] rows,
      int[] baselines,
      int ages,
      long skipped,
      BitReader in,
      long[] target,
      double @Nullable [] bitsByLane) {
    int before = in.remainingBits();
    boolean modelled = false;
    if (row.start(rows, baselines, ages, skipped) && !in.readFlag()) {
      row.copyNewest(rows, target);
    } else if (decoder.start(in)) {
      modelled = true;
      row.forecast(book, rows, baselines);
      row.copyNewest(rows, target);
      boolean woke =
          row.hasWakeFlag() ? decoder.readFlag(row.wakeChance(book)) == 1 : row.activeCount() == 0;
      readFlags();
      readCells(target);
      decoder.finish();
      readTail(in, target);

      if (woke) {
        readWoken(rows, in, target);
      }
    } else {
      in.skip(RESERVED_ONES);
      if (in.readFlag()) {
        return false;
      }
      raw.read(in, target);
    }
    if (bitsByLane != null) {
      shareCost(before - in.remainingBits(), modelled, bitsByLane);
    }
    return true;
  }

  private void writeFlags() {
    int afterRepeat = 0;
    for (int rank = 0; rank < row.activeCount(); rank++) {
      flags[rank] = 1 - row.active(rank).repeat();
      encoder.writeFlag(flags[rank], row.chances[2 * rank + afterRepeat]);
      afterRepeat = 1 - flags[rank];
    }
    listChanges();
  }

  private void readFlags() {
    decoder.readFlags(row.chances, row.activeCount(), flags);
    listChanges();
  }

  /** Lists the active lanes that changed, by how their changes are coded. */
  private void listChanges() {
    int cellsListed = 0;
    int symbolsListed = 0;
    for (int rank = 0; rank < row.activeCount(); rank++) {
      LaneForecast lane = row.active(rank);
      lane.setChanged(flags[rank]);
      if (lane.symbol) {
        symbols[symbolsListed] = lane.index;
        symbolsListed += flags[rank];
      } else {
        withCells[cellsListed] = lane.index;
        cellsListed += flags[rank];
      }
    }
    cellCount = cellsListed;
    symbolCount = symbolsListed;
  }

  private void writeChanges() {
    int surprise = 0;
    for (int index = 0; index < cellCount; index++) {
      LaneForecast lane = row.lanes[withCells[index]];
      cells.fitTo(lane, surprise);
      long offset = cells.offsetOf(lane);
      int cell = cells.cellOf(offset);
      cells.write(cell, index == cellCount - 1, encoder);
      surprise = cells.surpriseAfter(surprise, cell);
      if (cells.isOutermost(cell)) {
        lane.writeLiteral(tail);
      } else {
        tail.write(offset, cells.shift());
      }
    }
    for (int index = 0; index < symbolCount; index++) {
      row.lanes[symbols[index]].writeLiteral(tail);
    }
  }

  /** Applies the changes that their cells settle, and leaves listed those that need the tail. */
  private void readCells(long[] target) {
    int surprise = 0;
    int unsettled = 0;
    for (int index = 0; index < cellCount; index++) {
      LaneForecast lane = row.lanes[withCells[index]];
      cells.fitTo(lane, surprise);
      int cell = cells.read(index == cellCount - 1, decoder);
      surprise = cells.surpriseAfter(surprise, cell);
      if (cells.shift() == 0 && !cells.isOutermost(cell)) {
        lane.applyChange(DeltaDistribution.reopen(cells.startOf(cell)), target);
      } else {
        cellStarts[unsettled] = cells.startOf(cell);
        cellShifts[unsettled] = cells.isOutermost(cell) ? -1 : cells.shift();
        withCells[unsettled++] = lane.index;
      }
    }
    cellCount = unsettled;
  }

  private void readTail(BitReader in, long[] target) {
    for (int index = 0; index < cellCount; index++) {
      LaneForecast lane = row.lanes[withCells[index]];
      if (cellShifts[index] < 0) {
        lane.readLiteral(in, target);
      } else {
        lane.applyChange(
            DeltaDistribution.reopen(cellStarts[index] + in.read(cellShifts[index])), target);
      }
    }
    for (int index = 0; index < symbolCount; index++) {
      row.lanes[symbols[index]].readLiteral(in, target);
    }
  }

  /** Writes the first lane's index, then after each literal the step to the next lane or zero. */
  private void writeWoken() {
    for (int rank = 0; rank < row.wokenCount(); rank++) {
      LaneForecast lane = row.woken(rank);
      if (rank == 0) {
        tail.write(lane.index, Bits.width(row.lanes.length - 1));
      }
      lane.writeLiteral(tail);
      tail.writeUnsigned(rank + 1 < row.wokenCount() ? row.woken(rank + 1).index - lane.index : 0);
    }
  }

  private void readWoken(long[] rows, BitReader in, long[] target) {
    int index = (int) in.read(Bits.width(row.lanes.length - 1));
    if (index >= row.lanes.length) {
      throw new MalformedException("a row names a lane that it does not have");
    }
    int step;
    do {
      row.wake(rows, index).readLiteral(in, target);
      step = in.readUnsigned(row.lanes.length - 1 - index);
      index += step;
    } while (step > 0);
  }

  /** Divides the bits of the row just decoded among its lanes, for the bandwidth statistics. */
  private void shareCost(int bits, boolean modelled, double[] bitsByLane) {
    // A row that did not use the models is divided by the lanes' widths.
    for (LaneForecast lane : row.lanes) {
      estimatedBits[lane.index] = modelled ? 0 : lane.bits;
    }
    if (modelled) {
      estimateBits();
    }
    double total = 0;
    for (double estimate : estimatedBits) {
      total += estimate;
    }
    for (int lane = 0; lane < estimatedBits.length; lane++) {
      bitsByLane[lane] += bits * estimatedBits[lane] / total;
    }
  }

  private void estimateBits() {
    int surprise = 0;
    for (int rank = 0; rank < row.activeCount(); rank++) {
      LaneForecast lane = row.active(rank);
      estimatedBits[lane.index] = cells.laneBits(lane, row.repeatAt(rank - 1), surprise);
      if (lane.hasCell()) {
        cells.fitTo(lane, surprise);
        surprise = cells.surpriseAfter(surprise, cells.cellOf(cells.offsetOf(lane)));
      }
    }
    for (int rank = 0; rank < row.wokenCount(); rank++) {
      LaneForecast lane = row.woken(rank);
      estimatedBits[lane.index] = Bits.width(row.lanes.length - 1) + lane.literalBits() + 1;
    }
  }
}
