package dev.netcode.testkit.network;

/**
 * Random numbers that are a function of the kind of fault and the datagram's index, and not a
 * sequence. Changing one fault of a link therefore leaves the choices of the others as they were.
 */
record FaultRandom(long seed) {
  enum FaultKind {
    LOSS(0),
    BURST(1),
    JITTER(2),
    REORDERING(3),
    DUPLICATION(4);

    private final int key;

    FaultKind(int key) {
      this.key = key;
    }
  }

  /** Returns a source that is independent of this one, and of that for any other key. */
  FaultRandom fork(long key) {
    return new FaultRandom(mix(mix(seed) + key));
  }

  /** Returns a number from 0 up to 1. */
  double roll(FaultKind fault, long index) {
    return (mix(mix(seed) + index * 8 + fault.key) >>> 11) * 0x1p-53;
  }

  boolean chance(FaultKind fault, long index, double share) {
    return share > 0 && roll(fault, index) < share;
  }

  /** SplitMix64, which the JDK offers only through an object that each roll would allocate. */
  private static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
