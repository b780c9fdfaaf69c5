package dev.netcode.udp.protocol;

/** Why a datagram was dropped. docs/udp.md explains each. */
public enum Drop {
  MALFORMED,
  OVERSIZE,
  WRONG_VERSION,
  BAD_COOKIE,
  HANDSHAKE_BUDGET,
  UNKNOWN_CONNECTION,
  FORGED,
  REPLAYED,
  RATE_LIMIT,
  RECEIVE_QUEUE_FULL,
  SEND_QUEUE_FULL,
  SOCKET_ERROR
}
