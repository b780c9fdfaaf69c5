package dev.netcode.compression;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.schema.Lane;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Codes a row against its baselines. Not thread-safe. */
public final class RowCoder {
  private final List<Lane> lanes;

  public RowCoder(List<Lane> lanes) {
    this.lanes = List.copyOf(lanes);
  }

  public void encode(
      Codebook book, long[] rows, int value, int[] baselines, int ages, BitWriter out) {
    for (int lane = 0; lane < lanes.size(); lane++) {
      long zigzag = zigzagError(lane, rows, value, baselines, ages);
      int width = Math.max(book.lowBits[lane], Long.SIZE - Long.numberOfLeadingZeros(zigzag));
      out.writeUnsigned(width - book.lowBits[lane]);
      out.write(zigzag, width);
    }
  }

  public void decode(
      Codebook book,
      long[] rows,
      int[] baselines,
      int ages,
      BitReader in,
      long[] target,
      double @Nullable [] bitsByLane) {
    for (int lane = 0; lane < lanes.size(); lane++) {
      int before = in.remainingBits();
      long zigzag = in.read(book.lowBits[lane] + in.readUnsigned(Long.SIZE - book.lowBits[lane]));
      long error = (zigzag >>> 1) ^ -(zigzag & 1);
      target[lane] = lanes.get(lane).wrap(predict(lane, rows, baselines, ages) + error);
      if (bitsByLane != null) {
        bitsByLane[lane] += before - in.remainingBits();
      }
    }
  }

  long zigzagError(int lane, long[] rows, int value, int[] baselines, int ages) {
    long error = lanes.get(lane).wrap(rows[value + lane] - predict(lane, rows, baselines, ages));
    return (error << 1) ^ (error >> 63);
  }

  private long predict(int lane, long[] rows, int[] baselines, int ages) {
    long newest = ages == 0 ? 0 : rows[baselines[0] + lane];
    if (Ages.count(ages) < 2 || lanes.get(lane).shape() == Lane.Shape.SYMBOL) {
      return newest;
    }
    long step = lanes.get(lane).wrap(newest - rows[baselines[1] + lane]);
    return newest + step * Ages.get(ages, 0) / (Ages.get(ages, 1) - Ages.get(ages, 0));
  }
}
