package dev.netcode.fuzz;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.WireLayout;
import dev.netcode.compression.BaselineAges;
import dev.netcode.compression.Codebook;
import dev.netcode.compression.RowCoder;
import dev.netcode.schema.Lane;
import java.util.List;

/**
 * A Jazzer target for all that a client decodes: snapshots, events, messages, codebooks and bulk
 * fields.
 */
public final class DownlinkFuzzer {
  private static final List<Lane> LANES = WireLayout.allOf(FuzzGame.GAME.catalog()).get(4).lanes();

  private DownlinkFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    new FuzzMatch().run(data, false);
    decodeWithCodebook(data);
    BulkFuzzing.run(data);
  }

  /** A match this short seldom sends a codebook, so they are tried on their own. */
  private static void decodeWithCodebook(byte[] data) {
    try {
      Codebook book = Codebook.fromBytes(LANES, data);
      long[] rows = new long[2 * LANES.size()];
      for (int lane = 0; lane < LANES.size() && data.length > 0; lane++) {
        rows[lane] = LANES.get(lane).wrap((long) data[lane % data.length] << lane);
      }
      int ages = BaselineAges.append(BaselineAges.append(0, 1), 2);
      int[] baselines = {0, LANES.size()};
      new RowCoder(LANES)
          .decode(
              book,
              rows,
              baselines,
              ages,
              0,
              new BitReader().wrap(data),
              new long[LANES.size()],
              null);
    } catch (MalformedException refused) {
      // The one way in which a decoder may fail.
    }
  }
}
