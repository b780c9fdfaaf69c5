package dev.netcode.udp.io;

import dev.netcode.session.Session;
import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.ServerLimits;
import dev.netcode.udp.protocol.Shard;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.DatagramChannel;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A bound server as the game's thread sees it, however many I/O threads it has. */
public final class ServerLink {
  public final Drops drops = new Drops();

  private final AtomicInteger unannounced = new AtomicInteger();
  private final Set<ServerConnection> open = new LinkedHashSet<>();
  private final Map<DatagramChannel, Disconnect> lostSockets = new HashMap<>();
  private final int maxConnections;
  private final int maxPayloadBytes;
  private final ServerThreads running;
  private final List<ServerThread> threads;
  private @Nullable Function<Connection, Receiver> acceptor;
  private boolean closed;

  public ServerLink(
      InetSocketAddress local,
      ServerProtocol protocol,
      ServerLimits limits,
      int threadCount,
      @Nullable EventLoopGroup shared) {
    maxPayloadBytes = protocol.maxPayloadBytes();
    maxConnections = limits.connections();
    // A full mailbox shares half of this among the connections. Each share must hold a datagram.
    int maxMailboxCost = Math.max(16 << 20, 4096 * maxConnections);
    var setup = new ServerThread.Setup(protocol, maxMailboxCost, drops, new QueueingListener());
    running =
        new ServerThreads(
            local,
            Shard.split(threadCount, limits, new SecureRandom(), System.nanoTime()),
            shared,
            protocol.maxDatagramBytes(),
            (io, channel, shard) -> new ServerThread(io, channel, shard, setup));
    threads = running.all();
  }

  public InetSocketAddress address() {
    return running.address();
  }

  public void poll(Function<Connection, Receiver> acceptor) {
    this.acceptor = acceptor;
    for (int index = 0; index < threads.size() && !closed; index++) {
      threads.get(index).inbox.deliver();
    }
  }

  public void flush() {
    for (int index = 0; index < threads.size(); index++) {
      threads.get(index).outbox.flush();
    }
  }

  public void close() {
    if (!closed) {
      closed = true;
      running.close();
    }
  }

  private void announce(ServerConnection connection) {
    int waiting = unannounced.decrementAndGet();
    assert waiting >= 0 : "a connection was announced twice";
    if (!closed) {
      open.add(connection);
      connection.offerTo(Objects.requireNonNull(acceptor));
      connection.endIfSocketLost();
    }
  }

  /** Takes news on the I/O threads, and queues it for the game's next poll. */
  private final class QueueingListener implements ServerThread.Listener {
    @Override
    public ServerProtocol.Arrivals arrivalsAt(ServerThread thread) {
      return new ServerProtocol.Arrivals() {
        @Override
        public boolean hasRoom() {
          return unannounced.get() < 2 * maxConnections;
        }

        @Override
        public Receiver accept(
            Session session, byte[] credential, Object source, Supplier<String> address) {
          var connection = new ServerConnection(thread, session, credential, source, address);
          unannounced.incrementAndGet();
          thread.inbox.unpublished().addEvent(() -> announce(connection));
          return thread.inbox.receiverFor(connection, connection::end);
        }
      };
    }

    @Override
    public void socketLost(ServerThread thread, Disconnect why) {
      thread
          .inbox
          .unpublished()
          .addEvent(
              () -> {
                lostSockets.put(thread.channel, why);
                List.copyOf(open).forEach(ServerConnection::endIfSocketLost);
              });
    }
  }

  /** A session as the game's thread sees it. */
  private final class ServerConnection implements Connection, Recipient {
    private final ServerThread thread;
    private final Session session;
    private final byte[] credential;
    private final Object source;
    private final Supplier<String> address;
    private final Recipient toSession;
    private @Nullable Receiver receiver;
    private ConnectionState shownState = ConnectionState.CONNECTED;
    private boolean ended;

    ServerConnection(
        ServerThread thread,
        Session session,
        byte[] credential,
        Object source,
        Supplier<String> address) {
      this.thread = thread;
      this.session = session;
      this.credential = credential;
      this.source = source;
      this.address = address;
      toSession = (bytes, offset, length, nanos) -> session.send(bytes, offset, length);
    }

    @Override
    public byte[] credential() {
      return credential.clone();
    }

    @Override
    public String address() {
      return address.get();
    }

    @Override
    public Object source() {
      return source;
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
      SendQueue.checkPayload(payload, length, maxPayloadBytes);
      if (!isClosed()) {
        thread.outbox.send(toSession, payload, length);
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
        thread.outbox.run(onIoThread);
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

    void endIfSocketLost() {
      Disconnect why = lostSockets.get(thread.channel);
      if (why != null) {
        end(why);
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
