package dev.netcode.compression;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;

/** Codes what has no model: a lane's index, or its change. */
final class Literals {
  private Literals() {}

  /** Returns how many bits tell this many things apart. */
  static int indexBits(int count) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
  }

  static int bits(LaneForecast lane) {
    return lane.changeCode.bitsOf(lane.change);
  }

  static void write(LaneForecast lane, BitWriter out) {
    lane.changeCode.write(lane.change, out);
  }

  static long read(LaneForecast lane, BitReader in) {
    return lane.changeCode.read(in);
  }
}
