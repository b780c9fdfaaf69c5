package dev.netcode.bits;

/**
 * Codes a change other than zero with no model: a count, then that many bits, which are those below
 * the top bit of its zigzag. The count's field is sized for the usual changes. If it cannot hold
 * every count, its highest value says that the rest of the count follows. Immutable.
 */
public final class DeltaCode {
  private final int bits;
  private final int countBits;
  private final int restBits;

  /** The highest count that its field holds. */
  private final int fullCount;

  /** Makes the code for changes that wrap at {@code bits}, and mostly fit {@code usualBits}. */
  public DeltaCode(int bits, int usualBits) {
    this.bits = bits;
    countBits = lengthOf(usualBits - 1);
    fullCount = (1 << countBits) - 1;
    restBits = lengthOf(Math.max(0, bits - 1 - fullCount));
  }

  /** Returns the most bits that any change takes. */
  public int maxBits() {
    return countBits + restBits + bits - 1;
  }

  /** Returns how many bits a change takes. */
  public int bitsOf(long change) {
    int count = countOf(zigzag(change));
    return countBits + (count < fullCount ? 0 : restBits) + count;
  }

  public void write(long change, BitWriter out) {
    long zigzag = zigzag(change);
    int count = countOf(zigzag);
    if (count < fullCount) {
      out.write(count, countBits);
    } else {
      out.write(fullCount, countBits);
      out.write(count - fullCount, restBits);
    }
    out.write(zigzag, count);
  }

  /** Reads a change, or throws {@link MalformedException} if it is too wide. */
  public long read(BitReader in) {
    int count = (int) in.read(countBits);
    if (count == fullCount) {
      count += (int) in.read(restBits);
    }
    if (count >= bits) {
      throw new MalformedException("a change is wider than its lane");
    }
    long zigzag = 1L << count | in.read(count);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private static long zigzag(long change) {
    return (change << 1) ^ (change >> 63);
  }

  private static int countOf(long zigzag) {
    return lengthOf(zigzag) - 1;
  }

  private static int lengthOf(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }
}
