package dev.netcode.udp;

import dev.netcode.transport.Connection;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import dev.netcode.udp.io.ServerLink;
import dev.netcode.udp.io.UdpServerProtocol;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.HostTraversal;
import dev.netcode.udp.protocol.PacketFormat;
import dev.netcode.udp.protocol.ServerLimits;
import dev.netcode.udp.protocol.SessionSettings;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Accepts encrypted UDP connections. An I/O thread runs handshakes and keep-alives, so connections
 * survive while the game does not poll. One thread at a time may call the server and its
 * connections.
 */
public final class UdpServer implements ServerTransport {
  private final ServerLink link;
  private final String fingerprint;

  private final @Nullable Invite invite;

  private UdpServer(ServerLink link, String fingerprint, @Nullable Invite invite) {
    this.invite = invite;
    this.link = link;
    this.fingerprint = fingerprint;
  }

  /**
   * Listens on every address, IPv4 and IPv6, with a new key and the default limits.
   *
   * @param port the UDP port, or 0 for any free one
   * @throws java.io.UncheckedIOException if the port cannot be bound
   */
  public static UdpServer bind(int port) {
    return builder(port).bind();
  }

  /** Starts to set up a server on every address. Port 0 picks a free one. */
  public static Builder builder(int port) {
    return builder(new InetSocketAddress(port));
  }

  /** Starts to set up a server on one address. Port 0 picks a free one. */
  public static Builder builder(InetSocketAddress address) {
    if (address.isUnresolved()) {
      throw new IllegalArgumentException("Cannot bind " + address + ": the name did not resolve");
    }
    return new Builder(address);
  }

  /** Returns every cause that {@link #drops()} can name, so that metrics can start at zero. */
  public static Set<String> dropCauses() {
    Drops oneOfEach = new Drops();
    Arrays.stream(Drop.values()).forEach(oneOfEach::count);
    return oneOfEach.snapshot().keySet();
  }

  /** Returns the bound address. */
  public InetSocketAddress address() {
    return link.address();
  }

  /** Returns the bound port. */
  public int port() {
    return address().getPort();
  }

  /** Returns the fingerprint of the server's key, for clients to pin. */
  public String fingerprint() {
    return fingerprint;
  }

  /**
   * Returns what a friend needs to join.
   *
   * @throws IllegalStateException unless the builder's {@link Builder#invites} or {@link
   *     Builder#relay} was called
   */
  public Invite invite() {
    if (invite == null) {
      throw new IllegalStateException(
          "This server takes no invites. Call invites() or relay(...) on its builder");
    }
    return invite;
  }

  /** Says whether only those who have its {@link #invite} can join. */
  public boolean takesInvites() {
    return invite != null;
  }

  @Override
  public void poll(Function<Connection, Receiver> acceptor) {
    link.poll(acceptor);
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void waitUntil(long deadlineNanos) {
    LockSupport.parkNanos(deadlineNanos - System.nanoTime());
  }

  @Override
  public int maxPayloadBytes() {
    return invite == null ? PacketFormat.MAX_PAYLOAD_BYTES : invite.maxPayloadBytes();
  }

  @Override
  public void flush() {
    link.flush();
  }

  @Override
  public Map<String, Long> drops() {
    return link.drops.snapshot();
  }

  /** Tells the clients, waits up to 250 ms for them to hear, and frees the port and the threads. */
  @Override
  public void close() {
    link.close();
  }

  /** A server's settings. {@link #bind} checks them. */
  public static final class Builder extends UdpBuilder<Builder> {
    private static final int MAX_THREADS = 64;

    private final InetSocketAddress address;
    private @Nullable ServerKey key;
    private boolean invites;
    private @Nullable InetSocketAddress relay;
    private final List<InetSocketAddress> publicAddresses = new ArrayList<>();
    private int threads = 1;

    private int connections = ServerLimits.DEFAULT.connections();
    private int connectionsPerAddress = ServerLimits.DEFAULT.connectionsPerAddress();
    private int handshakes = ServerLimits.DEFAULT.handshakesPerSecond();
    private int handshakesPerAddress = ServerLimits.DEFAULT.handshakesPerAddressPerSecond();

    private Builder(InetSocketAddress address) {
      super(SessionSettings.SERVER);
      this.address = address;
    }

    /** Sets the key that clients pin. Default: a new one, which lasts as long as the server. */
    public Builder key(ServerKey key) {
      this.key = key;
      return this;
    }

    /**
     * Sets how many I/O threads share the encryption behind the one port, from 1 to 64. With epoll
     * they share the reads and sends too. The limits hold for the whole server, and it is still
     * called by one thread at a time. With {@link #eventLoopGroup}, it takes that many loops from
     * the group. Default: 1.
     */
    public Builder threads(int threads) {
      this.threads = threads;
      return this;
    }

    /**
     * Makes the server one that a player hosts: it has an {@link UdpServer#invite}, and only those
     * who have that can join. Without a {@link #relay}, the invite works on the host's own network.
     */
    public Builder invites() {
      invites = true;
      return this;
    }

    /**
     * Like {@link #invites}, and lets friends behind other routers join through a relay. {@link
     * #bind} looks the name up.
     */
    public Builder relay(String host, int port) {
      relay = InetSocketAddress.createUnresolved(Whitespace.strip(host), port);
      return invites();
    }

    /**
     * Like {@link #invites}, and adds an address to the invite, such as that of a port which the
     * host's router forwards.
     */
    public Builder reachableAt(InetSocketAddress publicAddress) {
      publicAddresses.add(publicAddress);
      return invites();
    }

    /** Sets how many connections may be open. More are told that it is full. Default: 4,096. */
    public Builder maxConnections(int connections) {
      this.connections = connections;
      return this;
    }

    /** Sets how many connections one IPv4 address or IPv6 /64 may hold. Default: 256. */
    public Builder maxConnectionsPerAddress(int connections) {
      connectionsPerAddress = connections;
      return this;
    }

    /** Sets how many handshakes start in a second. Other clients retry. Default: 400. */
    public Builder maxHandshakesPerSecond(int handshakes) {
      this.handshakes = handshakes;
      return this;
    }

    /** Sets how many handshakes one IPv4 address or IPv6 /64 starts in a second. Default: 20. */
    public Builder maxHandshakesPerAddressPerSecond(int handshakes) {
      handshakesPerAddress = handshakes;
      return this;
    }

    /**
     * Binds the port and starts to accept.
     *
     * @throws java.io.UncheckedIOException if the port cannot be bound, or the relay's name does
     *     not resolve
     */
    public UdpServer bind() {
      if (invites && threads != 1) {
        throw new IllegalArgumentException(
            "A server that takes invites has one I/O thread. Remove threads(...)");
      }
      if (threads < 1 || threads > MAX_THREADS) {
        throw new IllegalArgumentException(
            "threads must be between 1 and " + MAX_THREADS + ", but is " + threads);
      }
      var settings = sessionSettings();
      var limits =
          new ServerLimits(connections, connectionsPerAddress, handshakes, handshakesPerAddress);
      ServerKey chosen = key != null ? key : ServerKey.generate();
      UdpServerProtocol.Hosting hosting =
          invites
              ? new UdpServerProtocol.Hosting(relay == null ? null : InviteAddresses.resolve(relay))
              : null;
      var protocol = new UdpServerProtocol(chosen.pair(), settings, hosting);
      ServerLink link = new ServerLink(address, protocol, limits, threads, group());
      try {
        HostTraversal traversal = protocol.traversal();
        return new UdpServer(
            link,
            chosen.fingerprint(),
            traversal == null
                ? null
                : new Invite(
                    traversal.invite(InviteAddresses.of(link.address(), publicAddresses))));
      } catch (RuntimeException failure) {
        link.close();
        throw failure;
      }
    }
  }
}
