package dev.netcode.udp.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * What a host tells its local network. The name and the version are reduced to one short line of
 * text, whether they come from the game or from a datagram.
 *
 * @param host a random number, by which a host that answers on several subnets is listed once
 * @param port the game's port if it listens on every address of its machine, or else 0
 */
public record Announcement(
    long host, int port, int players, String name, String version, String invite) {
  public static final int MAX_PLAYERS = 65_535;

  static final int MAX_TEXT_BYTES = 64;

  // Persian, Indic scripts and emoji need these two, and they change no direction.
  private static final int ZERO_WIDTH_NON_JOINER = 0x200c;
  private static final int ZERO_WIDTH_JOINER = 0x200d;

  public Announcement {
    if (players < 0 || players > MAX_PLAYERS) {
      throw new IllegalArgumentException(
          "players must be between 0 and " + MAX_PLAYERS + ", but is " + players);
    }
    name = plain(name);
    version = plain(version);
  }

  /** Returns a copy with another count of players. */
  public Announcement withPlayers(int count) {
    return new Announcement(host, port, count, name, version, invite);
  }

  // The invite's password stays out of logs.
  @Override
  public String toString() {
    return "Announcement[" + name + "]";
  }

  private static String plain(String text) {
    StringBuilder kept = new StringBuilder();
    int bytes = 0;
    for (int codePoint : text.codePoints().filter(Announcement::isText).toArray()) {
      String character = new String(Character.toChars(codePoint));
      bytes += character.getBytes(UTF_8).length;
      if (bytes > MAX_TEXT_BYTES) {
        break;
      }
      kept.append(character);
    }
    return kept.toString().trim();
  }

  private static boolean isText(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      case Character.FORMAT -> codePoint == ZERO_WIDTH_NON_JOINER || codePoint == ZERO_WIDTH_JOINER;
      default -> true;
    };
  }
}
