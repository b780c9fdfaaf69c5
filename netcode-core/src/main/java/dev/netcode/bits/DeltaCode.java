package dev.netcode.bits;

/**
 * The code for a difference between two integers where no probability model applies. The delta is
 * zigzagged, and written as a count followed by that many bits: all those below its highest set
 * bit.
 *
 * <p>An instance codes deltas other than zero, with a count field that is sized for the usual ones.
 * If that field cannot hold every count, its highest value says that the rest of the count follows.
 * Recordings use the static methods, which need no sizes. Immutable.
 */
public final class DeltaCode {
  private final int bits;
  private final int countBits;
  private final int restBits;

  /** The highest value that the count field holds. */
  private final int fullCount;

  /** Makes the code for deltas that wrap at {@code bits}, and mostly fit {@code usualBits}. */
  public DeltaCode(int bits, int usualBits) {
    this.bits = bits;
    countBits = Bits.width(usualBits - 1);
    fullCount = (1 << countBits) - 1;
    restBits = Bits.width(Math.max(0, bits - 1 - fullCount));
  }

  /** Returns the most bits that any delta takes. */
  public int maxBits() {
    return countBits + restBits + bits - 1;
  }

  /** Returns how many bits a delta takes. */
  public int bitsOf(long delta) {
    int count = Bits.width(Bits.zigzag(delta)) - 1;
    return countBits + (count < fullCount ? 0 : restBits) + count;
  }

  public void write(long delta, BitWriter out) {
    long zigzag = Bits.zigzag(delta);
    int count = Bits.width(zigzag) - 1;
    if (count < fullCount) {
      out.write(count, countBits);
    } else {
      out.write(fullCount, countBits);
      out.write(count - fullCount, restBits);
    }
    out.write(zigzag, count);
  }

  /** Reads a delta, or throws {@link MalformedException} if it is too wide. */
  public long read(BitReader in) {
    int count = (int) in.read(countBits);
    if (count == fullCount) {
      count += (int) in.read(restBits);
    }
    if (count >= bits) {
      throw new MalformedException("a change is wider than its lane");
    }
    return readBelowTopBit(count, in);
  }

  /** Writes any delta, zero included, with its width in exponential Golomb code. */
  public static void writeUnsized(long delta, BitWriter out) {
    long zigzag = Bits.zigzag(delta);
    int width = Bits.width(zigzag);
    out.writeUnsigned(width);
    out.write(zigzag, Math.max(0, width - 1));
  }

  public static long readUnsized(BitReader in) {
    int width = in.readUnsigned(Long.SIZE);
    return width == 0 ? 0 : readBelowTopBit(width - 1, in);
  }

  private static long readBelowTopBit(int count, BitReader in) {
    return Bits.unzigzag(1L << count | in.read(count));
  }
}
