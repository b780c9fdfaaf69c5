package dev.netcode.udp.simulation;

import java.util.Random;
import java.util.SplittableRandom;

/**
 * A {@link SplittableRandom} as the {@link Random} that endpoints take. Random's own generator
 * gives similar first numbers for neighbouring seeds.
 */
final class SeededRandom extends Random {
  private final SplittableRandom source;

  SeededRandom(long seed) {
    super(0);
    source = new SplittableRandom(seed);
  }

  @Override
  protected int next(int bits) {
    return source.nextInt() >>> (Integer.SIZE - bits);
  }

  @Override
  public long nextLong() {
    return source.nextLong();
  }
}
