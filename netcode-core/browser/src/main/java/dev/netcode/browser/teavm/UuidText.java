package dev.netcode.browser.teavm;

import java.util.UUID;

/** Converts between a UUID's text and its halves, for the methods that {@link UuidPatch} adds. */
final class UuidText {
  private static final int HALF_DIGITS = 16;

  private UuidText() {}

  static String of(long high, long low) {
    return new StringBuilder(digits(high) + digits(low))
        .insert(20, '-')
        .insert(16, '-')
        .insert(12, '-')
        .insert(8, '-')
        .toString();
  }

  static long getMostSignificantBits(UUID id) {
    return half(id, 0);
  }

  static long getLeastSignificantBits(UUID id) {
    return half(id, HALF_DIGITS);
  }

  private static String digits(long half) {
    String digits = Long.toHexString(half);
    return "0".repeat(HALF_DIGITS - digits.length()) + digits;
  }

  private static long half(UUID id, int start) {
    String digits = id.toString().replace("-", "");
    int middle = start + HALF_DIGITS / 2;
    return (Long.parseLong(digits.substring(start, middle), 16) << Integer.SIZE)
        | Long.parseLong(digits.substring(middle, start + HALF_DIGITS), 16);
  }
}
