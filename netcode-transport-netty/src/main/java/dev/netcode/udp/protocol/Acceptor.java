package dev.netcode.udp.protocol;

import dev.netcode.transport.Receiver;

/** Takes a server's new connections, on the thread that runs the endpoint. */
public interface Acceptor {
  /** Returns false while too many connections wait for the game to notice them. */
  default boolean hasRoom() {
    return true;
  }

  Receiver accept(UdpSession session, byte[] credential);
}
