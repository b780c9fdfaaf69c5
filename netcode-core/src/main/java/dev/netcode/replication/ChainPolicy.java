package dev.netcode.replication;

/**
 * Decides how far to trust snapshots that are still in flight. Fresh baselines halve the bits, but
 * losing one spoils all that build on it until the server hears of it, a round trip later.
 */
final class ChainPolicy {
  private static final long ALL_AGES = -1L;
  private static final long EVEN_AGES = 0x5555555555555555L;
  // One chain is used after a spell without loss of this many round trips. Whatever the rate of
  // loss, the stalls then take under 1 / (e * 100) of the time.
  private static final int CLEAN_ROUND_TRIPS = 100;
  // With two chains a loss halves the snapshot rate for a while, which only a high rate hides.
  private static final int TWO_CHAIN_SNAPSHOT_RATE = 50;
  private static final double TWO_CHAIN_ENTRY_LOSS = 0.014;
  private static final double TWO_CHAIN_EXIT_LOSS = 0.021;
  private static final double LOSS_WEIGHT = 1.0 / 256;

  private final boolean enabled;
  private final boolean fast;
  private long cleanSnapshots = Integer.MAX_VALUE;
  private double loss;
  private boolean lossy;

  ChainPolicy(boolean enabled, double snapshotRate) {
    this.enabled = enabled;
    fast = snapshotRate >= TWO_CHAIN_SNAPSHOT_RATE;
  }

  void lossSeen() {
    cleanSnapshots = 0;
    loss += LOSS_WEIGHT;
  }

  /** Returns the ages at which an unacknowledged snapshot may be a baseline. Call once for each. */
  long trustedAges(double roundTripSnapshots) {
    cleanSnapshots++;
    loss *= 1 - LOSS_WEIGHT;
    lossy = loss > (lossy ? TWO_CHAIN_ENTRY_LOSS : TWO_CHAIN_EXIT_LOSS);
    if (!enabled) {
      return 0;
    }
    if (cleanSnapshots > CLEAN_ROUND_TRIPS * (roundTripSnapshots + 2)) {
      return ALL_AGES;
    }
    return fast && !lossy ? EVEN_AGES : 0;
  }
}
