package dev.netcode.testkit.network;

/** The way a datagram travels. */
public enum Direction {
  /** From a client to the server. */
  UP,
  /** From the server to a client. */
  DOWN
}
