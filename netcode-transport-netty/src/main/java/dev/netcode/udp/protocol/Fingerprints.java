package dev.netcode.udp.protocol;

import dev.netcode.session.Hex;
import dev.netcode.udp.noise.Hashes;
import java.util.Locale;

/** Makes and cleans fingerprints. A fingerprint is a public key's SHA-256 in hexadecimal. */
public final class Fingerprints {
  private Fingerprints() {}

  public static String of(byte[] publicKey) {
    return Hex.format(Hashes.sha256(publicKey));
  }

  /**
   * Cleans a fingerprint that a person copied: letter case, spaces, colons and dashes do not
   * matter.
   */
  public static String normalize(String text) {
    String digits = text.replaceAll("[\\s\\p{Z}\\p{Cf}:-]", "").toLowerCase(Locale.ROOT);
    if (!digits.matches("[0-9a-f]{64}")) {
      // The text stays out of the message, in case it is a secret passed by mistake.
      throw new IllegalArgumentException(
          "A fingerprint is 64 hexadecimal digits, as UdpServer.fingerprint() returns it. This one"
              + (digits.length() == 64 ? " has other characters" : " has " + digits.length()));
    }
    return digits;
  }
}
