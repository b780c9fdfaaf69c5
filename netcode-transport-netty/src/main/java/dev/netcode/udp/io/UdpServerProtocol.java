package dev.netcode.udp.io;

import dev.netcode.transport.Receiver;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.NxHandshake;
import dev.netcode.udp.protocol.Acceptor;
import dev.netcode.udp.protocol.DatagramSink;
import dev.netcode.udp.protocol.DrivenEndpoint;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.HostTraversal;
import dev.netcode.udp.protocol.PacketFormat;
import dev.netcode.udp.protocol.ServerEndpoint;
import dev.netcode.udp.protocol.SessionSettings;
import dev.netcode.udp.protocol.Shard;
import dev.netcode.udp.protocol.UdpSession;
import io.netty.channel.socket.DatagramChannel;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** Sets up the library's own UDP protocol on each of a server's I/O threads. */
public final class UdpServerProtocol implements ServerProtocol {
  private final DhKey key;
  private final SessionSettings settings;
  private final @Nullable Hosting hosting;
  private @Nullable HostTraversal traversal;

  /** Says that the server takes invites. No relay is contacted if it is null. */
  public record Hosting(@Nullable InetSocketAddress relay) {}

  public UdpServerProtocol(DhKey key, SessionSettings settings, @Nullable Hosting hosting) {
    this.key = key;
    this.settings = settings;
    this.hosting = hosting;
  }

  /** Returns null unless the server takes invites and has started. */
  public @Nullable HostTraversal traversal() {
    return traversal;
  }

  @Override
  public int maxDatagramBytes() {
    return PacketFormat.MAX_DATAGRAM_BYTES;
  }

  @Override
  public int maxPayloadBytes() {
    return PacketFormat.MAX_PAYLOAD_BYTES;
  }

  @Override
  public DrivenEndpoint newEndpoint(
      DatagramChannel channel, DatagramSink sink, Shard shard, Arrivals arrivals, Drops drops) {
    if (hosting != null) {
      traversal =
          new HostTraversal(key, hosting.relay(), sink, new SecureRandom(), System.nanoTime());
    }
    Acceptor acceptor =
        new Acceptor() {
          @Override
          public boolean hasRoom() {
            return arrivals.hasRoom();
          }

          @Override
          public Receiver accept(UdpSession session, byte[] credential) {
            return arrivals.accept(
                session, credential, session.source(), () -> describe(session.peer()));
          }
        };
    return new ServerEndpoint(
        new NxHandshake(key),
        settings,
        shard,
        acceptor,
        traversal == null ? sink : traversal,
        drops,
        new SecureRandom(),
        System.nanoTime());
  }

  private String describe(InetSocketAddress peer) {
    InetSocketAddress guest = traversal == null ? null : traversal.behind(peer);
    return guest == null
        ? NetUtil.toSocketAddressString(peer)
        : NetUtil.toSocketAddressString(guest) + " through the relay";
  }
}
