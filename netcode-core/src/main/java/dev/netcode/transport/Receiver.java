package dev.netcode.transport;

/** Takes what one connection delivers, always inside a poll. */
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
