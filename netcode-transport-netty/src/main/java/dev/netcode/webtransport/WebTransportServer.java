package dev.netcode.webtransport;

import dev.netcode.session.WebFormat;
import dev.netcode.transport.Connection;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import dev.netcode.udp.UdpServer;
import dev.netcode.udp.io.ServerLink;
import dev.netcode.udp.protocol.ServerLimits;
import dev.netcode.udp.protocol.SessionSettings;
import dev.netcode.webtransport.quic.WebTransportProtocol;
import dev.netcode.webtransport.session.Origins;
import dev.netcode.webtransport.tls.Certificates;
import dev.netcode.webtransport.tls.IssuedCertificates;
import dev.netcode.webtransport.tls.PemFiles;
import dev.netcode.webtransport.tls.SelfSignedCertificates;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Accepts browsers, over WebTransport datagrams on a UDP port of its own. It can serve a {@link
 * UdpServer}'s players too, so that both kinds meet in one match:
 *
 * <pre>{@code
 * WebTransportServer transport =
 *     WebTransportServer.builder(7778).alongside(UdpServer.bind(7777)).bind();
 * GameServer<Move> server = GameServer.builder(game).build(transport);
 * }</pre>
 *
 * <p>It needs {@code io.netty:netty-codec-http3}, and also {@code io.netty:netty-pkitesting} unless
 * it is given a {@linkplain Builder#certificate certificate}. An I/O thread runs handshakes and
 * keep-alives. One thread at a time may call the server and its connections.
 */
public final class WebTransportServer implements ServerTransport {
  private final ServerLink link;
  private final Certificates certificates;
  private final @Nullable UdpServer udp;

  private WebTransportServer(ServerLink link, Certificates certificates, @Nullable UdpServer udp) {
    this.link = link;
    this.certificates = certificates;
    this.udp = udp;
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

  /** Returns the bound address, which browsers connect to. */
  public InetSocketAddress address() {
    return link.address();
  }

  /** Returns the bound port. */
  public int port() {
    return address().getPort();
  }

  /**
   * Returns the pin for a page that is loaded now: the hashes of the certificate in use and of the
   * next one. It works for at least a week, or until this server closes, so ask again for each
   * page. It is public, and any thread may call this. With a {@linkplain Builder#certificate real
   * certificate} it is empty.
   */
  public String pin() {
    return certificates.pin();
  }

  @Override
  public void poll(Function<Connection, Receiver> acceptor) {
    link.poll(acceptor);
    if (udp != null) {
      udp.poll(acceptor);
    }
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
    return WebFormat.MAX_PAYLOAD_BYTES;
  }

  @Override
  public void flush() {
    link.flush();
    if (udp != null) {
      udp.flush();
    }
  }

  /** Returns the drops of both ports together, by the causes of {@link UdpServer#dropCauses}. */
  @Override
  public Map<String, Long> drops() {
    Map<String, Long> drops = new LinkedHashMap<>(link.drops.snapshot());
    if (udp != null) {
      udp.drops().forEach((cause, count) -> drops.merge(cause, count, Long::sum));
    }
    return Collections.unmodifiableMap(drops);
  }

  /** Tells the clients, waits briefly for them to hear, and frees the ports and the threads. */
  @Override
  public void close() {
    try {
      link.close();
    } finally {
      if (udp != null) {
        udp.close();
      }
    }
  }

  /** A server's settings. {@link #bind} checks them. The limits count browsers only. */
  public static final class Builder {
    private final InetSocketAddress address;
    private @Nullable UdpServer udp;
    private Origins origins = Origins.LOOPBACK;
    private @Nullable PemFiles pemFiles;

    private Duration timeout = SessionSettings.SERVER.timeout();
    private Duration resumeGrace = Duration.ofMinutes(2);
    private int datagramsPerSecond = SessionSettings.SERVER.datagramsPerSecond();
    private int connections = ServerLimits.DEFAULT.connections();
    private int connectionsPerAddress = ServerLimits.DEFAULT.connectionsPerAddress();
    private int handshakes = ServerLimits.DEFAULT.handshakesPerSecond();
    private int handshakesPerAddress = ServerLimits.DEFAULT.handshakesPerAddressPerSecond();

    private Builder(InetSocketAddress address) {
      this.address = address;
    }

    /**
     * Also serves the players of a UDP server, which this one then owns and closes.
     *
     * @throws IllegalArgumentException if it {@linkplain UdpServer#takesInvites takes invites}
     */
    public Builder alongside(UdpServer udp) {
      if (udp.takesInvites()) {
        throw new IllegalArgumentException(
            "This UDP server admits only those with its invite, and browsers could join without"
                + " one. Remove invites(), relay(...) and reachableAt(...), and use tickets.");
      }
      this.udp = udp;
      return this;
    }

    /**
     * Sets the origins of the pages that may join, such as {@code https://game.example}, or {@code
     * *} for any. Default: only pages from the player's own machine, at {@code localhost}, {@code
     * 127.0.0.1} or {@code [::1]}.
     */
    public Builder origins(String... origins) {
      this.origins = Origins.of(List.of(origins));
      return this;
    }

    /**
     * Uses a certificate that browsers trust, so that pages need no pin. The files are read again
     * for a new connection if 10 minutes have passed. Default: the server makes its own.
     *
     * @param chain a PEM file with the server's certificate first
     * @param key a PEM file with its EC or RSA key, as unencrypted PKCS #8
     */
    public Builder certificate(Path chain, Path key) {
      pemFiles = new PemFiles(chain, key);
      return this;
    }

    /** Sets the silence after which a connection is reconnecting, at both ends. Default: 10 s. */
    public Builder timeout(Duration timeout) {
      this.timeout = timeout;
      return this;
    }

    /**
     * Sets how long after the timeout a connection may still resume, at both ends. Default: 2
     * minutes, because a browser may freeze a hidden tab. A page that is awake uses at most 20 s of
     * it.
     */
    public Builder resumeGrace(Duration resumeGrace) {
      this.resumeGrace = resumeGrace;
      return this;
    }

    /** Sets how many datagrams a second the server takes from one connection. Default: 2,000. */
    public Builder maxDatagramsPerSecond(int datagrams) {
      datagramsPerSecond = datagrams;
      return this;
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

    /** Sets how many handshakes start in a second. Other browsers retry. Default: 400. */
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
     * Binds the port and starts to accept. If it throws, the UDP server stays open.
     *
     * @throws IllegalStateException if a dependency is missing. The message names it.
     * @throws IllegalArgumentException if a setting or the certificate is unusable
     * @throws java.io.UncheckedIOException if the port cannot be bound, or a file cannot be read
     */
    public WebTransportServer bind() {
      var settings = new SessionSettings(timeout, resumeGrace, datagramsPerSecond);
      var limits =
          new ServerLimits(connections, connectionsPerAddress, handshakes, handshakesPerAddress);
      OptionalLibraries.require(pemFiles == null);
      Certificates certificates =
          pemFiles == null
              ? new SelfSignedCertificates(InstantSource.system())
              : new IssuedCertificates(pemFiles, InstantSource.system());
      var protocol = new WebTransportProtocol(certificates, origins, settings);
      return new WebTransportServer(
          new ServerLink(address, protocol, limits, 1, null), certificates, udp);
    }
  }
}
