package dev.netcode.udp.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.udp.noise.Hashes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The two datagrams of LAN discovery: a client's query, and a host's reply. */
public final class DiscoveryFormat {
  /** The port on which hosts listen for queries. */
  public static final int PORT = 27_717;

  /** A query is padded to the size of the largest reply. */
  public static final int QUERY_BYTES = 416;

  // The letters NC, the type, and the version of this format.
  private static final int QUERY = 0x4e43_5101;
  private static final int REPLY = 0x4e43_5201;

  private static final int GAME_AT = Integer.BYTES;
  private static final int TOKEN_AT = GAME_AT + Long.BYTES;
  private static final int HEADER_BYTES = TOKEN_AT + Long.BYTES;
  private static final int MAX_INVITE_BYTES = 253;

  private DiscoveryFormat() {}

  static long gameId(String game) {
    return ByteBuffer.wrap(Hashes.sha256(game.getBytes(UTF_8))).getLong();
  }

  static byte[] query(long game, long token) {
    return ByteBuffer.allocate(QUERY_BYTES).putInt(QUERY).putLong(game).putLong(token).array();
  }

  static boolean isQuery(byte[] datagram, int length, long game) {
    ByteBuffer in = ByteBuffer.wrap(datagram, 0, length);
    return length == QUERY_BYTES && in.getInt() == QUERY && in.getLong() == game;
  }

  static byte[] reply(byte[] query, Announcement announcement) {
    ByteBuffer out = ByteBuffer.allocate(QUERY_BYTES).putInt(REPLY);
    out.put(query, GAME_AT, HEADER_BYTES - GAME_AT)
        .putLong(announcement.host())
        .putChar((char) announcement.port())
        .putChar((char) announcement.players());
    putText(out, announcement.name(), Announcement.MAX_TEXT_BYTES);
    putText(out, announcement.version(), Announcement.MAX_TEXT_BYTES);
    putText(out, announcement.invite(), MAX_INVITE_BYTES);
    return Arrays.copyOf(out.array(), out.position());
  }

  /** Returns null unless the datagram is a well-formed reply to the query with this token. */
  static @Nullable Announcement readReply(byte[] datagram, int length, long game, long token) {
    ByteBuffer in = ByteBuffer.wrap(datagram, 0, length);
    try {
      if (length > QUERY_BYTES
          || in.getInt() != REPLY
          || in.getLong() != game
          || in.getLong() != token) {
        return null;
      }
      Announcement announcement =
          new Announcement(
              in.getLong(), in.getChar(), in.getChar(), getText(in), getText(in), getText(in));
      return in.hasRemaining() ? null : announcement;
    } catch (BufferUnderflowException truncated) {
      return null;
    }
  }

  private static void putText(ByteBuffer out, String text, int maxBytes) {
    byte[] bytes = text.getBytes(UTF_8);
    assert bytes.length <= maxBytes;
    out.put((byte) bytes.length).put(bytes);
  }

  private static String getText(ByteBuffer in) {
    byte[] bytes = new byte[in.get() & 0xff];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }
}
