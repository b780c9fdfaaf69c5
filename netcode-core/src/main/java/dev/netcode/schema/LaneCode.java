package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;

/**
 * Writes one lane without context. The narrowest lanes go as they are. Others start with a flag
 * that is clear for zero, and wide integers have a second that chooses a short code or every bit.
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
      long rank = ((value << 1) ^ (value >> 63)) - 1;
      boolean isShort = rank >>> Integer.SIZE == 0 && BitWriter.unsignedBits(rank) < lane.bits();
      out.writeFlag(isShort);
      if (isShort) {
        out.writeUnsigned(rank);
        return;
      }
    }
    out.write(value, lane.bits());
  }

  static long read(Lane lane, BitReader in) {
    if (lane.bits() > MAX_BARE_BITS && !in.readFlag()) {
      return 0;
    }
    if (hasShortCode(lane) && in.readFlag()) {
      long zigzag = in.readUnsigned() + 1;
      return lane.wrap((zigzag >>> 1) ^ -(zigzag & 1));
    }
    return lane.wrap(in.read(lane.bits()));
  }

  private static boolean hasShortCode(Lane lane) {
    return lane.bits() > MAX_PLAIN_BITS && lane.shape() != Lane.Shape.FLOATING;
  }
}
