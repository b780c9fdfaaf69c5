package dev.netcode.lab.yard;

import java.util.random.RandomGenerator;

/** What a seed picks beside its faults. */
record Settings(
    boolean fastSnapshots,
    int bytesPerSecond,
    int historyTicks,
    boolean chains,
    long firstTick,
    int crates,
    int maxParcelBytes) {
  static final int FEW_CRATES = 12;

  static Settings pick(RandomGenerator random) {
    boolean tight = random.nextInt(4) == 0;
    return new Settings(
        random.nextInt(3) == 0,
        tight ? 12_000 : 256_000,
        random.nextInt(4) == 0 ? 20 : 120,
        random.nextInt(8) != 0,
        // Just before the short numbers of ticks and snapshots wrap.
        random.nextBoolean() ? 0 : (1L << 17) - random.nextInt(1_500),
        random.nextInt(6) == 0 ? 120 : FEW_CRATES,
        tight ? 4_000 : random.nextInt(16) == 0 ? 300_000 : 20_000);
  }
}
