package dev.netcode.transport;

/** The end of a network that holds one connection to a server. */
public interface ClientTransport extends Transport {
  /** Returns the state of the connection. */
  ConnectionState state();

  /**
   * Delivers a bounded amount of what happened since the last poll, on the caller's thread, without
   * blocking. If more arrived than the transport can hold, the oldest datagrams are the ones lost.
   */
  void poll(Receiver receiver);

  /** Copies a datagram for the next flush. It is dropped unless the state is connected. */
  void send(byte[] payload, int length);
}
