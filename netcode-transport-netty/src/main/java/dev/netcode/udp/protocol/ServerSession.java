package dev.netcode.udp.protocol;

import dev.netcode.transport.ConnectionState;
import dev.netcode.udp.noise.SessionKeys;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The server's side of a session: it takes the join, and follows the client to a new address. */
final class ServerSession extends Session {
  /** The source that the handshake came from, which per-address limits charge. */
  final Source source;

  private final ServerEndpoint server;
  private boolean admitted;
  private int movedAtNumber = -1;
  private long challengedNanos;

  ServerSession(
      ServerEndpoint server, int id, SessionKeys keys, InetSocketAddress peer, long nowNanos) {
    super(server, id, keys, peer, nowNanos);
    this.server = server;
    source = Source.of(peer);
    challengedNanos = nowNanos - Endpoint.RETRY_NANOS;
  }

  @Override
  void authenticated(int type, int number, int bodyBytes, InetSocketAddress from, long nowNanos) {
    if (type == Wire.JOIN) {
      join(bodyBytes, nowNanos);
    }
    if (number > movedAtNumber && bodyBytes >= Long.BYTES && !from.equals(peer)) {
      checkNewAddress(type, number, from, nowNanos);
    }
  }

  @Override
  void ended() {
    if (admitted) {
      server.release(this);
    }
  }

  @Override
  boolean probesWhileReconnecting() {
    return false; // Silence is how a client with a dead uplink finds out.
  }

  private void join(int bodyBytes, long nowNanos) {
    if (state() == ConnectionState.CONNECTING) {
      admitted = server.reserve(this, nowNanos);
      if (!admitted) {
        return;
      }
      establish(Wire.intAt(server.plain, 4), nowNanos);
      byte[] credential = Arrays.copyOfRange(server.plain, Wire.JOIN_PREFIX_BYTES, bodyBytes);
      deliverTo(server.acceptor.accept(this, credential));
    }
    ping();
  }

  /** An authentic packet may be a copy with a false sender, so the address has to answer first. */
  private void checkNewAddress(int type, int number, InetSocketAddress from, long nowNanos) {
    if (type == Wire.ANSWER
        && server.pathCookies.isValid(Wire.longAt(server.plain, 0), id, from, nowNanos)) {
      peer = from;
      movedAtNumber = number;
      ping();
    } else if (nowNanos - challengedNanos >= Endpoint.RETRY_NANOS) {
      challengedNanos = nowNanos;
      long cookie = server.pathCookies.issue(id, from, nowNanos);
      seal(Wire.CHALLENGE, ByteBuffer.allocate(Long.BYTES).putLong(cookie).array(), from);
    }
  }
}
