package dev.netcode.testkit.network;

import java.util.SplittableRandom;

/**
 * Random numbers addressed by fault and datagram rather than drawn in turn, so that changing one
 * fault leaves every other fault's choices as they were.
 */
record Dice(long seed) {
  enum Fault {
    LOSS(0),
    BURST(1),
    JITTER(2),
    REORDERING(3),
    DUPLICATION(4);

    private final int key;

    Fault(int key) {
      this.key = key;
    }
  }

  /** Returns dice that are independent of these, and of those for any other key. */
  Dice fork(long key) {
    return new Dice(new SplittableRandom(new SplittableRandom(seed).nextLong() + key).nextLong());
  }

  /** Returns a number from 0 up to 1. */
  double roll(Fault fault, long index) {
    return (fork(index * 8 + fault.key).seed >>> 11) * 0x1p-53;
  }

  boolean chance(Fault fault, long index, double share) {
    return share > 0 && roll(fault, index) < share;
  }
}
