package dev.netcode.testkit.network;

import java.net.InetSocketAddress;
import java.nio.channels.DatagramChannel;

/** What a proxy keeps for one client. Its own socket lets the server tell it from the others. */
final class ProxyClient {
  final InetSocketAddress address;
  final DatagramChannel serverSide;

  /** When its last datagram was received or is to be forwarded, whichever is later. */
  private long busyUntilNanos;

  private final LinkModel up;
  private final LinkModel down;

  ProxyClient(
      InetSocketAddress address, DatagramChannel serverSide, long seed, long number, Route route) {
    this.address = address;
    this.serverSide = serverSide;
    this.up = new LinkModel(seed, number, Direction.UP, route, 0);
    this.down = new LinkModel(seed, number, Direction.DOWN, route, 0);
  }

  LinkModel model(Direction direction) {
    return direction == Direction.UP ? up : down;
  }

  /** Keeps the client from expiring before this time. */
  void keepUntil(long nanos) {
    busyUntilNanos = Math.max(busyUntilNanos, nanos);
  }

  long idleNanos(long nowNanos) {
    return nowNanos - busyUntilNanos;
  }

  void setRoute(Route route) {
    up.setLink(route.up());
    down.setLink(route.down());
  }
}
