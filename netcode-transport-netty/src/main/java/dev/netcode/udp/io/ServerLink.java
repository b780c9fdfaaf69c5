package dev.netcode.udp.io;

import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.NxHandshake;
import dev.netcode.udp.protocol.Acceptor;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.ServerEndpoint;
import dev.netcode.udp.protocol.ServerLimits;
import dev.netcode.udp.protocol.SessionSettings;
import dev.netcode.udp.protocol.UdpSession;
import io.netty.channel.ChannelFuture;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.DatagramChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A bound server: the endpoint on its I/O thread, and the mailboxes to the game's thread. */
public final class ServerLink {
  private static final int SOCKET_BUFFER_BYTES = 4 << 20;
  private static final int INBOX_COST_PER_CONNECTION = 256 * 1024;

  public final Drops drops = new Drops();
  final SendQueue outbox;

  private final Mailbox inbox = new Mailbox(drops, Drop.RECEIVE_QUEUE_FULL);
  private final AtomicInteger unannounced = new AtomicInteger();
  private final Set<ServerConnection> open = new LinkedHashSet<>();
  private final int maxConnections;
  private final int maxMailboxCost;
  private final ServerEndpoint endpoint;
  private final EndpointDriver driver;
  private final InetSocketAddress address;
  private @Nullable Function<Connection, Receiver> acceptor;
  private boolean closed;

  public ServerLink(
      InetSocketAddress local,
      DhKey key,
      SessionSettings settings,
      ServerLimits limits,
      @Nullable EventLoopGroup shared) {
    maxConnections = limits.connections();
    // Enough that an equal share of half of it holds the largest datagram.
    maxMailboxCost = Math.max(16 << 20, 4096 * maxConnections);
    IoLoop io = new IoLoop(shared, "netcode-udp-server");
    DatagramChannel channel = io.newChannel(4096);
    if (io.epoll) { // Other systems' timers may be too coarse for it.
      channel.pipeline().addLast(new ReadPacer());
    }
    channel.config().setReceiveBufferSize(SOCKET_BUFFER_BYTES);
    channel.config().setSendBufferSize(SOCKET_BUFFER_BYTES);
    ChannelSink sink = new ChannelSink(channel, drops);
    endpoint =
        new ServerEndpoint(
            new NxHandshake(key),
            settings,
            limits,
            new Doorway(),
            sink,
            drops,
            new SecureRandom(),
            System.nanoTime());
    driver =
        new EndpointDriver(
            io, channel, sink, endpoint, drops, this::publishInbox, this::socketLost);
    outbox = new SendQueue(driver, drops, maxMailboxCost);
    ChannelFuture bound = driver.bind(local);
    if (!bound.isSuccess()) {
      close();
      throw bindFailure(local, bound.cause());
    }
    address = channel.localAddress();
  }

  public InetSocketAddress address() {
    return address;
  }

  public void poll(Function<Connection, Receiver> acceptor) {
    if (!closed) {
      this.acceptor = acceptor;
      inbox.deliver();
    }
  }

  public void flush() {
    outbox.flush();
  }

  public void close() {
    if (!closed) {
      closed = true;
      driver.close(new Disconnect(Reason.SERVER_CLOSED, "The server shut down"), outbox);
    }
  }

  boolean isClosed() {
    return closed;
  }

  void forget(ServerConnection connection) {
    open.remove(connection);
  }

  private void publishInbox() {

    long wanted = (endpoint.connections() + 1L) * INBOX_COST_PER_CONNECTION;
    inbox.publish((int) Math.min(maxMailboxCost, wanted));
  }

  private void socketLost(Disconnect why) {
    inbox.staged().addEvent(() -> List.copyOf(open).forEach(connection -> connection.end(why)));
  }

  private void announce(ServerConnection connection) {
    unannounced.decrementAndGet();
    if (!closed) {
      open.add(connection);
      connection.open(Objects.requireNonNull(acceptor));
    }
  }

  private static UncheckedIOException bindFailure(InetSocketAddress local, Throwable cause) {
    return new UncheckedIOException(
        ("Cannot bind UDP port %d on %s (%s). If the port is in use, stop the program that holds it"
                + " or choose another; port 0 picks a free one. The address must be this machine's")
            .formatted(local.getPort(), local.getHostString(), cause),
        cause instanceof IOException io ? io : new IOException(cause));
  }

  /** Runs on the I/O thread, and turns what sessions report into mail for the game. */
  private final class Doorway implements Acceptor {
    @Override
    public boolean hasRoom() {
      return unannounced.get() < 2 * maxConnections;
    }

    @Override
    public Receiver accept(UdpSession session, byte[] credential) {
      ServerConnection connection = new ServerConnection(session, credential, ServerLink.this);
      unannounced.incrementAndGet();
      inbox.staged().addEvent(() -> announce(connection));
      return new Forwarder(inbox, connection, connection::end);
    }
  }
}
