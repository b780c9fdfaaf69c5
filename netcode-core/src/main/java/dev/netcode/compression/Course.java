package dev.netcode.compression;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;

/**
 * The steady motion of one field, from which both ends compute its lanes with integers. Immutable.
 */
abstract sealed class Course permits LineCourse, SpinCourse {
  /** Forecasts and speeds are in steps, with this many bits of fraction. */
  static final int FINE_BITS = 11;

  /** A starting point has this many. */
  static final int START_BITS = 5;

  /** The snapshot at which it starts. */
  final long anchor;

  Course(long anchor) {
    this.anchor = anchor;
  }

  /** Fills in its lanes of a row of fine values. */
  abstract void forecast(long snapshot, long[] fine);

  /** Writes all but the anchor, as a difference from what the baselines suggest. */
  abstract void write(Reference reference, BitWriter out);

  /** Writes a signed number that is usually no wider than some bits. */
  static void writeNear(long value, int plainBits, BitWriter out) {
    long zigzag = Bits.zigzag(value);
    out.writeUnsigned(zigzag >>> plainBits);
    out.write(zigzag, plainBits);
  }

  static long readNear(int plainBits, BitReader in) {
    return Bits.unzigzag(in.readUnsigned() << plainBits | in.read(plainBits));
  }

  /** A row's two newest baselines, against which a new course is written. */
  static final class Reference {
    private final long[] rows;
    private final int[] baselines;
    private final int ages;
    final long snapshot;

    Reference(long[] rows, int[] baselines, int ages, long snapshot) {
      this.rows = rows;
      this.baselines = baselines;
      this.ages = ages;
      this.snapshot = snapshot - BaselineAges.get(ages, 0);
    }

    long value(int lane) {
      return ages == 0 ? 0 : rows[baselines[0] + lane];
    }

    /** Returns the fine speed between the baselines, or 0 if there are not two. */
    long speed(int lane, int bits) {
      return BaselineAges.count(ages) < 2
          ? 0
          : (Bits.signExtend(value(lane) - rows[baselines[1] + lane], bits) << FINE_BITS)
              / (BaselineAges.get(ages, 1) - BaselineAges.get(ages, 0));
    }
  }
}
