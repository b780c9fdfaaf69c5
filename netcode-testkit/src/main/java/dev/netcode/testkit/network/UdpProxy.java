package dev.netcode.testkit.network;

import static dev.netcode.testkit.network.Quantities.require;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies a {@link Route} to real UDP traffic between clients and one server. Clients connect to
 * {@link #address()} instead of the server, and each gets links of its own. Datagrams of any size
 * pass unchanged. At most 64 MiB wait out their delay; more is a {@linkplain #drops() counted
 * drop}. Any thread may call a proxy.
 *
 * <pre>{@code
 * try (UdpProxy proxy = UdpProxy.to(serverAddress).route(Route.LTE).start()) {
 *   play(proxy.address());
 * }
 * }</pre>
 */
public final class UdpProxy implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(UdpProxy.class);
  private static final long EXPIRY_CHECK_MILLIS = 100;

  private final ProxySockets sockets;
  private final ProxyRelay relay;

  // Two threads, because a selector cannot wait for less than a millisecond and parking can.
  private final Thread receiver = new Thread(this::receiveUntilClosed, "netcode-proxy-receiver");
  private final Thread sender = new Thread(this::sendUntilClosed, "netcode-proxy-sender");
  private volatile boolean closed;

  private UdpProxy(Builder builder) throws IOException {
    sockets = new ProxySockets(builder.listen, builder.server);
    relay =
        new ProxyRelay(sockets, builder.route, builder.seed, builder.maxClients, builder.idleNanos);
  }

  /** Begins a proxy in front of a server. */
  public static Builder to(InetSocketAddress server) {
    return new Builder(server);
  }

  /** Returns the address that clients connect to. */
  public InetSocketAddress address() {
    return sockets.address;
  }

  /** Returns the addresses of the present clients, in the order of their first datagrams. */
  public List<InetSocketAddress> clients() {
    return relay.clients();
  }

  /**
   * Changes the route of every client, present and future, as {@link VirtualClient#setRoute} does.
   */
  public void setRoute(Route route) {
    relay.setRoute(route);
  }

  /** Changes the route of one of {@link #clients()}. */
  public void setRoute(InetSocketAddress client, Route route) {
    relay.setRoute(client, route);
  }

  /** Loses all that is sent one way from now on. This replaces an earlier cut, so zero ends one. */
  public void cut(Direction direction, Duration length) {
    relay.cut(direction, Quantities.nanos("the cut", length));
  }

  /** Returns what entered the links of one direction so far, summed over all clients. */
  public Traffic traffic(Direction direction) {
    return relay.traffic(direction);
  }

  /**
   * Returns how many datagrams the proxy itself dropped, by cause. The links' loss is not in it.
   */
  public Map<String, Long> drops() {
    return relay.drops();
  }

  /** Discards what is in flight, and returns when the threads have ended and the ports are free. */
  @Override
  public synchronized void close() {
    closed = true;
    sockets.wakeUp();
    LockSupport.unpark(sender);
    boolean interrupted = false;
    while (receiver.isAlive() || sender.isAlive()) {
      try {
        receiver.join();
        sender.join();
      } catch (InterruptedException interruption) {
        interrupted = true;
      }
    }
    sockets.close();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void receiveUntilClosed() {
    ProxySockets.Handler handler =
        (owner, source, bytes) -> relay.receive(owner, source, bytes, sender);
    long checkedNanos = System.nanoTime();
    try {
      while (!closed) {
        sockets.receive(EXPIRY_CHECK_MILLIS, handler);
        if (System.nanoTime() - checkedNanos >= EXPIRY_CHECK_MILLIS * 1_000_000) {
          checkedNanos = System.nanoTime();
          relay.expireIdle();
        }
      }
    } catch (IOException failure) {
      LOG.error("The proxy on {} stopped receiving", address(), failure);
    }
  }

  private void sendUntilClosed() {
    while (!closed) {
      LockSupport.parkNanos(relay.forwardDue());
    }
  }

  /** A proxy's settings. A senseless value throws {@link IllegalArgumentException}. */
  public static final class Builder {
    private final InetSocketAddress server;
    private InetSocketAddress listen = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private Route route = Route.PERFECT;
    private long seed;
    private int maxClients = 256;
    private long idleNanos = Duration.ofSeconds(60).toNanos();

    private Builder(InetSocketAddress server) {
      this.server = resolved(server);
      require(server.getPort() != 0, "the server's port is 0; give the port that it is bound to");
    }

    /** Sets where to listen. The default is a free port on loopback. */
    public Builder listen(InetSocketAddress address) {
      listen = resolved(address);
      return this;
    }

    /** Sets every client's route. The default is {@link Route#PERFECT}. */
    public Builder route(Route route) {
      this.route = route;
      return this;
    }

    /** Sets the seed, which picks the faults of each client's nth datagram. The default is zero. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** Sets how many clients there may be at once. The default is 256. Others are ignored. */
    public Builder maxClients(int count) {
      require(count > 0, "maxClients is " + count + "; give 1 or more");
      maxClients = count;
      return this;
    }

    /** Sets how long a client is kept with no traffic either way. The default is 60 s. */
    public Builder idleTimeout(Duration timeout) {
      idleNanos = Quantities.positiveNanos("the idle timeout", timeout);
      return this;
    }

    /**
     * Starts forwarding, on two daemon threads.
     *
     * @throws IOException if the address to listen on cannot be bound
     */
    public UdpProxy start() throws IOException {
      UdpProxy proxy = new UdpProxy(this);
      for (Thread thread : List.of(proxy.sender, proxy.receiver)) {
        thread.setDaemon(true);
        thread.start();
      }
      return proxy;
    }

    private static InetSocketAddress resolved(InetSocketAddress address) {
      require(
          !address.isUnresolved(),
          "the host '" + address.getHostString() + "' is unknown; check it, or give an IP address");
      return address;
    }
  }
}
