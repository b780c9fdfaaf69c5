package dev.netcode.udp.protocol;

import dev.netcode.transport.ConnectionState;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.KeyExchange;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The server's half of the handshake. It keeps nothing until a cookie comes back, and no reply is
 * larger than its request.
 */
final class Responder {
  static final int MAX_ATTEMPTS = ServerQuota.MAX_HALF_OPEN;

  private final ServerEndpoint server;
  private final KeyExchange keyExchange;
  private final Cookies cookies;
  private final ServerQuota quota;

  /** The handshakes that were answered, by token, with the oldest first. */
  private final Map<Long, Attempt> attempts = new LinkedHashMap<>();

  /** An answered handshake. Its response is sent again if the client repeats its INIT. */
  private static final class Attempt {
    final UdpServerSession session;
    final byte[] response;
    final long startNanos;
    final long serial;

    Attempt(UdpServerSession session, byte[] response, long startNanos, long serial) {
      this.session = session;
      this.response = response;
      this.startNanos = startNanos;
      this.serial = serial;
    }
  }

  Responder(ServerEndpoint server, KeyExchange keyExchange, Shard shard) {
    this.server = server;
    this.keyExchange = keyExchange;
    cookies = shard.cookies;
    quota = shard.quota;
  }

  void receive(byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    int type = PacketFormat.type(packet);
    long token = PacketFormat.token(packet);
    if (PacketFormat.version(packet) != PacketFormat.PROTOCOL_VERSION) {
      server.drops.count(Drop.WRONG_VERSION);
      if (type == PacketFormat.HELLO) {
        send(
            PacketFormat.handshake(PacketFormat.VERSION, token, PacketFormat.HANDSHAKE_HEADER_BYTES)
                .array(),
            from);
      }
    } else if (type == PacketFormat.HELLO && length == PacketFormat.HELLO_BYTES) {
      sendCookie(token, from, nowNanos);
    } else if (type != PacketFormat.INIT || length != PacketFormat.INIT_BYTES) {
      server.drops.count(Drop.MALFORMED);
    } else if (cookies.isValid(
        PacketFormat.longAt(packet, PacketFormat.HANDSHAKE_HEADER_BYTES), token, from, nowNanos)) {
      answer(token, packet, from, nowNanos);
    } else {
      server.drops.count(Drop.BAD_COOKIE);
      // An honest client gets here if its cookie has expired or its address has changed.
      sendCookie(token, from, nowNanos);
    }
  }

  void expire(long nowNanos) {
    quota.forgetQuietSources(nowNanos);
    evict(nowNanos);
  }

  private void answer(long token, byte[] packet, InetSocketAddress from, long nowNanos) {
    Attempt attempt = attempts.get(token);
    if (attempt == null) {
      if (quota.tryHandshake(AddressGroup.of(from), server.isBehind(), nowNanos)) {
        start(token, packet, from, nowNanos);
      } else {
        server.drops.count(Drop.HANDSHAKE_BUDGET);
      }
    } else if (attempt.session.state() == ConnectionState.CONNECTING) {
      send(attempt.response, from);
    } else {
      server.drops.count(Drop.REPLAYED);
    }
  }

  private void start(long token, byte[] packet, InetSocketAddress from, long nowNanos) {
    int id = server.unusedId();
    KeyExchange.Result result =
        keyExchange.respond(
            PacketFormat.prologue(token),
            Arrays.copyOfRange(
                packet, PacketFormat.HELLO_BYTES, PacketFormat.HELLO_BYTES + DhKey.BYTES),
            server.random,
            ByteBuffer.allocate(8).putInt(id).putInt(server.settings.timeoutMillis()).array());
    if (result == null) {
      server.drops.count(Drop.MALFORMED);
      return;
    }
    UdpServerSession session = new UdpServerSession(server, id, result.keys, from, nowNanos);
    byte[] response =
        PacketFormat.handshake(PacketFormat.RESPONSE, token, PacketFormat.INIT_BYTES)
            .put(result.response)
            .array();
    server.add(session);
    attempts.put(token, new Attempt(session, response, nowNanos, quota.countAttempt()));
    evict(nowNanos);
    assert attempts.size() <= MAX_ATTEMPTS;
    send(response, from);
  }

  private void evict(long nowNanos) {
    // Newer attempts on other shards count too, so that the limit is the whole server's.
    long lastSerial = quota.lastAttempt();
    for (Iterator<Attempt> oldest = attempts.values().iterator(); oldest.hasNext(); ) {
      Attempt attempt = oldest.next();
      if (lastSerial - attempt.serial < MAX_ATTEMPTS
          && nowNanos - attempt.startNanos < ServerQuota.HALF_OPEN_NANOS) {
        return;
      }
      oldest.remove();
      if (attempt.session.state() == ConnectionState.CONNECTING) {
        server.remove(attempt.session);
      }
    }
  }

  private void sendCookie(long token, InetSocketAddress to, long nowNanos) {
    long cookie = cookies.issue(token, to, nowNanos);
    send(
        PacketFormat.handshake(PacketFormat.COOKIE, token, PacketFormat.HELLO_BYTES)
            .putLong(cookie)
            .array(),
        to);
  }

  private void send(byte[] packet, InetSocketAddress to) {
    server.sink.send(packet, packet.length, to);
  }
}
