package dev.netcode.transport;

/**
 * The callback to which a transport passes one connection's datagrams and its close. The core
 * implements it, and a transport calls it only inside a poll.
 */
public interface Receiver {
  /**
   * Takes one datagram. The array is valid only during the call.
   *
   * @param arrivalNanos when it reached this machine, on {@link Transport#nanoTime()}
   */
  void received(byte[] bytes, int offset, int length, long arrivalNanos);

  /** Learns that the peer or the network ended the connection. This is the last call. */
  void closed(Disconnect why);
}
