package dev.netcode.udp;

/** Stands in for {@code String.strip}, which Android API 26 lacks. */
final class Whitespace {
  private Whitespace() {}

  static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && Character.isWhitespace(text.charAt(start))) {
      start++;
    }
    while (start < end && Character.isWhitespace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }
}
