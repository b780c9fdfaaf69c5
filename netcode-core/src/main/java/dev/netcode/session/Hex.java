package dev.netcode.session;

/**
 * Writes and reads keys and pins, in place of {@code HexFormat}, which Android API 26 and TeaVM
 * lack.
 */
public final class Hex {
  private Hex() {}

  /** Returns two lower-case digits for each byte. */
  public static String format(byte[] bytes) {
    StringBuilder digits = new StringBuilder(2 * bytes.length);
    for (byte each : bytes) {
      digits.append(Character.forDigit((each >> 4) & 0xf, 16));
      digits.append(Character.forDigit(each & 0xf, 16));
    }
    return digits.toString();
  }

  /** Reads pairs of hexadecimal digits, which the caller has checked. */
  public static byte[] parse(String digits) {
    byte[] bytes = new byte[digits.length() / 2];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Integer.parseInt(digits.substring(2 * i, 2 * i + 2), 16);
    }
    return bytes;
  }
}
