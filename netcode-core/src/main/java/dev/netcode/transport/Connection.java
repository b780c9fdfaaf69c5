package dev.netcode.transport;

/**
 * A server's connection to one client. It stays the same object when the client's address changes,
 * and when the client resumes after an outage.
 */
public interface Connection {
  /** Returns what the client presented to prove who it is, or no bytes. */
  byte[] credential();

  /** Returns where the client is now, for logs. */
  String address();

  /**
   * Returns a value that is equal for connections from one place, such as one IP address. Limits on
   * what a stranger may do count by it. The default is the address.
   */
  default Object source() {
    return address();
  }

  /** Returns the state, which is reconnecting while a dropped client may still resume. */
  ConnectionState state();

  /** Copies a datagram for the next flush. It is dropped unless the state is connected. */
  void send(byte[] payload, int length);

  /**
   * Ends the connection and tells the client why. The receiver gets no further call, not even
   * {@link Receiver#closed}. A second call does nothing.
   */
  void close(Disconnect why);

  /**
   * Like {@link #close(Disconnect)}, but the client is told only after the farewell. It never
   * blocks. The default suits a transport that loses nothing: it sends each datagram once.
   */
  default void close(Disconnect why, Farewell farewell) {
    farewell.sendAll(this::send);
    close(why);
  }
}
