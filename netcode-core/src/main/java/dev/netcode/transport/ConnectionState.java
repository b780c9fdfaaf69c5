package dev.netcode.transport;

/** Where a connection stands. */
public enum ConnectionState {
  /** Not established yet. */
  CONNECTING,
  /** Established. */
  CONNECTED,
  /** Silent for longer than the timeout, but it may still resume. */
  RECONNECTING,
  /** Ended for good. */
  CLOSED
}
