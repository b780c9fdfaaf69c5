package dev.netcode.udp.protocol;

import dev.netcode.session.Session;
import dev.netcode.udp.noise.CipherState;
import dev.netcode.udp.noise.NxHandshake;
import java.nio.ByteBuffer;

/** The layout of datagrams. Numbers are big-endian. */
public final class PacketFormat {
  public static final int MAX_DATAGRAM_BYTES = 1200;
  static final int HEADER_BYTES = 8;
  static final int OVERHEAD_BYTES = HEADER_BYTES + CipherState.TAG_BYTES;
  public static final int MAX_PAYLOAD_BYTES = MAX_DATAGRAM_BYTES - OVERHEAD_BYTES;
  public static final int MAX_CREDENTIAL_BYTES = 1024;
  static final int NUMBER_LIMIT = 1 << 28;

  static final int MAGIC = 0x4e43;
  static final int PROTOCOL_VERSION = 1;

  // Handshake packets: type, magic, version and the attempt's token, then the body.
  static final int HELLO = 1;
  static final int COOKIE = 2;
  static final int INIT = 3;
  static final int RESPONSE = 4;
  static final int VERSION = 5;
  static final int HANDSHAKE_HEADER_BYTES = 12;
  static final int HELLO_BYTES = HANDSHAKE_HEADER_BYTES + Long.BYTES;
  static final int INIT_BYTES =
      HANDSHAKE_HEADER_BYTES + NxHandshake.RESPONSE_OVERHEAD_BYTES + 2 * Integer.BYTES;

  // Sealed packets: type, packet number and connection id, then ciphertext and tag.
  static final int DATA = Session.DATA;
  static final int JOIN = 9;
  static final int PING = Session.PING;
  static final int CHALLENGE = 11;
  static final int ANSWER = 12;
  static final int CLOSE = Session.CLOSE;
  static final int CLOSE_ACK = Session.CLOSE_ACK;

  /**
   * A join starts with four bytes of padding, which make it as large as a challenge, and the
   * client's timeout in milliseconds.
   */
  static final int JOIN_PREFIX_BYTES = 8;

  private PacketFormat() {}

  static int intAt(byte[] bytes, int offset) {
    return ByteBuffer.wrap(bytes).getInt(offset);
  }

  static long longAt(byte[] bytes, int offset) {
    return ByteBuffer.wrap(bytes).getLong(offset);
  }

  static int type(byte[] packet) {
    return (packet[0] & 0xff) >>> 4;
  }

  static boolean isSealed(byte[] packet, int length) {
    return length >= OVERHEAD_BYTES && type(packet) >= DATA;
  }

  /** Returns whether a packet that this library built carries a payload of the game. */
  public static boolean isData(byte[] packet) {
    return type(packet) == DATA;
  }

  static int number(byte[] packet) {
    return intAt(packet, 0) & (NUMBER_LIMIT - 1);
  }

  static int connectionId(byte[] packet) {
    return intAt(packet, 4);
  }

  static void putSealedHeader(byte[] packet, int type, int number, int connectionId) {
    ByteBuffer.wrap(packet).putInt(0, type << 28 | number).putInt(4, connectionId);
  }

  static boolean isValidBody(int type, int bytes) {
    return switch (type) {
      case DATA -> true;
      case JOIN -> bytes >= JOIN_PREFIX_BYTES && bytes <= JOIN_PREFIX_BYTES + MAX_CREDENTIAL_BYTES;
      case PING, CHALLENGE, ANSWER -> bytes == Long.BYTES;
      case CLOSE -> bytes > 0;
      case CLOSE_ACK -> bytes == 0;
      default -> false;
    };
  }

  static boolean isHandshake(byte[] packet, int length) {
    return length >= HANDSHAKE_HEADER_BYTES
        && type(packet) < DATA
        && number(packet) >>> 12 == MAGIC;
  }

  static int version(byte[] packet) {
    return number(packet) & 0xfff;
  }

  static long token(byte[] packet) {
    return longAt(packet, 4);
  }

  /** Starts a handshake packet of that size, positioned at its body. */
  static ByteBuffer handshake(int type, long token, int bytes) {
    return ByteBuffer.allocate(bytes)
        .putInt(type << 28 | MAGIC << 12 | PROTOCOL_VERSION)
        .putLong(token);
  }

  static byte[] init(long token, long cookie, byte[] ephemeralKey) {
    return handshake(INIT, token, INIT_BYTES).putLong(cookie).put(ephemeralKey).array();
  }

  /** Binds the Noise handshake to the version and the attempt. */
  static byte[] prologue(long token) {
    return handshake(INIT, token, HANDSHAKE_HEADER_BYTES).array();
  }
}
