package dev.netcode.compression;

import dev.netcode.schema.Lane;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Learns one codebook from the first rows of a game. Not thread-safe. */
public final class CodebookLearner {
  private static final int ROWS = 2000;
  private final RowCoder coder;
  private final int[] widths;
  private int observed;
  private boolean published;

  public CodebookLearner(List<Lane> lanes) {
    coder = new RowCoder(lanes);
    widths = new int[lanes.size()];
  }

  public void observe(long[] rows, int value, int[] baselines, int ages) {
    if (observed < ROWS) {
      observed++;
      for (int lane = 0; lane < widths.length; lane++) {
        long zigzag = coder.zigzagError(lane, rows, value, baselines, ages);
        widths[lane] += Long.SIZE - Long.numberOfLeadingZeros(zigzag);
      }
    }
  }

  public @Nullable Codebook improve(Codebook current, double receiversPerEncoding) {
    if (published || observed < ROWS) {
      return null;
    }
    published = true;
    byte[] lowBits = new byte[widths.length];
    for (int lane = 0; lane < widths.length; lane++) {
      lowBits[lane] = (byte) (widths[lane] / ROWS);
    }
    return new Codebook(lowBits);
  }
}
