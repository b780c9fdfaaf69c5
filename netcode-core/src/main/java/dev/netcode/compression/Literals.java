package dev.netcode.compression;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;

/** Codes a change other than zero with no model: its length, then its bits below the top one. */
final class Literals {
  private Literals() {}

  /** Returns how many bits tell this many things apart. */
  static int indexBits(int count) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
  }

  static int bits(LaneForecast lane) {
    return indexBits(lane.bits) + lowBits(zigzag(lane.change));
  }

  static void write(LaneForecast lane, BitWriter out) {
    long zigzag = zigzag(lane.change);
    out.write(lowBits(zigzag), indexBits(lane.bits));
    out.write(zigzag, lowBits(zigzag));
  }

  static long read(LaneForecast lane, BitReader in) {
    int lowBits = (int) in.read(indexBits(lane.bits));
    if (lowBits >= lane.bits) {
      throw new MalformedException("a change is wider than its lane");
    }
    long zigzag = 1L << lowBits | in.read(lowBits);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private static long zigzag(long change) {
    return (change << 1) ^ (change >> 63);
  }

  private static int lowBits(long zigzag) {
    return Long.SIZE - 1 - Long.numberOfLeadingZeros(zigzag);
  }
}
