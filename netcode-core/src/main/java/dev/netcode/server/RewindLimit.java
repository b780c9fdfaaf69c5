package dev.netcode.server;

import dev.netcode.acks.Acks;
import dev.netcode.catalog.Catalog;
import dev.netcode.input.InputReceiver;

/** How far into the past a client may claim to have been looking. */
record RewindLimit(Catalog<?> catalog, long capNanos) {
  // Beyond the round trip and its input's wait, an honest client is behind by its view delay.
  private static final double JITTER_ALLOWANCE = 4;
  private static final double BUFFER_ALLOWANCE_NANOS = 100e6;
  private static final int BUFFER_ALLOWANCE_SNAPSHOTS = 3;

  /** Returns the moment claimed, as far back as the link explains. */
  double viewTick(InputReceiver<?> inputs, Acks acks, long tick) {
    double claimedTick = inputs.viewTick();
    if (Double.isNaN(claimedTick)) {
      return (double) tick;
    }
    double linkNanos =
        Math.max(acks.roundTripNanos(), acks.latestRoundTripNanos())
            + JITTER_ALLOWANCE * (double) acks.jitterNanos();
    double explainedTicks =
        catalog.toTicks(linkNanos + BUFFER_ALLOWANCE_NANOS)
            + inputs.lastWaitTicks()
            + BUFFER_ALLOWANCE_SNAPSHOTS * catalog.ticksPerSnapshot();
    double earliestTick =
        (double) tick - Math.min(catalog.toTicks((double) capNanos), explainedTicks);
    return Math.min((double) tick, Math.max(claimedTick, earliestTick));
  }
}
