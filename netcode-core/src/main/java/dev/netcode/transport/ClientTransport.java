package dev.netcode.transport;

/** A client's transport, which holds one connection to a server. */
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

  /**
   * Like {@link #close()}, but the server is told only after the farewell, for which this may wait.
   * The default runs it on the caller's thread, by polling and sending.
   */
  default void close(Farewell farewell) {
    try {
      BlockingFarewell.run(farewell, this);
    } finally {
      close();
    }
  }

  /** Says whether the server is in this process, in which case the client never gives up on it. */
  default boolean isLocal() {
    return false;
  }
}
