package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.compression.BaselineAges;
import dev.netcode.history.SampleRing;

/** Converts a set of baselines between a mask, {@link BaselineAges} and the wire. */
final class Baselines {
  private Baselines() {}

  /** Returns the newest few of a mask as ages. */
  static int newestOf(long mask) {
    int ages = 0;
    long left = mask & ~1L;
    for (int count = 0; count < BaselineAges.DEPTH && left != 0; count++, left &= left - 1) {
      ages = BaselineAges.append(ages, Long.numberOfTrailingZeros(left));
    }
    return ages;
  }

  static long maskOf(int ages) {
    long mask = 0;
    for (int index = 0; index < BaselineAges.count(ages); index++) {
      mask |= 1L << BaselineAges.get(ages, index);
    }
    return mask;
  }

  static void write(int ages, BitWriter out) {
    out.writeUnsigned(BaselineAges.DEPTH - BaselineAges.count(ages));
    int previous = 0;
    for (int index = 0; index < BaselineAges.count(ages); index++) {
      out.writeUnsigned(BaselineAges.get(ages, index) - previous - 1L);
      previous = BaselineAges.get(ages, index);
    }
  }

  static int read(BitReader in) {
    int ages = 0;
    int age = 0;
    for (int left = BaselineAges.DEPTH - in.readUnsigned(BaselineAges.DEPTH); left > 0; left--) {
      age += 1 + in.readUnsigned(SampleRing.SPAN);
      if (age >= SampleRing.SPAN) {
        throw new MalformedException("a baseline is too old");
      }
      ages = BaselineAges.append(ages, age);
    }
    return ages;
  }
}
