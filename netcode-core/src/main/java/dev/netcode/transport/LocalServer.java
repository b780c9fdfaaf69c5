package dev.netcode.transport;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A server transport whose clients are in the same process, for single-player and host mode.
 *
 * <pre>{@code
 * LocalServer transport = LocalServer.alongside(UdpServer.bind(7777));
 * GameServer<Move> server = GameServer.builder(game).build(transport);
 * GameClient<Move> host = GameClient.builder(game).build(transport.connect());
 * }</pre>
 *
 * <p>The server and each client may run on different threads. A local connection never times out.
 * Each direction holds 1,024 datagrams; beyond that the oldest are dropped, and counted in the
 * receiving end's {@link #drops()}.
 */
public final class LocalServer implements ServerTransport {
  static final String OVERFLOW = "receive-queue-full";

  // This is the payload limit of UDP, so that a game behaves the same offline.
  private static final int OFFLINE_PAYLOAD_BYTES = 1_176;

  private final LongSupplier nanoClock;
  private final @Nullable ServerTransport network;
  private final int maxPayloadBytes;
  private final AtomicLong overflows = new AtomicLong();
  private final Object lock = new Object();
  // The list is replaced and never changed, so that the server's thread reads it without the lock.
  private volatile List<LocalConnection> connections = List.of();
  private boolean closed;

  private LocalServer(LongSupplier nanoClock, @Nullable ServerTransport network) {
    this.nanoClock = nanoClock;
    this.network = network;
    maxPayloadBytes = network == null ? OFFLINE_PAYLOAD_BYTES : network.maxPayloadBytes();
  }

  /**
   * Returns a transport that opens no socket.
   *
   * @param nanoClock the time for the server and its clients, usually {@code System::nanoTime}
   */
  public static LocalServer offline(LongSupplier nanoClock) {
    return new LocalServer(nanoClock, null);
  }

  /**
   * Returns a transport that also serves a network's connections, and closes it when closed.
   *
   * @param network its {@link #nanoTime()} is the clock, and is called on the clients' threads too
   */
  public static LocalServer alongside(ServerTransport network) {
    return new LocalServer(network::nanoTime, network);
  }

  /** Joins a client that has no credential. Any thread may call this. */
  public ClientTransport connect() {
    return connect(new byte[0]);
  }

  /**
   * Joins a client, which the server sees at its next poll. If the server has closed, the client's
   * first poll says so. Any thread may call this.
   *
   * @param credential what the server's {@link Admission} judges
   */
  public ClientTransport connect(byte[] credential) {
    LocalPipe uplink = new LocalPipe(maxPayloadBytes, overflows);
    LocalClient client = new LocalClient(uplink);
    LocalConnection connection = new LocalConnection(credential, uplink, client.incoming);
    synchronized (lock) {
      if (closed) {
        closeForShutdown(connection);
      } else {
        List<LocalConnection> more = new ArrayList<>(connections);
        more.add(connection);
        connections = more;
      }
    }
    return client;
  }

  @Override
  public void poll(Function<Connection, Receiver> acceptor) {
    boolean anyClosed = false;
    List<LocalConnection> current = connections;
    for (int index = 0; index < current.size(); index++) {
      current.get(index).poll(acceptor);
      anyClosed |= current.get(index).state() == ConnectionState.CLOSED;
    }
    if (anyClosed) {
      synchronized (lock) {
        connections =
            connections.stream()
                .filter(each -> each.state() != ConnectionState.CLOSED)
                .collect(Collectors.toList());
      }
    }
    if (network != null) {
      network.poll(acceptor);
    }
  }

  @Override
  public long nanoTime() {
    return nanoClock.getAsLong();
  }

  @Override
  public void waitUntil(long deadlineNanos) {
    if (network == null) {
      LockSupport.parkNanos(deadlineNanos - nanoTime());
    } else {
      network.waitUntil(deadlineNanos);
    }
  }

  @Override
  public int maxPayloadBytes() {
    return maxPayloadBytes;
  }

  @Override
  public void flush() {
    connections.forEach(LocalConnection::flush);
    if (network != null) {
      network.flush();
    }
  }

  @Override
  public Map<String, Long> drops() {
    Map<String, Long> drops = new TreeMap<>(network == null ? Map.of() : network.drops());
    if (overflows.get() > 0) {
      drops.merge(OVERFLOW, overflows.get(), Long::sum);
    }
    return Collections.unmodifiableMap(drops);
  }

  @Override
  public void close() {
    synchronized (lock) {
      if (closed) {
        return;
      }
      closed = true;
      connections.forEach(LocalServer::closeForShutdown);
      connections = List.of();
    }
    if (network != null) {
      network.close();
    }
  }

  private static void closeForShutdown(LocalConnection connection) {
    connection.close(new Disconnect(Disconnect.Reason.SERVER_CLOSED, "The server closed."));
  }

  /** The client's end of an in-process connection. */
  private final class LocalClient implements ClientTransport {
    private final AtomicLong overflows = new AtomicLong();
    private final LocalPipe outgoing;
    final LocalPipe incoming;

    LocalClient(LocalPipe outgoing) {
      this.outgoing = outgoing;
      incoming = new LocalPipe(maxPayloadBytes, overflows);
    }

    @Override
    public ConnectionState state() {
      return incoming.isFinished() ? ConnectionState.CLOSED : ConnectionState.CONNECTED;
    }

    @Override
    public void poll(Receiver receiver) {
      incoming.poll(receiver);
    }

    @Override
    public void send(byte[] payload, int length) {
      outgoing.send(payload, length);
    }

    @Override
    public long nanoTime() {
      return nanoClock.getAsLong();
    }

    @Override
    public int maxPayloadBytes() {
      return maxPayloadBytes;
    }

    @Override
    public void flush() {
      outgoing.flush(nanoTime());
    }

    @Override
    public Map<String, Long> drops() {
      long count = overflows.get();
      return count == 0 ? Map.of() : Map.of(OVERFLOW, count);
    }

    @Override
    public void close() {
      incoming.finish();
      outgoing.end(new Disconnect(Disconnect.Reason.LEFT, "The client left."), nanoTime());
    }

    @Override
    public void close(Farewell farewell) {
      outgoing.send(farewell);
      close();
    }

    @Override
    public boolean isLocal() {
      return true;
    }
  }

  /** The server's end of an in-process connection. */
  private final class LocalConnection implements Connection {
    private final byte[] credential;
    private final LocalPipe incoming;
    private final LocalPipe outgoing;
    private @Nullable Receiver receiver;

    LocalConnection(byte[] credential, LocalPipe incoming, LocalPipe outgoing) {
      this.credential = credential.clone();
      this.incoming = incoming;
      this.outgoing = outgoing;
    }

    void poll(Function<Connection, Receiver> acceptor) {
      if (incoming.isFinished()) {
        return;
      }
      if (receiver == null) {
        receiver = acceptor.apply(this);
      }
      incoming.poll(receiver);
    }

    void flush() {
      outgoing.flush(nanoClock.getAsLong());
    }

    @Override
    public byte[] credential() {
      return credential.clone();
    }

    @Override
    public String address() {
      return "local";
    }

    @Override
    public ConnectionState state() {
      return incoming.isFinished() ? ConnectionState.CLOSED : ConnectionState.CONNECTED;
    }

    @Override
    public void send(byte[] payload, int length) {
      outgoing.send(payload, length);
    }

    @Override
    public void close(Disconnect why) {
      incoming.finish();
      outgoing.end(why, nanoClock.getAsLong());
    }

    @Override
    public void close(Disconnect why, Farewell farewell) {
      outgoing.send(farewell);
      close(why);
    }
  }
}
