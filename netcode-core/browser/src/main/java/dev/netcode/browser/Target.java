package dev.netcode.browser;

import dev.netcode.session.Hex;
import java.util.ArrayList;
import java.util.List;

/** Turns a server's address and pin into what a browser takes. */
final class Target {
  private static final int HASH_BYTES = 32;

  private Target() {}

  static String url(String host, int port) {
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException("A port is between 1 and 65535, but this is " + port);
    }
    String name = host.strip();
    boolean bareIpv6 = name.indexOf(':') != name.lastIndexOf(':') && !name.startsWith("[");
    name = bareIpv6 ? "[" + name + "]" : name;
    String forbidden = name.startsWith("[") && name.endsWith("]") ? "/@?# " : "/@?# :";
    if (name.isEmpty() || name.chars().anyMatch(letter -> forbidden.indexOf(letter) >= 0)) {
      throw new IllegalArgumentException(
          "A host is a name or an address, with no scheme, port or path. This one is \""
              + host
              + "\"");
    }
    return "https://" + name + ":" + port + "/";
  }

  /** Returns the SHA-256 hashes that a pin names. */
  static List<byte[]> hashes(String pin) {
    List<byte[]> hashes = new ArrayList<>();
    if (!pin.isBlank()) {
      for (String digits : pin.split(",", -1)) {
        hashes.add(hash(digits.strip()));
      }
    }
    return hashes;
  }

  private static byte[] hash(String digits) {
    if (digits.length() != 2 * HASH_BYTES
        || digits.chars().anyMatch(digit -> Character.digit(digit, 16) < 0)) {
      // The text stays out of the message, in case it is a secret passed by mistake.
      throw new IllegalArgumentException(
          "A pin is groups of 64 hexadecimal digits with commas between them, as"
              + " WebTransportServer.pin() returns it");
    }
    return Hex.parse(digits);
  }
}
