package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.DeltaCode;

/**
 * Writes the value of one lane without a baseline.
 *
 * <p>A lane of up to 2 bits is written as it is. Any other starts with a flag that is clear for
 * zero. An integer of over 5 bits then has a second flag, which chooses between a short exponential
 * Golomb code and the lane's usual width. A value beyond the usual width is escaped: it starts with
 * more zeros than any short code does, and continues as a {@link DeltaCode} from zero.
 */
final class LaneCode {
  private static final int MAX_BARE_BITS = 2;
  private static final int MAX_PLAIN_BITS = 5;

  private LaneCode() {}

  static void write(Lane lane, long raw, BitWriter out) {
    long value = lane.wrap(raw);
    if (lane.bits() > MAX_BARE_BITS) {
      out.writeFlag(value != 0);
      if (value == 0) {
        return;
      }
    }
    if (hasShortCode(lane)) {
      long rank = Bits.zigzag(value) - 1;
      boolean isShort =
          rank >>> Integer.SIZE == 0 && BitWriter.unsignedBits(rank) < lane.usualBits();
      if (isShort) {
        out.writeFlag(true);
        out.writeUnsigned(rank);
        return;
      }
      boolean escapes = value != lane.wrapUsual(value);
      out.writeFlag(escapes);
      if (escapes) {
        out.write(0, escapeZeros(lane));
        new DeltaCode(lane.bits(), lane.bits()).write(value, out);
        return;
      }
    }
    out.write(value, lane.usualBits());
  }

  static long read(Lane lane, BitReader in) {
    if (lane.bits() > MAX_BARE_BITS && !in.readFlag()) {
      return 0;
    }
    if (hasShortCode(lane) && in.readFlag()) {
      if (lane.isWide() && Long.numberOfLeadingZeros(in.peek()) >= escapeZeros(lane)) {
        in.skip(escapeZeros(lane));
        return new DeltaCode(lane.bits(), lane.bits()).read(in);
      }
      return lane.wrap(Bits.unzigzag(in.readUnsigned() + 1));
    }
    return lane.wrapUsual(in.read(lane.usualBits()));
  }

  /** A short code that started with this many zeros would be no shorter than the usual bits. */
  private static int escapeZeros(Lane lane) {
    return lane.usualBits() / 2;
  }

  private static boolean hasShortCode(Lane lane) {
    return lane.bits() > MAX_PLAIN_BITS && lane.shape() != Lane.Shape.FLOATING;
  }
}
