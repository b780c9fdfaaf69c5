package dev.netcode.udp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.io.ClientLink;
import dev.netcode.udp.io.Resolver;
import dev.netcode.udp.protocol.ClientCredentials;
import dev.netcode.udp.protocol.Fingerprints;
import dev.netcode.udp.protocol.PacketFormat;
import dev.netcode.udp.protocol.SessionSettings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One encrypted UDP connection to a server. Connecting never blocks: watch {@link #state()}, and
 * learn of a failure from {@link #poll}. One thread at a time may call a client.
 */
public final class UdpClient implements ClientTransport {
  private final ClientLink link;

  private final int maxPayloadBytes;

  private UdpClient(ClientLink link, int maxPayloadBytes) {
    this.link = link;
    this.maxPayloadBytes = maxPayloadBytes;
  }

  /**
   * Starts to join a player's game by the invite that they pasted.
   *
   * @throws IllegalArgumentException as {@link Invite#parse} does
   */
  public static UdpClient join(String invite) {
    return builder(Invite.parse(invite)).connect();
  }

  /** Starts to set up a client that joins by an invite, which supplies the pin. */
  public static Builder builder(Invite invite) {
    Builder builder = new Builder(invite.content::destinations);
    builder.invite = invite;
    return builder;
  }

  /** Starts to connect, with no pin and no credential. */
  public static UdpClient connect(String host, int port) {
    return builder(host, port).connect();
  }

  /** Starts to set up a client. Each address that the host has is tried in turn. */
  public static Builder builder(String host, int port) {
    return builder(InetSocketAddress.createUnresolved(Whitespace.strip(host), port));
  }

  /** Starts to set up a client. The wildcard address of a local server stands for loopback. */
  public static Builder builder(InetSocketAddress server) {
    if (server.getPort() == 0) {
      throw new IllegalArgumentException("Cannot connect to port 0; pass the server's port()");
    }
    return new Builder(() -> resolve(server));
  }

  private static List<InetSocketAddress> resolve(InetSocketAddress server)
      throws UnknownHostException {
    InetAddress[] addresses =
        server.isUnresolved()
            ? InetAddress.getAllByName(server.getHostString())
            : new InetAddress[] {server.getAddress()};
    return Arrays.stream(addresses)
        .map(address -> address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address)
        .map(address -> new InetSocketAddress(address, server.getPort()))
        .collect(Collectors.toList());
  }

  @Override
  public ConnectionState state() {
    return link.state();
  }

  /** Says whether it has joined by an invite, and its datagrams now go through the relay. */
  public boolean isRelayed() {
    return link.isRelayed();
  }

  @Override
  public void poll(Receiver receiver) {
    link.poll(receiver);
  }

  @Override
  public void send(byte[] payload, int length) {
    link.send(payload, length);
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public int maxPayloadBytes() {
    return maxPayloadBytes;
  }

  @Override
  public void flush() {
    link.flush();
  }

  @Override
  public Map<String, Long> drops() {
    return link.drops.snapshot();
  }

  /** Tells the server, waits up to 250 ms for it to hear, and frees the port and the thread. */
  @Override
  public void close() {
    link.close();
  }

  /** A client's settings. {@link #connect} checks them. */
  public static final class Builder extends UdpBuilder<Builder> {
    private final Resolver resolver;
    private @Nullable Invite invite;
    private @Nullable PlayerKey playerKey;
    private @Nullable String pin;
    private byte[] credential = new byte[0];
    private @Nullable InetSocketAddress localAddress;

    Builder(Resolver resolver) {
      super(SessionSettings.CLIENT);
      this.resolver = resolver;
    }

    /** Accepts only the server whose key has this fingerprint. Default: any server. */
    public Builder pin(String fingerprint) {
      pin = Fingerprints.normalize(fingerprint);
      if (invite != null && !pin.startsWith(invite.content.pin())) {
        throw new IllegalArgumentException(
            "The invite is for a host with another fingerprint. Remove pin(...), or use that host's invite");
      }
      return this;
    }

    /** Sets up to 1,024 bytes for the server's admission to judge. It needs a {@link #pin}. */
    public Builder credential(byte[] credential) {
      this.credential = credential.clone();
      return this;
    }

    /** Sets a text credential, such as a ticket. It travels as UTF-8, and needs a {@link #pin}. */
    public Builder credential(String credential) {
      return credential(credential.getBytes(UTF_8));
    }

    /**
     * Presents the credential that a {@link PlayerKey} has for this server, in place of any other.
     * It needs an invite or a {@link #pin}.
     */
    public Builder playerKey(PlayerKey key) {
      playerKey = key;
      return this;
    }

    /** Sets the address to send from. Default: any free port. */
    public Builder localAddress(InetSocketAddress localAddress) {
      this.localAddress = localAddress;
      return this;
    }

    /**
     * Starts to connect, and returns at once.
     *
     * @throws IllegalStateException if there is a credential but no pin
     */
    public UdpClient connect() {
      String server = invite != null ? invite.content.pin() : pin;
      byte[] own =
          playerKey == null ? credential : playerKey.credentialFor(server == null ? "" : server);
      var settings =
          invite == null
              ? new ClientCredentials(sessionSettings(), pin, own)
              : ClientCredentials.invited(sessionSettings(), invite.content, own);
      return new UdpClient(
          new ClientLink(resolver, settings, localAddress, group()),
          invite == null ? PacketFormat.MAX_PAYLOAD_BYTES : invite.maxPayloadBytes());
    }
  }
}
