package dev.netcode.testkit;

import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.UdpProxy;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ServerTransport;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** Runs a match in real time over UDP on loopback. Each client has a proxy of its own. */
final class UdpMatchNetwork implements MatchNetwork {
  // Every client comes from the same address.
  private static final int MAX_CLIENTS = 1_000;

  private final UdpServer server =
      UdpServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
          .maxConnections(MAX_CLIENTS)
          .maxConnectionsPerAddress(MAX_CLIENTS)
          .maxHandshakesPerAddressPerSecond(MAX_CLIENTS)
          .bind();
  private final long startNanos = server.nanoTime();
  private final List<UdpLine> lines = new ArrayList<>();
  private final SplittableRandom seeds;

  UdpMatchNetwork(long seed) {
    seeds = new SplittableRandom(seed);
  }

  @Override
  public long nowNanos() {
    return server.nanoTime() - startNanos;
  }

  @Override
  public void advanceTo(long nanos) {
    for (long left = nanos - nowNanos(); left > 0; left = nanos - nowNanos()) {
      if (Thread.currentThread().isInterrupted()) {
        throw new IllegalStateException("The match's thread was interrupted.");
      }
      LockSupport.parkNanos(left);
    }
  }

  @Override
  public ServerTransport server() {
    return server;
  }

  @Override
  public long nanosAtServerReading(long readingNanos) {
    return readingNanos - startNanos;
  }

  @Override
  public ClientLine connect(Route route, byte[] credential) {
    UdpProxy proxy;
    try {
      proxy = UdpProxy.to(server.address()).route(route).seed(seeds.nextLong()).start();
    } catch (IOException failure) {
      throw new UncheckedIOException("No proxy could listen on loopback.", failure);
    }
    try {
      UdpClient.Builder client =
          UdpClient.builder(proxy.address()).pin(server.fingerprint()).credential(credential);
      UdpLine line = new UdpLine(proxy, client.connect(), route);
      lines.add(line);
      return line;
    } catch (RuntimeException failure) {
      proxy.close();
      throw failure;
    }
  }

  @Override
  public void close() {
    lines.forEach(line -> line.client.close());
    server.close();
    lines.forEach(line -> line.proxy.close());
  }

  private static final class UdpLine implements ClientLine {
    private final UdpProxy proxy;
    private final UdpClient client;
    private Route route;

    UdpLine(UdpProxy proxy, UdpClient client, Route route) {
      this.proxy = proxy;
      this.client = client;
      this.route = route;
    }

    @Override
    public ClientTransport transport() {
      return client;
    }

    @Override
    public Route route() {
      return route;
    }

    @Override
    public void setRoute(Route newRoute) {
      route = newRoute;
      proxy.setRoute(newRoute);
    }

    @Override
    public void cut(Direction direction, Duration length) {
      proxy.cut(direction, length);
    }
  }
}
