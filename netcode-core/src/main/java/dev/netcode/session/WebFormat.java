package dev.netcode.session;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The layout of the packets in WebTransport datagrams: one byte for the type, and then the body.
 * QUIC has already encrypted them and removed duplicates. Numbers are big-endian.
 */
public final class WebFormat {
  public static final int VERSION = 1;

  /** With the longest headers that QUIC allows, this still fits a UDP payload of 1,200 bytes. */
  public static final int MAX_PAYLOAD_BYTES = 1_150;

  public static final int MAX_PACKET_BYTES = 1 + MAX_PAYLOAD_BYTES;
  public static final int MAX_CREDENTIAL_BYTES = 1_024;
  public static final int TOKEN_BYTES = 16;

  // The types that open a connection. Session has the others.
  public static final int JOIN = 1;
  public static final int RESUME = 2;
  public static final int ACCEPT = 3;

  private static final int JOIN_HEADER_BYTES = 2;
  private static final int ACCEPT_BYTES = 1 + 2 * Integer.BYTES + TOKEN_BYTES;

  private WebFormat() {}

  /** Returns whether any bytes are a packet. The other readers take only those that are. */
  public static boolean isValid(byte[] packet, int length) {
    if (length < 1 || length > MAX_PACKET_BYTES) {
      return false;
    }
    return switch (type(packet)) {
      case JOIN ->
          length >= JOIN_HEADER_BYTES && length <= JOIN_HEADER_BYTES + MAX_CREDENTIAL_BYTES;
      case RESUME -> length == 1 + TOKEN_BYTES;
      case ACCEPT -> length == ACCEPT_BYTES;
      case Session.DATA -> true;
      case Session.PING -> length == 1 + Session.PING_BYTES;
      case Session.CLOSE -> length > 1;
      case Session.CLOSE_ACK -> length == 1;
      default -> false;
    };
  }

  public static int type(byte[] packet) {
    return packet[0] & 0xff;
  }

  public static byte[] packet(int type, byte[] body) {
    return start(type, 1 + body.length).put(body).array();
  }

  public static byte[] join(byte[] credential) {
    return start(JOIN, JOIN_HEADER_BYTES + credential.length)
        .put((byte) VERSION)
        .put(credential)
        .array();
  }

  public static int version(byte[] join) {
    return join[1] & 0xff;
  }

  public static byte[] credential(byte[] join, int length) {
    return Arrays.copyOfRange(join, JOIN_HEADER_BYTES, length);
  }

  public static byte[] accept(byte[] token, int timeoutMillis, int resumeGraceMillis) {
    return start(ACCEPT, ACCEPT_BYTES)
        .put(token)
        .putInt(timeoutMillis)
        .putInt(resumeGraceMillis)
        .array();
  }

  public static byte[] token(byte[] acceptOrResume) {
    return Arrays.copyOfRange(acceptOrResume, 1, 1 + TOKEN_BYTES);
  }

  public static int timeoutMillis(byte[] accept) {
    return ByteBuffer.wrap(accept).getInt(1 + TOKEN_BYTES);
  }

  public static int resumeGraceMillis(byte[] accept) {
    return ByteBuffer.wrap(accept).getInt(1 + TOKEN_BYTES + Integer.BYTES);
  }

  private static ByteBuffer start(int type, int bytes) {
    return ByteBuffer.allocate(bytes).put((byte) type);
  }
}
