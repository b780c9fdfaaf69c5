package dev.netcode.udp.protocol;

import dev.netcode.session.Session;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.noise.CipherState;
import dev.netcode.udp.noise.KeyExchange.SessionKeys;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * One UDP connection after the keys are agreed. It numbers, encrypts and decrypts the session's
 * packets. Only {@link #state}, {@link #peer} and {@link #source} may be called from another
 * thread.
 */
public abstract class UdpSession extends Session {
  /** Data stops at this packet number, which leaves numbers for the packets that close. */
  static final int LAST_DATA_NUMBER = PacketFormat.NUMBER_LIMIT - 65_536;

  private static final long FORGERY_BACKOFF_NANOS = 10_000_000;

  final int id;
  volatile InetSocketAddress peer;
  int nextNumber;

  private final Endpoint endpoint;
  private final CipherState sending;
  private final CipherState receiving;
  private final ReplayWindow window = new ReplayWindow();
  private final TokenBucket rate;
  private long lastForgeryNanos;

  UdpSession(Endpoint endpoint, int id, SessionKeys keys, InetSocketAddress peer, long nowNanos) {
    super(nowNanos);
    this.endpoint = endpoint;
    this.id = id;
    this.peer = peer;
    sending = keys.sending();
    receiving = keys.receiving();
    int perSecond = endpoint.settings.datagramsPerSecond();
    rate = new TokenBucket(perSecond, perSecond, nowNanos);
    lastForgeryNanos = nowNanos - FORGERY_BACKOFF_NANOS;
  }

  public final InetSocketAddress peer() {
    return peer;
  }

  /** Returns what limits for each address count the peer as. On a server it never changes. */
  public Object source() {
    return AddressGroup.of(peer);
  }

  /**
   * Handles each authentic packet of an open session, before any payload is delivered. The body is
   * in {@link Endpoint#plain}.
   */
  abstract void authenticated(
      int type, int number, int bodyBytes, InetSocketAddress from, long nowNanos);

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
    if (!PacketFormat.isValidBody(type, bodyBytes)) {
      endpoint.drops.count(Drop.MALFORMED);
    } else if (hear(type, endpoint.plain, 0, bodyBytes, nowNanos)) {
      authenticated(type, number, bodyBytes, from, nowNanos);
      if (type == DATA) {
        deliver(endpoint.plain, 0, bodyBytes, nowNanos);
      }
    }
  }

  @Override
  protected final void transmit(int type, byte[] body, int offset, int length) {
    seal(type, body, offset, length, peer);
  }

  @Override
  protected final void wakeBy(long deadlineNanos) {
    endpoint.wakeBy(deadlineNanos);
  }

  @Override
  protected final long timeoutNanos() {
    return endpoint.settings.timeout().toNanos();
  }

  @Override
  protected final long resumeGraceNanos() {
    return endpoint.settings.resumeGrace().toNanos();
  }

  @Override
  protected final @Nullable Disconnect exhaustion() {
    return nextNumber < LAST_DATA_NUMBER
        ? null
        : new Disconnect(Reason.LIMIT_EXCEEDED, "Packet numbers ran out; join again");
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
}
