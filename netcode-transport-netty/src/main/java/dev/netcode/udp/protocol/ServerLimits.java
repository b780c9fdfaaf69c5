package dev.netcode.udp.protocol;

import static dev.netcode.udp.protocol.SessionSettings.requireBetween;

/** How many connections and handshakes a server takes, overall and from one address. */
public record ServerLimits(
    int connections,
    int connectionsPerAddress,
    int handshakesPerSecond,
    int handshakesPerAddressPerSecond) {
  public static final ServerLimits DEFAULT = new ServerLimits(4096, 256, 400, 20);

  public ServerLimits {
    requireBetween("maxConnections", connections, 1, 65_536);
    requireBetween("maxConnectionsPerAddress", connectionsPerAddress, 1, 65_536);
    requireBetween("maxHandshakesPerSecond", handshakesPerSecond, 1, 10_000);
    requireBetween("maxHandshakesPerAddressPerSecond", handshakesPerAddressPerSecond, 1, 10_000);
  }
}
