package dev.netcode.bulk;

/**
 * A change came so late that the client has forgotten the version on which it builds. The server
 * did nothing wrong, but the rest of that datagram cannot be read. It has no stack trace, since a
 * peer can cause it at will.
 */
public final class OvertakenChangeException extends RuntimeException {
  OvertakenChangeException() {
    super("a later change has built on a newer version", null, false, false);
  }
}
