package dev.netcode.transport;

import java.util.Locale;

/** The rule for the names of a host's matches, which clients, tickets and hosts share. */
public final class MatchNames {
  /** The most characters in a name. */
  public static final int MAX_LENGTH = 64;

  private MatchNames() {}

  /** Says whether a text is 1 to 64 ASCII letters, digits and the characters {@code . _ -}. */
  public static boolean isValid(String name) {
    return !name.isEmpty()
        && name.length() <= MAX_LENGTH
        && name.chars()
            .allMatch(
                next ->
                    next < 0x80 && (Character.isLetterOrDigit(next) || ".-_".indexOf(next) >= 0));
  }

  /**
   * Returns a name as hosts compare it: in lower case, and without spaces around it. So a code that
   * a player types need not be exact in either.
   *
   * @throws IllegalArgumentException if it is not {@linkplain #isValid valid} then
   */
  public static String normalize(String name) {
    if (!isValid(name.trim())) {
      throw new IllegalArgumentException(
          "A match's name is 1 to 64 ASCII letters, digits and the characters . _ - but this one is not. Change the name.");
    }
    return name.trim().toLowerCase(Locale.ROOT);
  }
}
