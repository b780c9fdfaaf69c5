package dev.netcode.udp.protocol;

import dev.netcode.udp.noise.Hashes;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;

/**
 * The datagrams with which two ends find each other, directly or through a relay. Each starts with
 * its type and a nonce. The nonce of a guest names its link at the relay, and that of a host shows
 * that a datagram is from the relay. No reply is larger than its request.
 */
public final class TraversalFormat {
  static final int VERSION = 1;

  /** The type and the nonce, which is all that a relay adds to a datagram. */
  public static final int HEADER_BYTES = 1 + Long.BYTES;

  /** The size of every datagram but a forwarded one. */
  static final int CONTROL_BYTES = 36;

  static final int ROOM_SECRET_BYTES = 16;

  // To a relay. The first two hold the version, a cookie, and then the room's secret or its id.
  static final int REGISTER = 0x60;
  static final int JOIN = 0x61;

  // From a relay.
  static final int COOKIE = 0x62;
  static final int REGISTERED = 0x63;
  static final int JOINED = 0x64;
  static final int INTRODUCE = 0x65;

  /** From a relay or a host, with one of the codes below. */
  static final int REFUSED = 0x66;

  static final int FORWARD = 0x67;

  // Between the two ends.
  static final int PROBE = 0x68;
  static final int PROBE_REPLY = 0x69;
  static final int PUNCH = 0x6a;

  static final int NO_SUCH_ROOM = 1;
  static final int FULL = 2;
  static final int OTHER_VERSION = 3;

  private static final int ADDRESS_BYTES = 16;

  private TraversalFormat() {}

  static boolean isTraversal(byte[] datagram, int length) {
    return length > HEADER_BYTES
        && (datagram[0] & 0xf0) == REGISTER
        && (datagram[0] == FORWARD || length == CONTROL_BYTES);
  }

  static long nonce(byte[] datagram) {
    return PacketFormat.longAt(datagram, 1);
  }

  /** Starts a datagram, positioned at its body. */
  static ByteBuffer control(int type, long nonce) {
    return ByteBuffer.allocate(CONTROL_BYTES).put((byte) type).putLong(nonce);
  }

  @SuppressWarnings("ByteBufferBackingArray") // Every such buffer is allocated by control().
  static void send(ByteBuffer control, DatagramSink sink, InetSocketAddress to) {
    sink.send(control.array(), CONTROL_BYTES, to);
  }

  static ByteBuffer request(int type, long nonce, long cookie) {
    return control(type, nonce).put((byte) VERSION).putLong(cookie);
  }

  static ByteBuffer body(byte[] datagram) {
    return ByteBuffer.wrap(datagram, HEADER_BYTES, CONTROL_BYTES - HEADER_BYTES);
  }

  /** Puts a datagram behind a header in the target, and returns the length of both. */
  static int wrap(long link, byte[] datagram, int length, byte[] target) {
    ByteBuffer.wrap(target).put((byte) FORWARD).putLong(link).put(datagram, 0, length);
    return HEADER_BYTES + length;
  }

  /** Writes 18 bytes, with an IPv4 address in its mapped form. */
  static ByteBuffer putAddress(ByteBuffer out, InetSocketAddress socket) {
    byte[] address = socket.getAddress().getAddress();
    if (address.length < ADDRESS_BYTES) {
      out.putLong(0).putInt(0xffff);
    }
    return out.put(address).putShort((short) socket.getPort());
  }

  static InetSocketAddress getAddress(ByteBuffer in) {
    byte[] address = new byte[ADDRESS_BYTES];
    in.get(address);
    return socket(address, in.getChar());
  }

  /** Takes 4 or 16 bytes. It looks up no name. */
  static InetSocketAddress socket(byte[] address, int port) {
    try {
      return new InetSocketAddress(InetAddress.getByAddress(address), port);
    } catch (UnknownHostException wrongLength) {
      throw new IllegalArgumentException(wrongLength);
    }
  }

  /** Says whether an address can be one machine's, so that a datagram to it reaches no others. */
  static boolean isUnicast(InetSocketAddress socket) {
    InetAddress address = socket.getAddress();
    byte[] bytes = address.getAddress();
    return socket.getPort() != 0
        && !address.isMulticastAddress()
        && !address.isAnyLocalAddress()
        && !(bytes.length == Integer.BYTES && PacketFormat.intAt(bytes, 0) == -1);
  }

  /** A room's id is a hash of its secret, so that only its host can register it. */
  static long roomOf(byte[] secret) {
    return PacketFormat.longAt(Hashes.sha256(secret), 0);
  }
}
