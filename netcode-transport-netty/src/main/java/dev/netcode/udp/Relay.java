package dev.netcode.udp;

import dev.netcode.udp.io.RelaySocket;
import dev.netcode.udp.protocol.RelayLimits;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A server that introduces a player who hosts to guests behind other routers, and forwards their
 * sealed datagrams while they have no direct path. It cannot read them, knows nothing of the game,
 * and stores nothing. A host names it with {@link UdpServer.Builder#relay}.
 *
 * <p>It runs on a daemon thread of its own, which does not keep the JVM alive. Any thread may call
 * it.
 */
public final class Relay implements AutoCloseable {
  private final RelaySocket socket;

  private Relay(RelaySocket socket) {
    this.socket = socket;
  }

  /**
   * Listens on every address, IPv4 and IPv6, with the default limits.
   *
   * @param port the UDP port, or 0 for any free one
   * @throws java.io.UncheckedIOException if the port cannot be bound
   */
  public static Relay bind(int port) {
    return builder(port).bind();
  }

  /** Starts to set up a relay on every address. Port 0 picks a free one. */
  public static Builder builder(int port) {
    return builder(new InetSocketAddress(port));
  }

  /** Starts to set up a relay on one address. Port 0 picks a free one. */
  public static Builder builder(InetSocketAddress address) {
    if (address.isUnresolved()) {
      throw new IllegalArgumentException("Cannot bind " + address + ": the name did not resolve");
    }
    return new Builder(address);
  }

  /** Returns the bound address. */
  public InetSocketAddress address() {
    return socket.address;
  }

  /** Returns the bound port. */
  public int port() {
    return address().getPort();
  }

  /** Returns how many hosts are registered. One that has gone counts until the idle timeout. */
  public int hosts() {
    return socket.endpoint.hosts();
  }

  /** Returns how many guests it knows, including those who have found a direct path. */
  public int guests() {
    return socket.endpoint.guests();
  }

  /** Returns how many datagrams it has dropped, by cause. */
  public Map<String, Long> drops() {
    return socket.drops.snapshot();
  }

  /** Frees the port and the thread. Games that have a direct path go on. */
  @Override
  public void close() {
    socket.close();
  }

  /** A relay's limits. {@link #bind} checks them. */
  public static final class Builder {
    private final InetSocketAddress address;
    private int hosts = RelayLimits.DEFAULT.hosts();
    private int hostsPerAddress = RelayLimits.DEFAULT.hostsPerAddress();
    private int guestsPerHost = RelayLimits.DEFAULT.guestsPerHost();
    private int guestsPerAddress = RelayLimits.DEFAULT.guestsPerAddress();
    private int guestBytesPerSecond = RelayLimits.DEFAULT.guestBytesPerSecond();
    private int bytesPerSecond = RelayLimits.DEFAULT.bytesPerSecond();
    private long idleNanos = RelayLimits.DEFAULT.idleNanos();

    private Builder(InetSocketAddress address) {
      this.address = address;
    }

    /** Sets how many hosts may be registered. Default: 1,024. */
    public Builder maxHosts(int limit) {
      hosts = limit;
      return this;
    }

    /** Sets how many hosts one IPv4 address or IPv6 /64 may register. Default: 8. */
    public Builder maxHostsPerAddress(int limit) {
      hostsPerAddress = limit;
      return this;
    }

    /** Sets how many guests one host may have, up to 1,024. Default: 64. */
    public Builder maxGuestsPerHost(int limit) {
      guestsPerHost = limit;
      return this;
    }

    /** Sets how many guests one IPv4 address or IPv6 /64 may have. Default: 32. */
    public Builder maxGuestsPerAddress(int limit) {
      guestsPerAddress = limit;
      return this;
    }

    /**
     * Sets how much is forwarded for one guest in each direction, at least 16,000. Default:
     * 300,000.
     */
    public Builder maxGuestBytesPerSecond(int limit) {
      guestBytesPerSecond = limit;
      return this;
    }

    /**
     * Sets how much is forwarded for all guests together, at least 16,000. Default: 12,500,000,
     * which is 100 Mbit/s.
     */
    public Builder maxBytesPerSecond(int limit) {
      bytesPerSecond = limit;
      return this;
    }

    /** Sets how long a silent host or guest is remembered, from 5 s to an hour. Default: 15 s. */
    public Builder idleTimeout(Duration timeout) {
      // This saturates, so that a huge timeout is refused by name instead of overflowing.
      long whole = TimeUnit.SECONDS.toNanos(timeout.getSeconds());
      idleNanos = Math.max(whole, whole + timeout.getNano());
      return this;
    }

    /**
     * Binds the port and starts to relay.
     *
     * @throws IllegalArgumentException if a limit is out of its range
     * @throws java.io.UncheckedIOException if the port cannot be bound
     */
    public Relay bind() {
      var limits =
          new RelayLimits(
              hosts,
              hostsPerAddress,
              guestsPerHost,
              guestsPerAddress,
              guestBytesPerSecond,
              bytesPerSecond,
              idleNanos);
      return new Relay(new RelaySocket(address, limits));
    }
  }
}
