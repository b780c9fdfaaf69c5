package dev.netcode.udp.protocol;

import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.udp.noise.KeyExchange.SessionKeys;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The server's side of a session: it takes the join, and follows the client to a new address. */
final class UdpServerSession extends UdpSession {
  /** The address that the handshake came from. Per-address limits count the session there. */
  final AddressGroup source;

  private final ServerEndpoint server;
  private boolean admitted;
  private int movedAtNumber = -1;
  private long challengedNanos;

  UdpServerSession(
      ServerEndpoint server, int id, SessionKeys keys, InetSocketAddress peer, long nowNanos) {
    super(server, id, keys, peer, nowNanos);
    this.server = server;
    source = AddressGroup.of(peer);
    challengedNanos = nowNanos - Endpoint.RETRY_NANOS;
  }

  @Override
  public Object source() {
    return source;
  }

  @Override
  void authenticated(int type, int number, int bodyBytes, InetSocketAddress from, long nowNanos) {
    if (type == PacketFormat.JOIN) {
      join(bodyBytes, nowNanos);
    }
    if (number > movedAtNumber && bodyBytes >= Long.BYTES && !from.equals(peer)) {
      checkNewAddress(type, number, from, nowNanos);
    }
  }

  @Override
  protected void ended() {
    if (admitted) {
      server.release(this);
    }
  }

  @Override
  protected boolean pingsWhileReconnecting() {
    return false;
  }

  private void join(int bodyBytes, long nowNanos) {
    if (state() == ConnectionState.CONNECTING) {
      byte[] credential =
          Arrays.copyOfRange(server.plain, PacketFormat.JOIN_PREFIX_BYTES, bodyBytes);
      if (server.traversal instanceof HostTraversal host) {
        credential = host.withoutPassword(credential);
      }
      if (credential == null) {
        close(
            new Disconnect(
                Disconnect.Reason.REFUSED, "This game can be joined only with its invite"),
            nowNanos);
        return;
      }
      admitted = server.reserve(this, nowNanos);
      if (!admitted) {
        return;
      }
      establish(PacketFormat.intAt(server.plain, 4), nowNanos);
      deliverTo(server.acceptor.accept(this, credential));
    }
    ping();
  }

  /**
   * Moves the session to a new address once that address has answered a challenge. An authentic
   * packet is not proof enough, because an attacker can resend it with a false sender.
   */
  private void checkNewAddress(int type, int number, InetSocketAddress from, long nowNanos) {
    if (type == PacketFormat.ANSWER
        && server.pathCookies.isValid(PacketFormat.longAt(server.plain, 0), id, from, nowNanos)) {
      peer = from;
      movedAtNumber = number;
      ping();
    } else if (nowNanos - challengedNanos >= Endpoint.RETRY_NANOS) {
      challengedNanos = nowNanos;
      long cookie = server.pathCookies.issue(id, from, nowNanos);
      seal(PacketFormat.CHALLENGE, ByteBuffer.allocate(Long.BYTES).putLong(cookie).array(), from);
    }
  }
}
