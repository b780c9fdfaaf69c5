package dev.netcode.simulation;

import dev.netcode.game.PortableRandom;

/** SplitMix64, reseeded for each entity and tick. The JDK's own cannot be reseeded in place. */
final class StepRandom extends PortableRandom {
  private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

  private long state;

  static long seed(int entitySeed, long tick) {
    return mix(mix(tick + GOLDEN_GAMMA) + entitySeed);
  }

  static long mix(long value) {
    long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  void reseed(int entitySeed, long tick) {
    state = seed(entitySeed, tick);
  }

  @Override
  public long nextLong() {
    state += GOLDEN_GAMMA;
    return mix(state);
  }
}
