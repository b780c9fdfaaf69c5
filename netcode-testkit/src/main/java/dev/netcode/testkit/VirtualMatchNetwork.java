package dev.netcode.testkit;

import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualClient;
import dev.netcode.testkit.network.VirtualNetwork;
import dev.netcode.transport.ServerTransport;
import java.time.Duration;

/** Runs a match in virtual time on a simulated network. */
final class VirtualMatchNetwork implements MatchNetwork {
  final VirtualNetwork network;

  VirtualMatchNetwork(long seed) {
    network = new VirtualNetwork(seed);
  }

  @Override
  public long nowNanos() {
    return network.nowNanos();
  }

  @Override
  public void advanceTo(long nanos) {
    network.advanceTo(Math.max(nowNanos(), nanos));
  }

  @Override
  public ServerTransport server() {
    return network.server();
  }

  @Override
  public long nanosAtServerReading(long readingNanos) {
    return network.server().clock().networkNanosAt(readingNanos);
  }

  @Override
  public ClientLine connect(Route route, byte[] credential) {
    return new VirtualLine(network, network.connect(route, credential));
  }

  @Override
  public void close() {}

  private record VirtualLine(VirtualNetwork network, VirtualClient transport)
      implements ClientLine {
    @Override
    public Route route() {
      return transport.route();
    }

    @Override
    public void setRoute(Route route) {
      transport.setRoute(route);
    }

    @Override
    public void cut(Direction direction, Duration length) {
      transport.cut(direction, length);
    }

    @Override
    public void endOwnFaults() {
      transport.stopDropping();
      transport.clock().setDrift(0);
      network.server().clock().setDrift(0);
    }
  }
}
