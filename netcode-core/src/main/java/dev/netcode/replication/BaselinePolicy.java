package dev.netcode.replication;

/**
 * Decides which unacknowledged snapshots may serve as baselines. Recent baselines halve the bits,
 * but if one is lost, every snapshot that builds on it is undecodable until the server hears of the
 * loss, a round trip later.
 *
 * <p>On a clean link each snapshot builds on the last, in one chain. With light loss, snapshots
 * alternate between several chains, so that a loss breaks only one. Otherwise only acknowledged
 * snapshots are used.
 */
final class BaselinePolicy {
  static final int MAX_CHAINS = 4;

  // A single chain is used once no loss has been seen for this many times the time that a repair
  // takes. At any rate of loss, a broken chain then costs under 1 / (e * 250) of the time.
  private static final int CLEAN_REPAIRS = 250;

  // A loss in one of several chains leaves one-snapshot gaps for a while, which only a high
  // snapshot rate hides.
  private static final int INTERLEAVING_SNAPSHOT_RATE = 50;
  private static final double INTERLEAVING_ENTRY_LOSS = 0.014;
  private static final double INTERLEAVING_EXIT_LOSS = 0.021;
  private static final double LOSS_WEIGHT = 1.0 / 256;

  // A longer round trip gets more chains, so that a loss leaves no more gaps than this.
  private static final double MAX_GAPS_PER_LOSS = 4.5;
  private static final int REPAIR_SLACK_SNAPSHOTS = 2;

  // By number of chains: the mask of the snapshots in the present one's chain. If more are needed,
  // none is used.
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

  /**
   * Returns the mask of the snapshots that may be baselines before they are acknowledged. Call it
   * once for each snapshot.
   */
  long trustedAges(double roundTripSnapshots) {
    cleanSnapshots++;
    loss *= 1 - LOSS_WEIGHT;
    lossy = loss > (lossy ? INTERLEAVING_ENTRY_LOSS : INTERLEAVING_EXIT_LOSS);
    int chains = enabled ? chains(roundTripSnapshots + REPAIR_SLACK_SNAPSHOTS) : 0;
    return chains <= MAX_CHAINS ? CHAIN_AGES[chains] : 0;
  }

  private int chains(double repairSnapshots) {
    if (cleanSnapshots > CLEAN_REPAIRS * repairSnapshots) {
      return 1;
    }
    return fast && !lossy ? Math.max(2, (int) Math.ceil(repairSnapshots / MAX_GAPS_PER_LOSS)) : 0;
  }
}
