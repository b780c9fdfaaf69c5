package dev.netcode.webtransport.quic;

import dev.netcode.session.WebFormat;
import dev.netcode.udp.io.ServerProtocol;
import dev.netcode.udp.protocol.DatagramSink;
import dev.netcode.udp.protocol.DrivenEndpoint;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.SessionSettings;
import dev.netcode.udp.protocol.Shard;
import dev.netcode.webtransport.session.Origins;
import dev.netcode.webtransport.session.WebEndpoint;
import dev.netcode.webtransport.tls.Certificates;
import io.netty.channel.socket.DatagramChannel;

/** Sets up WebTransport on a server's I/O thread. */
public record WebTransportProtocol(
    Certificates certificates, Origins origins, SessionSettings settings)
    implements ServerProtocol {
  @Override
  public int maxDatagramBytes() {
    return QuicEndpoint.MAX_RECEIVED_BYTES;
  }

  @Override
  public int maxPayloadBytes() {
    return WebFormat.MAX_PAYLOAD_BYTES;
  }

  @Override
  public DrivenEndpoint newEndpoint(
      DatagramChannel channel, DatagramSink sink, Shard shard, Arrivals arrivals, Drops drops) {
    var sessions =
        new WebEndpoint(settings, origins, shard.quota, arrivals, drops, System.nanoTime());
    return new QuicEndpoint(channel, certificates, sessions, new RetryTokens(shard, drops), drops);
  }
}
