package dev.netcode.schema;

import dev.netcode.bits.Bits;

/** Rounds one scalar: maps its exact lane to its rounded lane, and back. */
interface Quantizer {
  int bits();

  long encode(long exact);

  /** Returns the distance between neighbouring values of a rounded float or double, or else 0. */
  default double floatStep() {
    return 0;
  }

  /** Returns the exact lane of a legal, finite value, whatever the lane holds. */
  long decode(long lane);

  /**
   * A quantizer that numbers its values with codes from lowest to highest. The lane holds the code
   * minus the origin.
   */
  interface Ranged extends Quantizer {
    long lowest();

    long highest();

    long origin();

    @Override
    default int bits() {
      return Math.max(bitsTo(lowest()), bitsTo(highest()));
    }

    default int bitsTo(long code) {
      return Bits.signedWidth(code - origin());
    }
  }

  /** Keeps every bit of an integer, a character, an id or a boolean, whose true is -1. */
  record Whole(int bits) implements Quantizer {
    @Override
    public long encode(long exact) {
      return Bits.signExtend(exact, bits);
    }

    @Override
    public long decode(long lane) {
      return Bits.signExtend(lane, bits);
    }
  }

  /** Keeps an enum's ordinal. An ordinal that no constant has becomes the first constant. */
  record Choice(int count, int bits) implements Quantizer {
    static Choice of(int count) {
      return new Choice(count, Math.max(1, Bits.width(count - 1L)));
    }

    int ordinal(long lane) {
      return (int) lane & ((1 << bits) - 1);
    }

    @Override
    public long encode(long exact) {
      return Bits.signExtend(exact, bits);
    }

    @Override
    public long decode(long lane) {
      return ordinal(lane) < count ? Bits.signExtend(lane, bits) : 0;
    }
  }

  /** Keeps every bit of a finite float or double, and makes any other zero. */
  record Finite(int bits) implements Quantizer {

    @Override
    public long encode(long exact) {
      return NumericType.isFinite(exact, bits) ? exact : 0;
    }

    @Override
    public long decode(long lane) {
      return encode(Bits.signExtend(lane, bits));
    }
  }

  /** Rounds an {@code @Axis} to 127 steps each way between -1 and 1. */
  record Stick(NumericType type) implements Quantizer {
    private static final int STEPS = 127;

    @Override
    public int bits() {
      return Byte.SIZE;
    }

    @Override
    public long encode(long exact) {
      // NaN passes through the clamp and casts to 0.
      return (long) Math.rint(Math.max(-1, Math.min(type.value(exact), 1)) * STEPS);
    }

    @Override
    public long decode(long lane) {
      return type.lane(Math.max(-STEPS, Math.min(lane, STEPS)) / (double) STEPS);
    }
  }

  /** Divides a turn into a power of two of steps, so that the lane wraps as the angle does. */
  record Angle(NumericType type, double turn, int bits) implements Quantizer {
    @Override
    public double floatStep() {
      return turn / (1 << bits);
    }

    @Override
    public long encode(long exact) {
      // NaN, which is also the remainder of infinity, casts to 0.
      return Bits.signExtend(
          (long) Math.rint(NumericType.wrapAngle(type.value(exact), turn) / turn * (1 << bits)),
          bits);
    }

    @Override
    public long decode(long lane) {
      return type.lane(Bits.signExtend(lane, bits) * turn / (1 << bits));
    }
  }
}
