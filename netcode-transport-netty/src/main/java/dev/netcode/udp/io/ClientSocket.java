package dev.netcode.udp.io;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.NxHandshake;
import dev.netcode.udp.protocol.ClientCredentials;
import dev.netcode.udp.protocol.ClientEndpoint;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.GuestTraversal;
import io.netty.channel.ChannelFuture;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.DatagramChannel;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client's socket, and the endpoint on it. Opening one blocks. */
final class ClientSocket {
  private static final int RECEIVE_BUFFER_BYTES = 1 << 20;
  private static final int MAILBOX_COST = 1 << 20;

  final ClientEndpoint endpoint;
  final @Nullable GuestTraversal traversal;
  final SendQueue outbox;
  final Recipient toServer;
  private final EndpointDriver driver;

  ClientSocket(
      ClientCredentials settings,
      List<InetSocketAddress> servers,
      @Nullable InetSocketAddress local,
      @Nullable EventLoopGroup shared,
      Receiver game,
      Mailbox inbox,
      Drops drops)
      throws IOException {
    // The key comes first, so that a platform without X25519 leaves no socket open.
    SecureRandom random = new SecureRandom();
    var noise = new NxHandshake(DhKey.generate(random));
    IoLoop io = new IoLoop(shared, "netcode-udp-client");
    DatagramChannel channel = io.newChannel(16);
    channel.config().setReceiveBufferSize(RECEIVE_BUFFER_BYTES);
    ChannelSink sink = new ChannelSink(channel, drops);
    traversal =
        settings.invite == null
            ? null
            : new GuestTraversal(settings.invite, sink, random, System.nanoTime());
    endpoint =
        new ClientEndpoint(
            noise,
            settings,
            servers,
            game,
            traversal == null ? sink : traversal,
            drops,
            random,
            System.nanoTime());
    toServer = (bytes, offset, length, nanos) -> endpoint.send(bytes, offset, length);
    Runnable publish = () -> inbox.publish(MAILBOX_COST);
    driver = new EndpointDriver(io, channel, sink, endpoint, drops, publish, game::closed);
    outbox = new SendQueue(driver, drops, MAILBOX_COST);
    InetSocketAddress chosen = local != null ? local : localAddressFor(servers);
    ChannelFuture bound = driver.bind(chosen);
    if (!bound.isSuccess()) {
      close();
      throw new IOException("Cannot bind " + chosen + ": " + bound.cause(), bound.cause());
    }
  }

  void close() {
    driver.close(new Disconnect(Reason.LEFT, "The client left"), outbox);
  }

  /**
   * Chooses the wildcard address, which keeps working after a change of network, unless the server
   * is on loopback and the socket need not be reachable from outside.
   */
  private static InetSocketAddress localAddressFor(List<InetSocketAddress> servers) {
    boolean ipv4 = servers.get(0).getAddress() instanceof Inet4Address;
    for (InetSocketAddress server : servers) {
      if (!server.getAddress().isLoopbackAddress()
          || ipv4 != (server.getAddress() instanceof Inet4Address)) {
        return new InetSocketAddress(0);
      }
    }
    return new InetSocketAddress(ipv4 ? NetUtil.LOCALHOST4 : NetUtil.LOCALHOST6, 0);
  }
}
