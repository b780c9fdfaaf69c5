package dev.netcode.testkit.network;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of a {@link Link}. They never change once a link holds them. */
final class LinkSettings implements Cloneable {
  long latencyNanos;
  long jitterNanos;
  double loss;
  double burstLoss;
  double burstLength = 1;
  double reordering;
  long holdNanos;
  double duplication;
  List<Outage> outages = List.of();
  long bitsPerSecond;
  @Nullable CapacityTrace capacityTrace;

  /** Zero where the rate is unlimited. */
  int queueBytes;

  @Nullable DelayTrace delayTrace;
  int largestDatagramBytes = Integer.MAX_VALUE;

  LinkSettings copy() {
    try {
      return (LinkSettings) clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  List<@Nullable Object> values() {
    return Arrays.asList(
        latencyNanos,
        jitterNanos,
        loss,
        burstLoss,
        burstLength,
        reordering,
        holdNanos,
        duplication,
        outages,
        bitsPerSecond,
        capacityTrace,
        queueBytes,
        delayTrace,
        largestDatagramBytes);
  }

  boolean isOutAt(long nowNanos) {
    for (int i = 0; i < outages.size(); i++) {
      Outage outage = outages.get(i);
      if (nowNanos >= outage.startNanos && nowNanos < outage.startNanos + outage.lengthNanos) {
        return true;
      }
    }
    return false;
  }

  record Outage(long startNanos, long lengthNanos) {}
}
