package dev.netcode.lab.yard;

import java.util.random.RandomGenerator;

/**
 * What a seed picks beside its faults. Whatever is costly to play is rare.
 *
 * @param teleports how often each runner and the beacon have teleported when they first appear
 * @param guestsPerSecond how many come and go beside the four seats
 * @param keepsPlaces whether the server has a rejoin hook
 */
record Settings(
    Rules rules,
    int bytesPerSecond,
    int historyTicks,
    boolean chains,
    long firstTick,
    int teleports,
    int crates,
    int walkers,
    int bellsPerSecond,
    int maxParcelBytes,
    double guestsPerSecond,
    boolean keepsPlaces) {
  static final int AMPLE_BYTES_PER_SECOND = 256_000;

  static Settings pick(RandomGenerator random, boolean interactions) {
    Rules rules = Rules.pick(random, interactions);
    boolean tight = random.nextInt(4) == 0;
    return new Settings(
        rules,
        tight ? oneOf(random, 8_000, 12_000, 32_000) : AMPLE_BYTES_PER_SECOND,
        random.nextInt(4) == 0 ? rules.tickRate() / 3 : 2 * rules.tickRate(),
        random.nextInt(8) != 0,
        firstTick(random, rules),
        Math.max(0, oneOf(random, 0, 128, 256) - random.nextInt(4)),
        random.nextInt(10) == 0 ? 120 : 10,
        random.nextInt(tight ? 8 : 50) == 0 ? oneOf(random, 60, 300) : 1,
        random.nextInt(16) == 0 ? oneOf(random, 100, 1_000) : 1,
        tight ? 4_000 : random.nextInt(16) == 0 ? 300_000 : 20_000,
        random.nextInt(24) == 0 ? 2 : random.nextInt(3) == 0 ? 0.15 : 0,
        random.nextBoolean());
  }

  int tickRate() {
    return rules.tickRate();
  }

  /** Returns 0, or a tick just before a short number of ticks or of snapshots wraps. */
  private static long firstTick(RandomGenerator random, Rules rules) {
    long wrap = (long) rules.ticksPerSnapshot() << oneOf(random, 15, 16, 17, 24, 31, 32);
    return random.nextInt(4) == 0 ? 0 : wrap - random.nextInt(20 * rules.tickRate());
  }

  private static int oneOf(RandomGenerator random, int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
