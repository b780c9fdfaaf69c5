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
  // Beyond this many sets of baselines an entity's last encoding is overwritten.
  private static final int MAX_ENCODINGS = 8;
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

  /** Returns the encoding of an entity, which is valid until the next call for the same history. */
  EncodedEntity encode(SnapshotHistory history, long snapshot, int ages, CodebookSet codebooks) {
    long key = EncodedEntity.key(codebooks, ages);
    EncodedEntity encoding = history.encodings;
    for (int tried = 1; encoding.snapshot == snapshot; tried++) {
      if (encoding.key == key) {
        return encoding;
      }
      if (tried == MAX_ENCODINGS) {
        break;
      }
      if (encoding.next == null) {
        encoding.next = new EncodedEntity();
      }
      encoding = encoding.next;
    }
    encoding.snapshot = snapshot;
    encoding.key = key;
    fill(encoding, history, ages, codebooks);
    return encoding;
  }

  private void fill(
      EncodedEntity encoding, SnapshotHistory history, int ages, CodebookSet codebooks) {
    LayoutLearner layoutLearner = learners[history.wireLayout.index()];
    if (layoutLearner == null) {
      layoutLearner =
          new LayoutLearner(
              new LayoutCoder(history.wireLayout), new CodebookLearner(history.wireLayout.lanes()));
      learners[history.wireLayout.index()] = layoutLearner;
    }
    for (int index = 0; index < BaselineAges.count(ages); index++) {
      baselines[index] = history.offset(encoding.snapshot - BaselineAges.get(ages, index));
    }
    int value = history.offset(encoding.snapshot);
    Trajectory now = history.trajectory(encoding.snapshot);
    Trajectory before =
        BaselineAges.count(ages) < 2
            ? null
            : history.trajectory(encoding.snapshot - BaselineAges.get(ages, 0));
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
            encoding.snapshot,
            before,
            now,
            writer);
    layoutLearner
        .learner()
        .observe(history.rows, value, baselines, ages, TrajectoryCoder.lanesOf(now));
    encoding.set(writer, reader);
    encoded++;
    int layout = history.wireLayout.index();
    meanBits[layout] +=
        (encoding.bitCount - meanBits[layout]) * (meanBits[layout] == 0 ? 1 : MEAN_WEIGHT);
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
