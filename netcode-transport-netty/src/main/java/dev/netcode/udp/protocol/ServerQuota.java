package dev.netcode.udp.protocol;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts a server's connections and handshakes against its limits. It is thread-safe, so that all
 * of a server's shards share one. No datagram of an open connection uses it.
 */
public final class ServerQuota {
  /** How many handshakes may be unfinished. A further one makes the server forget the oldest. */
  public static final int MAX_HALF_OPEN = 1024;

  /** One is kept as long as its cookie lasts, so that a replayed request starts no other. */
  public static final long HALF_OPEN_NANOS = 20_000_000_000L;

  private final ServerLimits limits;
  private final HandshakeBudget budget;
  private final Map<AddressGroup, Integer> connectionsBySource = new HashMap<>();
  private int connections;
  private long attempts;

  ServerQuota(ServerLimits limits, long nowNanos) {
    this.limits = limits;
    budget = new HandshakeBudget(limits, nowNanos);
  }

  /** Counts one more connection and returns null, or returns why there is no room for it. */
  public synchronized @Nullable Disconnect reserve(AddressGroup source, boolean gameHasRoom) {
    if (connections >= limits.connections()) {
      return full("The server is at its limit of " + limits.connections() + " connections");
    }
    if (connectionsBySource.getOrDefault(source, 0) >= limits.connectionsPerAddress()) {
      return full("One address may hold " + limits.connectionsPerAddress() + " connections");
    }
    if (!gameHasRoom) {
      return full("The server is too busy to take a connection");
    }
    connections++;
    connectionsBySource.merge(source, 1, Integer::sum);
    return null;
  }

  public synchronized void release(AddressGroup source) {
    assert connections > 0 && connectionsBySource.containsKey(source);
    connections--;
    connectionsBySource.computeIfPresent(source, (same, n) -> n == 1 ? null : n - 1);
  }

  public synchronized boolean tryHandshake(
      AddressGroup source, boolean newcomersOnly, long nowNanos) {
    return budget.tryTake(source, newcomersOnly, nowNanos);
  }

  public synchronized void forgetQuietSources(long nowNanos) {
    budget.forgetQuietSources(nowNanos);
  }

  /** Counts an answered handshake, and returns its serial number. */
  synchronized long countAttempt() {
    return ++attempts;
  }

  /** Returns the serial number of the last answered handshake. */
  synchronized long lastAttempt() {
    return attempts;
  }

  private static Disconnect full(String detail) {
    return new Disconnect(Reason.FULL, detail);
  }
}
