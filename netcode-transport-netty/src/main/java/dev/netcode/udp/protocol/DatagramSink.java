package dev.netcode.udp.protocol;

import java.net.InetSocketAddress;

/** Where the protocol puts what it sends. */
@FunctionalInterface
public interface DatagramSink {
  /** Takes one datagram. The array is valid only during the call. */
  void send(byte[] datagram, int length, InetSocketAddress to);
}
