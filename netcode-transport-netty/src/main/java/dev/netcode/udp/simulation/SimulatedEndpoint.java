package dev.netcode.udp.simulation;

import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.protocol.ClientCredentials;
import dev.netcode.udp.protocol.ClientEndpoint;
import dev.netcode.udp.protocol.DatagramSink;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.Endpoint;
import dev.netcode.udp.protocol.Fingerprints;
import dev.netcode.udp.protocol.PacketFormat;
import dev.netcode.udp.protocol.ServerEndpoint;
import dev.netcode.udp.protocol.ServerLimits;
import dev.netcode.udp.protocol.SessionSettings;
import dev.netcode.udp.protocol.UdpSession;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One end of one connection of the UDP protocol, without encryption, for a simulated network. The
 * caller carries the packets and supplies the time. Each server end serves a single client and has
 * no rate limit, so simulated connections do not affect each other.
 */
public final class SimulatedEndpoint {
  /** The largest payload of a packet. */
  public static final int MAX_PAYLOAD_BYTES = PacketFormat.MAX_PAYLOAD_BYTES;

  /** What a packet adds to its payload. */
  public static final int OVERHEAD_BYTES = PacketFormat.MAX_DATAGRAM_BYTES - MAX_PAYLOAD_BYTES;

  /** The largest credential. */
  public static final int MAX_CREDENTIAL_BYTES = PacketFormat.MAX_CREDENTIAL_BYTES;

  /** The timeouts that a real client and server have unless they are given others. */
  public static final Timeouts DEFAULT_TIMEOUTS =
      new Timeouts(SessionSettings.DEFAULT_TIMEOUT, SessionSettings.DEFAULT_RESUME_GRACE);

  // The protocol needs addresses, but here they are only labels.
  private static final InetSocketAddress SERVER =
      InetSocketAddress.createUnresolved("virtual-server", 7777);
  private static final InetSocketAddress CLIENT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 7777);

  /** The simulated machine that an endpoint runs on. It receives what the peer sends. */
  public interface Machine extends Receiver {
    /** Carries a handshake, keep-alive or close packet to the peer. */
    void transmit(byte[] packet);

    /** Learns, on the server only, that the client has finished the handshake. */
    default void accepted(byte[] credential) {}
  }

  /** A timeout and a resume grace period, which must be in the range that real UDP allows. */
  public static final class Timeouts {
    private final SessionSettings settings;

    /** Checks the two durations. */
    public Timeouts(Duration timeout, Duration resumeGrace) {
      settings = new SessionSettings(timeout, resumeGrace, SessionSettings.HIGHEST_RATE);
    }
  }

  private final Machine machine;
  private final Endpoint endpoint;
  private @Nullable UdpSession acceptedSession;
  private byte @Nullable [] dataPacket;

  /**
   * Creates an end. A client sends its first packet when {@link #advance} is first called.
   *
   * @param credential what a client presents, or null to create the server's end
   */
  public SimulatedEndpoint(
      Machine machine, byte @Nullable [] credential, long seed, long nowNanos) {
    this.machine = machine;
    var keys = new NoEncryption();
    var random = new SeededRandom(seed);
    SessionSettings settings = DEFAULT_TIMEOUTS.settings;
    DatagramSink sink = (packet, length, to) -> sent(Arrays.copyOf(packet, length));
    Drops drops = new Drops();
    if (credential == null) {
      endpoint =
          new ServerEndpoint(
              keys, settings, ServerLimits.DEFAULT, this::accept, sink, drops, random, nowNanos);
    } else {
      var client = new ClientCredentials(settings, Fingerprints.of(keys.publicKey()), credential);
      endpoint =
          new ClientEndpoint(keys, client, List.of(SERVER), machine, sink, drops, random, nowNanos);
    }
  }

  /** Returns the state. The server's end is connecting until it accepts the client. */
  public ConnectionState state() {
    if (endpoint instanceof ClientEndpoint client) {
      return client.state();
    }
    return acceptedSession == null ? ConnectionState.CONNECTING : acceptedSession.state();
  }

  /** Returns the packet for a payload, which the caller carries, or null if not connected. */
  public byte @Nullable [] packetFor(byte[] payload) {
    dataPacket = null;
    UdpSession session = session();
    if (session != null) {
      session.send(payload, 0, payload.length);
    }
    return dataPacket;
  }

  /** Takes a packet from the peer. */
  public void receive(byte[] packet, long nowNanos) {
    endpoint.receive(
        packet, packet.length, endpoint instanceof ClientEndpoint ? SERVER : CLIENT, nowNanos);
  }

  /** Returns when {@link #advance} is next due, or {@link Long#MAX_VALUE} if it is not. */
  public long wakeNanos() {
    UdpSession session = session();
    boolean hasTimers =
        session != null
            ? !session.isFinished()
            : endpoint instanceof ClientEndpoint && state() == ConnectionState.CONNECTING;
    return hasTimers ? endpoint.wakeNanos() : Long.MAX_VALUE;
  }

  /** Sends the retries and keep-alives that are due, and applies the timeouts. */
  public void advance(Timeouts timeouts, long nowNanos) {
    endpoint.setSettings(timeouts.settings);
    endpoint.advance(nowNanos);
  }

  /** Closes the connection, after the farewell if there is one. The host is not told. */
  public void close(Disconnect why, @Nullable Farewell farewell, long nowNanos) {
    UdpSession session = session();
    if (session != null && farewell != null) {
      session.close(why, farewell, nowNanos);
    } else {
      endpoint.shutDown(why, nowNanos);
    }
  }

  private @Nullable UdpSession session() {
    return endpoint instanceof ClientEndpoint client ? client.session() : acceptedSession;
  }

  private Receiver accept(UdpSession session, byte[] credential) {
    assert acceptedSession == null : "a server end has one client";
    acceptedSession = session;
    machine.accepted(credential);
    return machine;
  }

  private void sent(byte[] packet) {
    if (PacketFormat.isData(packet)) {
      dataPacket = packet;
    } else {
      machine.transmit(packet);
    }
  }
}
