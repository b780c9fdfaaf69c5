package dev.netcode.replication;

/**
 * Decides how far to trust snapshots that are still in flight. Fresh baselines halve the bits, but
 * losing one spoils all that build on it until the server hears of it, a round trip later.
 */
final class BaselinePolicy {
  // One chain is used after a spell without loss of this many repair times. Whatever the rate of
  // loss, its stalls then take under 1 / (e * 250) of the time.
  private static final int CLEAN_REPAIRS = 250;

  // With interleaved chains a loss leaves single gaps for a while, which only a high rate hides.
  private static final int INTERLEAVING_SNAPSHOT_RATE = 50;
  private static final double INTERLEAVING_ENTRY_LOSS = 0.014;
  private static final double INTERLEAVING_EXIT_LOSS = 0.021;
  private static final double LOSS_WEIGHT = 1.0 / 256;

  // A longer round trip gets more chains, so that a loss leaves no more gaps than this.
  private static final double MAX_GAPS_PER_LOSS = 4.5;
  private static final int REPAIR_SLACK_SNAPSHOTS = 2;

  // The ages of one of several chains, by their number. Beyond the last, none is trusted.
  private static final long[] CHAIN_AGES = {
    0, -1L, 0x5555555555555555L, 0x9249249249249249L, 0x1111111111111111L
  };

  private final boolean enabled;
  private final boolean fast;
  private long cleanSnapshots = Integer.MAX_VALUE;
  private double loss;
  private boolean lossy;

  BaselinePolicy(boolean enabled, double snapshotRate) {
    this.enabled = enabled;
    fast = snapshotRate >= INTERLEAVING_SNAPSHOT_RATE;
  }

  void lossSeen() {
    cleanSnapshots = 0;
    loss += LOSS_WEIGHT;
  }

  /** Returns the ages at which an unacknowledged snapshot may be a baseline. Call once for each. */
  long trustedAges(double roundTripSnapshots) {
    cleanSnapshots++;
    loss *= 1 - LOSS_WEIGHT;
    lossy = loss > (lossy ? INTERLEAVING_ENTRY_LOSS : INTERLEAVING_EXIT_LOSS);
    int chains = enabled ? chains(roundTripSnapshots + REPAIR_SLACK_SNAPSHOTS) : 0;
    return chains < CHAIN_AGES.length ? CHAIN_AGES[chains] : 0;
  }

  private int chains(double repairSnapshots) {
    if (cleanSnapshots > CLEAN_REPAIRS * repairSnapshots) {
      return 1;
    }
    return fast && !lossy ? Math.max(2, (int) Math.ceil(repairSnapshots / MAX_GAPS_PER_LOSS)) : 0;
  }
}
