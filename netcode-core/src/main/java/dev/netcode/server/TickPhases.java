package dev.netcode.server;

import dev.netcode.timing.ServerClock;

/**
 * Spreads matches' ticks over the interval. Matches share a few phases, where each could have its
 * own, so that one wake-up of a thread and one system call serve many. Thread-safe.
 */
final class TickPhases {
  // At 60 ticks a second they are 2 ms apart.
  private static final int PHASES = 8;

  private final long epochNanos;
  private final int[] matches = new int[PHASES];

  TickPhases(long epochNanos) {
    this.epochNanos = epochNanos;
  }

  /** Returns the phase with the fewest matches, and counts one more in it. */
  synchronized int take() {
    int least = 0;
    for (int phase = 1; phase < PHASES; phase++) {
      least = matches[phase] < matches[least] ? phase : least;
    }
    matches[least]++;
    return least;
  }

  synchronized void release(int phase) {
    matches[phase]--;
  }

  /** Returns the latest moment at which a tick of a phase was due. */
  long lastStart(int phase, int tickRate, long nowNanos) {
    ServerClock clock =
        new ServerClock(tickRate, 0, epochNanos + phase * 1_000_000_000L / PHASES / tickRate);
    return clock.nanosAt((long) Math.floor(clock.ticksAt(nowNanos)));
  }
}
