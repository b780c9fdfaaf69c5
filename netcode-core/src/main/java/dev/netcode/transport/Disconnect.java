package dev.netcode.transport;

import org.jspecify.annotations.Nullable;

/**
 * Why a connection ended.
 *
 * @param reason the cause, for code to act on
 * @param detail a sentence for people, cut to {@value #MAX_DETAIL_LENGTH} characters. Control
 *     characters become spaces, because a peer may have written it.
 * @param versions on a client that was refused because the game's versions differ, both of them.
 *     Otherwise it is null.
 */
public record Disconnect(Reason reason, String detail, @Nullable Versions versions) {
  /** The longest detail. At three bytes a character it still fits one datagram. */
  public static final int MAX_DETAIL_LENGTH = 360;

  /** Cleans the detail. */
  public Disconnect {
    detail =
        detail
            .substring(0, Math.min(detail.length(), MAX_DETAIL_LENGTH))
            .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
  }

  /** Makes one that is not about the game's versions. */
  public Disconnect(Reason reason, String detail) {
    this(reason, detail, null);
  }

  @Override
  public String toString() {
    return reason + ": " + detail;
  }

  /**
   * The two versions of a game that did not match. Each is empty if that side set none, and
   * otherwise has at most 32 ASCII letters, digits, spaces and the characters {@code . _ + -}.
   *
   * @param client this client's version
   * @param server the version that the server says it runs
   */
  public record Versions(String client, String server) {}

  /** The causes. */
  public enum Reason {
    /** The client closed the connection. */
    LEFT,
    /** The server did not admit the client. */
    REFUSED,
    /** The server has no room. */
    FULL,
    /** The two sides run different games, or different versions of the game or the protocol. */
    MISMATCH,
    /** The server's key is not the pinned one. */
    WRONG_KEY,
    /** The game removed the player. */
    KICKED,
    /** The peer did not answer in time. */
    TIMED_OUT,
    /** The server shut down, or is about to and takes no newcomers. */
    SERVER_CLOSED,
    /** The server's name did not resolve. */
    UNKNOWN_HOST,
    /** The same identity joined on a newer connection. */
    REPLACED,
    /** A stated limit was passed, such as that on unacknowledged messages. */
    LIMIT_EXCEEDED,
    /** A socket failed, or game code threw while it served this player. */
    ERROR
  }
}
