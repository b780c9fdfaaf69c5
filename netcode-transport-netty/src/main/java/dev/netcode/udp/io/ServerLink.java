package dev.netcode.udp.io;

import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Farewell;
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
import io.netty.util.NetUtil;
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
  private final SendQueue outbox;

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
    // A full mailbox shares half of this among the connections. Each share must hold a datagram.
    maxMailboxCost = Math.max(16 << 20, 4096 * maxConnections);
    IoLoop io = new IoLoop(shared, "netcode-udp-server");
    DatagramChannel channel = io.newChannel(4096);
    if (io.epoll) { // Timers outside Linux may be too coarse for such short pauses.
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
            new QueueingAcceptor(),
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

  private void publishInbox() {

    long wanted = (endpoint.connections() + 1L) * INBOX_COST_PER_CONNECTION;
    inbox.publish((int) Math.min(maxMailboxCost, wanted));
  }

  private void socketLost(Disconnect why) {
    inbox
        .unpublished()
        .addEvent(() -> List.copyOf(open).forEach(connection -> connection.end(why)));
  }

  private void announce(ServerConnection connection) {
    int waiting = unannounced.decrementAndGet();
    assert waiting >= 0 : "a connection was announced twice";
    if (!closed) {
      open.add(connection);
      connection.offerTo(Objects.requireNonNull(acceptor));
    }
  }

  private static UncheckedIOException bindFailure(InetSocketAddress local, Throwable cause) {
    return new UncheckedIOException(
        ("Cannot bind UDP port %d on %s (%s). If the port is in use, stop the program that holds it"
                + " or choose another; port 0 picks a free one. The address must be this machine's")
            .formatted(local.getPort(), local.getHostString(), cause),
        cause instanceof IOException io ? io : new IOException(cause));
  }

  /** Takes new sessions on the I/O thread, and queues them for the game's next poll. */
  private final class QueueingAcceptor implements Acceptor {
    @Override
    public boolean hasRoom() {
      return unannounced.get() < 2 * maxConnections;
    }

    @Override
    public Receiver accept(UdpSession session, byte[] credential) {
      ServerConnection connection = new ServerConnection(session, credential);
      unannounced.incrementAndGet();
      inbox.unpublished().addEvent(() -> announce(connection));
      return inbox.receiverFor(connection, connection::end);
    }
  }

  /** A session as the game's thread sees it. */
  private final class ServerConnection implements Connection, Recipient {
    private final UdpSession session;
    private final byte[] credential;
    private final Recipient toSession;
    private @Nullable Receiver receiver;
    private ConnectionState shownState = ConnectionState.CONNECTED;
    private boolean ended;

    ServerConnection(UdpSession session, byte[] credential) {
      this.session = session;
      this.credential = credential;
      toSession = (bytes, offset, length, nanos) -> session.send(bytes, offset, length);
    }

    @Override
    public byte[] credential() {
      return credential.clone();
    }

    @Override
    public String address() {
      return NetUtil.toSocketAddressString(session.peer());
    }

    @Override
    public Object source() {
      return session.source();
    }

    @Override
    public ConnectionState state() {
      ConnectionState live = session.state();
      // The game sees a close only after a poll has given the reason.
      if (live != ConnectionState.CLOSED) {
        shownState = live;
      }
      return isClosed() ? ConnectionState.CLOSED : shownState;
    }

    @Override
    public void send(byte[] payload, int length) {
      SendQueue.checkPayload(payload, length);
      if (!isClosed()) {
        outbox.send(toSession, payload, length);
      }
    }

    @Override
    public void close(Disconnect why) {
      closeWith(() -> session.close(why, System.nanoTime()));
    }

    @Override
    public void close(Disconnect why, Farewell farewell) {
      closeWith(() -> session.close(why, farewell, System.nanoTime()));
    }

    private void closeWith(Runnable onIoThread) {
      if (!isClosed()) {
        ended = true;
        receiver = null;
        open.remove(this);
        outbox.run(onIoThread);
      }
    }

    @Override
    public void deliver(byte[] bytes, int offset, int length, long nanos) {
      if (!isClosed() && receiver != null) {
        receiver.received(bytes, offset, length, nanos);
      }
    }

    void offerTo(Function<Connection, Receiver> acceptor) {
      try {
        Receiver accepted = acceptor.apply(this);
        receiver = ended ? null : accepted;
      } finally {
        if (receiver == null) {
          close(
              new Disconnect(Disconnect.Reason.ERROR, "The server failed to take the connection"));
        }
      }
    }

    void end(Disconnect why) {
      if (!isClosed() && receiver != null) {
        ended = true;
        open.remove(this);
        Receiver last = receiver;
        receiver = null;
        last.closed(why);
      }
    }

    private boolean isClosed() {
      return ended || closed;
    }
  }
}
