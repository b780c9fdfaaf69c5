package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.WireLayout;
import dev.netcode.compression.BaselineAges;
import dev.netcode.compression.Codebook;
import dev.netcode.compression.CodebookLearner;
import dev.netcode.compression.Trajectory;
import dev.netcode.compression.TrajectoryCoder;
import org.jspecify.annotations.Nullable;

/** Encodes each entity once for all clients with the same baselines, and learns codebooks. */
final class SharedEncoder {

  private static final float MEAN_WEIGHT = 1f / 128;

  private final @Nullable LayoutLearner[] learners;
  // By wire layout: a running mean of the bits in a row, or 0 before the first.
  private final float[] meanBits;
  private final BitWriter writer = new BitWriter();
  private final BitReader reader = new BitReader();
  private final int[] baselines = new int[BaselineAges.DEPTH];
  CodebookSet latest;
  private long encoded;
  long updatesSent;

  SharedEncoder(int wireLayoutCount) {
    learners = new LayoutLearner[wireLayoutCount];
    meanBits = new float[wireLayoutCount];
    latest = new CodebookSet(wireLayoutCount);
  }

  /**
   * Returns the slot of an entity's encoding, which is valid until the next call for the same
   * history.
   */
  int encode(SnapshotHistory history, long snapshot, int ages, CodebookSet codebooks) {
    long key = EncodedRows.key(codebooks, ages);
    int slot = history.encodings.find(snapshot, key, 0);
    if (slot != EncodedRows.ABSENT) {
      return slot;
    }
    write(history, snapshot, ages, codebooks);
    return history.encodings.add(snapshot, key, writer, reader);
  }

  private void write(SnapshotHistory history, long snapshot, int ages, CodebookSet codebooks) {
    LayoutLearner layoutLearner = learners[history.wireLayout.index()];
    if (layoutLearner == null) {
      layoutLearner =
          new LayoutLearner(
              new LayoutCoder(history.wireLayout), new CodebookLearner(history.wireLayout.lanes()));
      learners[history.wireLayout.index()] = layoutLearner;
    }
    for (int index = 0; index < BaselineAges.count(ages); index++) {
      baselines[index] = history.offset(snapshot - BaselineAges.get(ages, index));
    }
    int value = history.offset(snapshot);
    Trajectory now = history.trajectory(snapshot);
    Trajectory before = ages == 0 ? null : history.trajectory(snapshot - BaselineAges.get(ages, 0));
    writer.clear();
    layoutLearner
        .coder()
        .rows
        .encode(
            codebooks.book(layoutLearner.coder()),
            history.rows,
            value,
            baselines,
            ages,
            snapshot,
            before,
            now,
            writer);
    layoutLearner
        .learner()
        .observe(history.rows, value, baselines, ages, TrajectoryCoder.lanesOf(now));

    encoded++;
    int layout = history.wireLayout.index();
    meanBits[layout] +=
        (writer.bitCount() - meanBits[layout]) * (meanBits[layout] == 0 ? 1 : MEAN_WEIGHT);
  }

  /** Returns about how many bits a row of a layout has lately taken. */
  float usualBits(WireLayout<?> wireLayout) {
    float mean = meanBits[wireLayout.index()];
    return mean > 0 ? mean : wireLayout.layout().maxBits();
  }

  /** Publishes the codebooks that would now pay for themselves. */
  void improve(int viewers) {
    if (encoded == 0 || viewers == 0) {
      return;
    }
    double receiversPerEncoding = Math.min(1, (double) updatesSent / viewers / encoded);
    encoded = 0;
    updatesSent = 0;
    for (LayoutLearner layoutLearner : learners) {
      if (layoutLearner != null) {
        Codebook better =
            layoutLearner
                .learner()
                .improve(latest.book(layoutLearner.coder()), receiversPerEncoding);
        if (better != null) {
          latest = latest.with(layoutLearner.coder().wireLayout, better);
        }
      }
    }
  }

  private record LayoutLearner(LayoutCoder coder, CodebookLearner learner) {}
}
