package dev.netcode.udp.protocol;

import dev.netcode.transport.ConnectionState;
import dev.netcode.udp.noise.KeyExchange;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The client's side of a session: it asks to join, and answers challenges. */
final class UdpClientSession extends UdpSession {
  private final Endpoint client;
  private final int serverTimeoutMillis;

  UdpClientSession(
      Endpoint client, KeyExchange.Result handshake, InetSocketAddress server, long nowNanos) {
    super(client, PacketFormat.intAt(handshake.payload, 0), handshake.keys, server, nowNanos);
    this.client = client;
    serverTimeoutMillis = PacketFormat.intAt(handshake.payload, 4);
  }

  void sendJoin(byte[] credential) {
    ByteBuffer body = ByteBuffer.allocate(PacketFormat.JOIN_PREFIX_BYTES + credential.length);
    seal(
        PacketFormat.JOIN,
        body.putLong(client.settings.timeoutMillis()).put(credential).array(),
        peer);
  }

  @Override
  void authenticated(int type, int number, int bodyBytes, InetSocketAddress from, long nowNanos) {
    if (type == PacketFormat.CHALLENGE) {
      seal(PacketFormat.ANSWER, Arrays.copyOf(client.plain, Long.BYTES), peer);
    } else if (state() == ConnectionState.CONNECTING) {
      establish(serverTimeoutMillis, nowNanos);
    }
  }

  @Override
  boolean probesWhileReconnecting() {
    return true;
  }
}
