package dev.netcode.udp.io;

import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.RelayEndpoint;
import dev.netcode.udp.protocol.RelayLimits;
import io.netty.channel.ChannelFuture;
import io.netty.channel.socket.DatagramChannel;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A relay's socket and thread, and the endpoint on them. */
public final class RelaySocket {
  private static final Logger LOG = LoggerFactory.getLogger("dev.netcode.udp");

  public final Drops drops = new Drops();
  public final RelayEndpoint endpoint;
  public final InetSocketAddress address;

  private final IoLoop io = new IoLoop(null, "netcode-udp-relay");
  private final EndpointDriver driver;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Binds the port. If it throws, nothing is left running. */
  public RelaySocket(InetSocketAddress local, RelayLimits limits) {
    DatagramChannel channel = ServerThreads.newChannel(io);
    ChannelSink sink = new ChannelSink(channel, drops);
    endpoint = new RelayEndpoint(limits, sink, drops, new SecureRandom(), System.nanoTime());
    driver =
        new EndpointDriver(
            io,
            channel,
            sink,
            endpoint,
            drops,
            () -> {},
            why -> {
              if (!closed.get()) {
                LOG.error("The relay on {} has stopped: {}", local, why.detail());
              }
            });
    ChannelFuture bound = driver.bind(local);
    if (!bound.isSuccess()) {
      close();
      throw ServerThreads.bindFailure(local, bound.cause());
    }
    address = channel.localAddress();
  }

  /** Frees the port and the thread. A relay has no connections, so it has nobody to tell. */
  public void close() {
    if (!closed.getAndSet(true)) {
      driver.closeChannel();
      driver.awaitClosed();
      io.release();
    }
  }
}
