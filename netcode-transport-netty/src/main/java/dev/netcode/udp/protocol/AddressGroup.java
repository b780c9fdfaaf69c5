package dev.netcode.udp.protocol;

import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * The addresses that share one per-address limit: an IPv4 address, or an IPv6 /64, since one
 * subscriber holds a whole one. On loopback it is each socket, because local bots and proxies share
 * one address.
 */
public record AddressGroup(int kind, long bits) implements Comparable<AddressGroup> {
  public static AddressGroup of(InetSocketAddress socket) {
    InetAddress address = socket.getAddress();
    byte[] bytes = address.getAddress();
    long bits = bytes.length == 4 ? PacketFormat.intAt(bytes, 0) : PacketFormat.longAt(bytes, 0);
    int port = address.isLoopbackAddress() ? socket.getPort() : 0;
    return new AddressGroup(port << 8 | bytes.length, bits);
  }

  /** Keeps a hash map fast when peers choose colliding keys. */
  @Override
  public int compareTo(AddressGroup other) {
    return kind != other.kind ? Integer.compare(kind, other.kind) : Long.compare(bits, other.bits);
  }
}
