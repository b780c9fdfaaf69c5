package dev.netcode.udp.io;

/** Where a mailbox delivers one connection's datagrams. Its identity names the connection. */
@FunctionalInterface
interface Recipient {
  /** Takes one datagram. The array is valid only during the call. */
  void deliver(byte[] bytes, int offset, int length, long nanos);
}
