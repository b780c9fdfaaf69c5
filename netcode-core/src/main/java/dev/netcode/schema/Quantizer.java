package dev.netcode.schema;

/** Maps the exact lane of one scalar to the lane that travels, and back. */
interface Quantizer {
  int bits();

  default Lane.Shape shape() {
    return Lane.Shape.NUMBER;
  }

  long encode(long exact);

  /** Returns the exact lane of a legal, finite value, whatever the lane holds. */
  long decode(long lane);

  /** Returns the width of the narrowest signed lane that holds a value. */
  static int signedBits(long value) {
    return Long.SIZE + 1 - Long.numberOfLeadingZeros(value ^ (value >> 63));
  }

  /** Rounds to a range of codes. A lane is a code less the origin. */
  interface Ranged extends Quantizer {
    long lowest();

    long highest();

    long origin();

    @Override
    default int bits() {
      return Math.max(bitsToLowest(), bitsToHighest());
    }

    default int bitsToLowest() {
      return signedBits(lowest() - origin());
    }

    default int bitsToHighest() {
      return signedBits(highest() - origin());
    }
  }

  /** Keeps every bit of an integer, a character or an id. */
  record Whole(int bits, Lane.Shape shape) implements Quantizer {
    @Override
    public long encode(long exact) {
      return Lane.wrap(exact, bits);
    }

    @Override
    public long decode(long lane) {
      return Lane.wrap(lane, bits);
    }
  }

  /** A boolean, whose true is -1 like any other lane of one set bit. */
  record Flag() implements Quantizer {
    @Override
    public int bits() {
      return 1;
    }

    @Override
    public Lane.Shape shape() {
      return Lane.Shape.SYMBOL;
    }

    @Override
    public long encode(long exact) {
      return -(exact & 1);
    }

    @Override
    public long decode(long lane) {
      return lane == 0 ? 0 : -1;
    }
  }

  /** An ordinal. One that no constant has becomes the first. */
  record Choice(int count, int bits) implements Quantizer {
    static Choice of(int count) {
      return new Choice(count, Math.max(1, signedBits(count - 1L) - 1));
    }

    int ordinal(long lane) {
      return (int) lane & ((1 << bits) - 1);
    }

    @Override
    public Lane.Shape shape() {
      return Lane.Shape.SYMBOL;
    }

    @Override
    public long encode(long exact) {
      return Lane.wrap(exact, bits);
    }

    @Override
    public long decode(long lane) {
      return ordinal(lane) < count ? Lane.wrap(lane, bits) : 0;
    }
  }

  /** Keeps every bit of a finite float or double, and makes any other zero. */
  record Finite(int bits) implements Quantizer {
    @Override
    public Lane.Shape shape() {
      return Lane.Shape.FLOATING;
    }

    @Override
    public long encode(long exact) {
      return NumericType.isFinite(exact, bits) ? exact : 0;
    }

    @Override
    public long decode(long lane) {
      return encode(Lane.wrap(lane, bits));
    }
  }

  /** From -1 to 1 in 127 steps each way. */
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

  /** A turn in a power of two of steps, so that the lane wraps as the angle does. */
  record Angle(NumericType type, double turn, int bits) implements Quantizer {
    @Override
    public long encode(long exact) {
      // NaN, which is also the remainder of infinity, casts to 0.
      return Lane.wrap(
          (long) Math.rint(Angles.wrap(type.value(exact), turn) / turn * (1 << bits)), bits);
    }

    @Override
    public long decode(long lane) {
      return type.lane(Lane.wrap(lane, bits) * turn / (1 << bits));
    }
  }
}
