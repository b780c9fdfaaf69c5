package dev.netcode.udp.protocol;

import dev.netcode.transport.ConnectionState;
import dev.netcode.udp.noise.NxHandshake;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The client's side of a session: it asks to join, and answers challenges. */
final class ClientSession extends Session {
  private final Endpoint client;
  private final int serverTimeoutMillis;

  ClientSession(
      Endpoint client, NxHandshake.Result handshake, InetSocketAddress server, long nowNanos) {
    super(client, Wire.intAt(handshake.payload, 0), handshake.keys, server, nowNanos);
    this.client = client;
    serverTimeoutMillis = Wire.intAt(handshake.payload, 4);
  }

  void sendJoin(byte[] credential) {
    ByteBuffer body = ByteBuffer.allocate(Wire.JOIN_PREFIX_BYTES + credential.length);
    seal(Wire.JOIN, body.putLong(client.settings.timeoutMillis()).put(credential).array(), peer);
  }

  @Override
  void authenticated(int type, int number, int bodyBytes, InetSocketAddress from, long nowNanos) {
    if (type == Wire.CHALLENGE) {
      seal(Wire.ANSWER, Arrays.copyOf(client.plain, Long.BYTES), peer);
    } else if (state() == ConnectionState.CONNECTING) {
      establish(serverTimeoutMillis, nowNanos);
    }
  }

  @Override
  boolean probesWhileReconnecting() {
    return true;
  }
}
