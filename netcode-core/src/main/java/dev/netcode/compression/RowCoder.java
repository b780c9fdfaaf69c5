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
 * seven ones and the {@link RawRow raw lanes}, or an arithmetic-coded word and a tail. The word
 * says whether any sleeping lane woke, which active lanes changed, and the {@link DeltaDistribution
 * cell} of each change. The tail has each change's place in its cell or its {@link Literals
 * literal}, then the symbols' literals, then the woken lanes.
 */
public final class RowCoder {
  /**
   * The most by which an encoding exceeds the sum of its lanes' widths, and the usual width of one
   * wide lane.
   */
  public static final int MAX_OVERHEAD_BITS = 1 + RESERVED_ONES;

  private final RowForecast row;
  private final RawRow raw;
  private final DeltaDistribution cells = new DeltaDistribution();
  private final ArithmeticEncoder encoder = new ArithmeticEncoder();
  private final ArithmeticDecoder decoder = new ArithmeticDecoder();
  private final BitWriter tail = new BitWriter();
  private final LaneBitCosts shares;

  // Ranks of the active lanes that changed, by how their changes are coded.
  private final int[] withCells;
  private final int[] symbols;
  private int cellCount;
  private int symbolCount;

  public RowCoder(List<Lane> lanes) {
    row = new RowForecast(lanes);
    raw = new RawRow(lanes);
    withCells = new int[lanes.size()];
    symbols = new int[lanes.size()];
    shares = new LaneBitCosts(row);
  }

  /**
   * Appends a row's encoding.
   *
   * @param rows holds the row and its baselines, each value sign-extended from its lane's width
   * @param value the row's offset
   * @param baselines an offset for each of the {@link BaselineAges}, newest first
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
      encoder.writeFlag(Math.min(row.wokenCount, 1), row.wakeChance(book));
    }
    writeFlags();
    writeChanges();
    writeWoken();
    int rawRoom = encoder.bitCount() + tail.bitCount() - RESERVED_ONES;
    // The first test spares nearly every row the second, which looks at each lane.
    if (raw.usualBits < rawRoom && raw.bitsOf(rows, value) < rawRoom) {
      out.write(-1, RESERVED_ONES);
      raw.write(rows, value, out);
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
          row.hasWakeFlag() ? decoder.readFlag(row.wakeChance(book)) == 1 : row.activeCount == 0;
      readFlags();
      readCells();
      decoder.finish();
      readTail(in, target);
      row.wokenCount = 0;
      if (woke) {
        readWoken(rows, in, target);
      }
    } else {
      in.skip(RESERVED_ONES);
      raw.read(in, target);
    }
    if (bitsByLane != null) {
      shares.add(before - in.remainingBits(), modelled, bitsByLane);
    }
  }

  private void writeFlags() {
    cellCount = 0;
    symbolCount = 0;
    int afterRepeat = 0;
    for (int rank = 0; rank < row.activeCount; rank++) {
      LaneForecast lane = row.active(rank);
      encoder.writeFlag(1 - lane.repeat, lane.changeChance(afterRepeat));
      afterRepeat = lane.repeat;
      listIfChanged(rank, lane);
    }
  }

  private void readFlags() {
    cellCount = 0;
    symbolCount = 0;
    int afterRepeat = 0;
    for (int rank = 0; rank < row.activeCount; rank++) {
      LaneForecast lane = row.active(rank);
      lane.repeat = 1 - decoder.readFlag(lane.changeChance(afterRepeat));
      afterRepeat = lane.repeat;
      listIfChanged(rank, lane);
    }
  }

  private void listIfChanged(int rank, LaneForecast lane) {
    if (lane.symbol) {
      symbols[symbolCount] = rank;
      symbolCount += 1 - lane.repeat;
    } else {
      withCells[cellCount] = rank;
      cellCount += 1 - lane.repeat;
    }
  }

  private void writeChanges() {
    int surprise = 0;
    for (int index = 0; index < cellCount; index++) {
      LaneForecast lane = row.active(withCells[index]);
      cells.aim(lane, row.repeatsAround(withCells[index]), surprise);
      long offset = cells.offsetOf(lane);
      int cell = cells.cellOf(offset);
      cells.write(cell, index == cellCount - 1, encoder);
      surprise = cells.surpriseAfter(surprise, cell);
      if (cells.isOutermost(cell)) {
        Literals.write(lane, tail);
      } else {
        tail.write(offset, cells.shift);
      }
    }
    for (int index = 0; index < symbolCount; index++) {
      Literals.write(row.active(symbols[index]), tail);
    }
  }

  private void readCells() {
    int surprise = 0;
    for (int index = 0; index < cellCount; index++) {
      LaneForecast lane = row.active(withCells[index]);
      cells.aim(lane, row.repeatsAround(withCells[index]), surprise);
      int cell = cells.read(index == cellCount - 1, decoder);
      surprise = cells.surpriseAfter(surprise, cell);
      lane.change = cells.startOf(cell);
      lane.tailBits = cells.isOutermost(cell) ? -1 : cells.shift;
    }
  }

  private void readTail(BitReader in, long[] target) {
    for (int index = 0; index < cellCount; index++) {
      LaneForecast lane = row.active(withCells[index]);
      lane.change =
          lane.tailBits < 0
              ? Literals.read(lane, in)
              : lane.wrap(DeltaDistribution.reopen(lane.change + in.read(lane.tailBits)));
      target[lane.index] = lane.valueAfter(lane.change);
    }
    for (int index = 0; index < symbolCount; index++) {
      readLiteral(row.active(symbols[index]), in, target);
    }
  }

  private static void readLiteral(LaneForecast lane, BitReader in, long[] target) {
    lane.change = Literals.read(lane, in);
    target[lane.index] = lane.valueAfter(lane.change);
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
      readLiteral(row.wake(rows, index), in, target);
      step = in.readUnsigned(row.lanes.length - 1 - index);
      index += step;
    } while (step > 0);
  }
}
