package dev.netcode.compression;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;

/** A number or an angle that changes at a constant speed. */
final class LineCourse extends Course {
  private final int lane;
  private final int bits;
  private final long start;
  private final long speed;

  LineCourse(int lane, int bits, long anchor, long start, long speed) {
    super(anchor);
    this.lane = lane;
    this.bits = bits;
    this.start = wrapStart(start, bits);
    this.speed = speed;
  }

  static LineCourse read(int lane, int bits, long anchor, Reference reference, BitReader in) {
    long speed = reference.speed(lane, bits) + readNear(FINE_BITS, in);
    return new LineCourse(
        lane,
        bits,
        anchor,
        expectedStart(lane, anchor, speed, reference) + readNear(START_BITS, in),
        speed);
  }

  @Override
  void write(Reference reference, BitWriter out) {
    writeNear(speed - reference.speed(lane, bits), FINE_BITS, out);
    writeNear(
        wrapStart(start - expectedStart(lane, anchor, speed, reference), bits), START_BITS, out);
  }

  @Override
  void forecast(long snapshot, long[] fine) {
    fine[lane] = (start << (FINE_BITS - START_BITS)) + speed * (snapshot - anchor);
  }

  private static long expectedStart(int lane, long anchor, long speed, Reference reference) {
    return (reference.value(lane) << START_BITS)
        + ((speed * (anchor - reference.snapshot)) >> (FINE_BITS - START_BITS));
  }

  private static long wrapStart(long start, int bits) {
    return Bits.signExtend(start, Math.min(Long.SIZE, bits + START_BITS));
  }
}
