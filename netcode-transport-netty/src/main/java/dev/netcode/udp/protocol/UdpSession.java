package dev.netcode.udp.protocol;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.transport.ConnectionState.CONNECTING;
import static dev.netcode.transport.ConnectionState.RECONNECTING;

import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.noise.CipherState;
import dev.netcode.udp.noise.KeyExchange.SessionKeys;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * One connection after the keys are agreed. It encrypts and decrypts packets, sends keep-alives,
 * times out and closes. The keys outlive the timeout by the grace period, so any authentic packet
 * resumes the connection. Only {@link #state}, {@link #peer} and {@link #source} may be called from
 * another thread.
 */
public abstract class UdpSession {
  static final long CLOSE_RETRY_NANOS = 25_000_000;
  static final long CLOSE_LINGER_NANOS = 3_000_000_000L;

  /** Data stops at this packet number, which leaves numbers for the packets that close. */
  static final int LAST_DATA_NUMBER = PacketFormat.NUMBER_LIMIT - 65_536;

  private static final int FAST_CLOSE_RETRIES = 10;
  private static final long FORGERY_BACKOFF_NANOS = 10_000_000;

  final int id;
  volatile InetSocketAddress peer;
  int nextNumber;

  private final Endpoint endpoint;
  private final CipherState sending;
  private final CipherState receiving;
  private final ReplayWindow window = new ReplayWindow();
  private final TokenBucket rate;
  private volatile ConnectionState state = CONNECTING;
  private @Nullable Receiver receiver;
  private long lastReceivedNanos;
  private long lastForgeryNanos;
  private int peerTimeoutMillis;

  /** When the next keep-alive is due or, once closed, the next repeat of the close. */
  private long dueNanos;

  private boolean sentSinceKeepAlive;
  private byte @Nullable [] unacknowledgedClose;
  private @Nullable PendingClose pendingClose;
  private int closesSent;
  private long lingerEndNanos;

  UdpSession(Endpoint endpoint, int id, SessionKeys keys, InetSocketAddress peer, long nowNanos) {
    this.endpoint = endpoint;
    this.id = id;
    this.peer = peer;
    sending = keys.sending();
    receiving = keys.receiving();
    int perSecond = endpoint.settings.datagramsPerSecond();
    rate = new TokenBucket(perSecond, perSecond, nowNanos);
    lastReceivedNanos = nowNanos;
    lastForgeryNanos = nowNanos - FORGERY_BACKOFF_NANOS;
  }

  public final ConnectionState state() {
    return state;
  }

  public final InetSocketAddress peer() {
    return peer;
  }

  /** Returns what limits for each address count the peer as. On a server it never changes. */
  public Object source() {
    return AddressGroup.of(peer);
  }

  /** Sends the game's datagram, if connected. */
  public final void send(byte[] payload, int offset, int length) {
    if (state == CONNECTED && nextNumber < LAST_DATA_NUMBER) {
      seal(PacketFormat.DATA, payload, offset, length, peer);
      // The server challenges a new address only for a packet at least as large as the challenge. A
      // smaller one therefore cannot replace a keep-alive.
      sentSinceKeepAlive |= length >= Long.BYTES;
    }
  }

  /** Ends the connection, and repeats the reason until the peer has it. */
  public final void close(Disconnect why, long nowNanos) {
    if (state != CLOSED) {
      end();
      receiver = null;
      unacknowledgedClose = PacketFormat.encode(why);
      lingerEndNanos = nowNanos + CLOSE_LINGER_NANOS;
      dueNanos = nowNanos;
      runTimers(nowNanos);
    }
  }

  /** Runs a farewell and then closes. The receiver hears nothing more. */
  public final void close(Disconnect why, Farewell farewell, long nowNanos) {
    if (state != CONNECTED) {
      close(why, nowNanos);
    } else if (pendingClose == null) {
      receiver = null;
      pendingClose = new PendingClose(why, farewell);
      runTimers(nowNanos);
    }
  }

  /** Closes, unless a farewell is under way, which will close for its own reason. */
  final void shutDown(Disconnect why, long nowNanos) {
    if (pendingClose == null) {
      close(why, nowNanos);
    }
  }

  final boolean isRunningFarewell() {
    return pendingClose != null;
  }

  /**
   * Handles each authentic packet of an open session, before any payload is delivered. The body is
   * in {@link Endpoint#plain}.
   */
  abstract void authenticated(
      int type, int number, int bodyBytes, InetSocketAddress from, long nowNanos);

  /** Called once, when the state becomes closed. */
  void ended() {}

  /** Returns whether keep-alives go on while the peer is silent. */
  abstract boolean pingsWhileReconnecting();

  /** Returns whether the session is closed and has stopped repeating its close. */
  public final boolean isFinished() {
    return state == CLOSED && unacknowledgedClose == null;
  }

  final void deliverTo(Receiver receiver) {
    this.receiver = receiver;
  }

  final void establish(int peerTimeoutMillis, long nowNanos) {
    assert state == CONNECTING : state;
    this.peerTimeoutMillis = peerTimeoutMillis;
    dueNanos = nowNanos + keepAliveNanos();
    endpoint.wakeBy(dueNanos);
    state = CONNECTED;
  }

  final void receive(byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    int number = PacketFormat.number(packet);
    int type = PacketFormat.type(packet);
    if (!window.isFresh(number)) {
      endpoint.drops.count(Drop.REPLAYED);
      return;
    }
    // Detecting a forgery costs a decryption and an exception. While the endpoint is overloaded, a
    // session that has just seen one ignores packets from other addresses.
    boolean backingOff = endpoint.isBehind() && nowNanos - lastForgeryNanos < FORGERY_BACKOFF_NANOS;
    if (!rate.has(1, nowNanos) || (backingOff && !from.equals(peer))) {
      endpoint.drops.count(Drop.RATE_LIMIT);
      return;
    }
    int bodyBytes =
        receiving.open(number, packet, PacketFormat.HEADER_BYTES, length, endpoint.plain);
    if (bodyBytes < 0) {
      lastForgeryNanos = nowNanos;
      endpoint.drops.count(Drop.FORGED);
      return;
    }
    window.mark(number);
    rate.take(nowNanos);
    lastReceivedNanos = nowNanos;
    if (!PacketFormat.isValidBody(type, bodyBytes)) {
      endpoint.drops.count(Drop.MALFORMED);
    } else if (type == PacketFormat.CLOSE) {
      closedByPeer(PacketFormat.decodeDisconnect(endpoint.plain, bodyBytes));
    } else if (state != CLOSED) {
      if (state == RECONNECTING) {
        state = CONNECTED;
        ping();
      }
      authenticated(type, number, bodyBytes, from, nowNanos);
      if (type == PacketFormat.DATA && state == CONNECTED && receiver != null) {
        receiver.received(endpoint.plain, 0, bodyBytes, nowNanos);
      } else if (type == PacketFormat.DATA && pendingClose != null) {
        pendingClose.farewell().received(endpoint.plain, 0, bodyBytes, nowNanos);
      }
    } else if (type == PacketFormat.CLOSE_ACK) {
      unacknowledgedClose = null;
    }
  }

  final void runTimers(long nowNanos) {
    PendingClose current = pendingClose;
    if (current != null) {
      if (!current.farewell().advance(nowNanos, (bytes, length) -> send(bytes, 0, length))) {
        close(current.why(), nowNanos);
        return;
      }
      endpoint.wakeBy(nowNanos + Farewell.INTERVAL_NANOS);
    }
    if (state == CLOSED) {
      repeatClose(nowNanos);
    } else if (state != CONNECTING) {
      watchPeer(nowNanos);
    }
  }

  /** Ends the connection for a cause that the local game has yet to learn. */
  final void fail(Disconnect why, long nowNanos) {
    Receiver toNotify = receiver;
    close(why, nowNanos);
    if (toNotify != null) {
      toNotify.closed(why);
    }
  }

  final void ping() {
    seal(PacketFormat.PING, new byte[Long.BYTES], peer);
  }

  final void seal(int type, byte[] body, InetSocketAddress to) {
    seal(type, body, 0, body.length, to);
  }

  private void seal(int type, byte[] body, int offset, int length, InetSocketAddress to) {
    if (nextNumber < PacketFormat.NUMBER_LIMIT) {
      int number = nextNumber++;
      byte[] packet = endpoint.outgoing;
      PacketFormat.putSealedHeader(packet, type, number, id);
      endpoint.sink.send(
          packet,
          sending.seal(number, packet, PacketFormat.HEADER_BYTES, body, offset, length),
          to);
    }
  }

  private void watchPeer(long nowNanos) {
    long overdueNanos = nowNanos - lastReceivedNanos - endpoint.settings.timeout().toNanos();
    if (overdueNanos >= endpoint.settings.resumeGrace().toNanos()) {
      long silentMillis = (nowNanos - lastReceivedNanos) / 1_000_000;
      fail(
          new Disconnect(Reason.TIMED_OUT, "Nothing arrived for " + silentMillis + " ms"),
          nowNanos);
      return;
    }
    if (nextNumber >= LAST_DATA_NUMBER) {
      fail(new Disconnect(Reason.LIMIT_EXCEEDED, "Packet numbers ran out; join again"), nowNanos);
      return;
    }
    if (overdueNanos >= 0) {
      state = RECONNECTING;
    }
    // A session that has sent data starts its next interval whenever the timers run. All busy
    // sessions thus fall due together, and the server wakes once for them instead of once for each.
    if (sentSinceKeepAlive || nowNanos - dueNanos >= 0) {
      if (!sentSinceKeepAlive && (state == CONNECTED || pingsWhileReconnecting())) {
        ping();
      }
      sentSinceKeepAlive = false;
      dueNanos = nowNanos + keepAliveNanos();
    }
    endpoint.wakeBy(dueNanos);
  }

  /** Returns a sixteenth of the shorter of the two ends' timeouts, from 20 to 500 ms. */
  private long keepAliveNanos() {
    long shorterMillis = Math.min(peerTimeoutMillis, endpoint.settings.timeoutMillis());
    return Math.max(20, Math.min(500, shorterMillis / 16)) * 1_000_000;
  }

  private void repeatClose(long nowNanos) {
    if (nowNanos - lingerEndNanos >= 0) {
      unacknowledgedClose = null;
    }
    if (unacknowledgedClose != null) {
      if (nowNanos - dueNanos >= 0) {
        seal(PacketFormat.CLOSE, unacknowledgedClose, peer);
        dueNanos = nowNanos + (++closesSent < FAST_CLOSE_RETRIES ? 1 : 8) * CLOSE_RETRY_NANOS;
      }
      endpoint.wakeBy(dueNanos);
    }
  }

  private void closedByPeer(Disconnect why) {
    seal(PacketFormat.CLOSE_ACK, new byte[0], peer);
    unacknowledgedClose = null;
    if (state != CLOSED) {
      end();
      report(why);
    }
  }

  private void end() {
    assert state != CLOSED : "a session ends once";
    state = CLOSED;
    pendingClose = null;
    ended();
  }

  private void report(Disconnect why) {
    if (receiver != null) {
      receiver.closed(why);
      receiver = null;
    }
  }

  private record PendingClose(Disconnect why, Farewell farewell) {}
}
