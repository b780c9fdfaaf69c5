package dev.netcode.compression;

import dev.netcode.bits.MalformedException;
import dev.netcode.schema.Lane;
import java.util.List;

/** The usual size of each lane's error. Immutable. */
public final class Codebook {
  final byte[] lowBits;

  Codebook(byte[] lowBits) {
    this.lowBits = lowBits;
  }

  public static Codebook initial(List<Lane> lanes) {
    return new Codebook(new byte[lanes.size()]);
  }

  public static Codebook fromBytes(List<Lane> lanes, byte[] bytes) {
    if (bytes.length != lanes.size()) {
      throw new MalformedException("a codebook has the wrong length");
    }
    for (byte count : bytes) {
      if (count < 0 || count > Long.SIZE) {
        throw new MalformedException("a codebook is out of range");
      }
    }
    return new Codebook(bytes.clone());
  }

  public byte[] toBytes() {
    return lowBits.clone();
  }
}
