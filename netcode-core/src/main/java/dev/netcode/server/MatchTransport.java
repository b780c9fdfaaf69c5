package dev.netcode.server;

import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One match's share of a host's transport. It needs no lock, because the host's thread hands the
 * match to a worker for each update and takes it back afterwards. Meanwhile the host's thread
 * touches only the batch of arrivals that the next update will get.
 */
final class MatchTransport implements ServerTransport {
  static final String OVERFLOW = "match-queue-full";

  private static final long ADDRESS_INTERVAL_NANOS = 1_000_000_000;

  private static final long UNRESPONSIVE_NANOS = 10_000_000_000L;

  final DatagramBatch outgoing = new DatagramBatch();

  // Only its clock is called from the match's thread.
  private final ServerTransport real;
  private final int maxPayloadBytes;
  private final byte[] scratch;
  private final AtomicLong overflows = new AtomicLong();
  private final List<HostedConnection> open = new ArrayList<>();
  private DatagramBatch incoming = new DatagramBatch();
  private DatagramBatch handedOver = new DatagramBatch();
  private @Nullable Function<Connection, Receiver> acceptor;
  private long addressesNanos;
  private boolean inUpdate;
  private long handedOverNanos;

  /** The host's thread may use the scratch array, which holds the largest payload. */
  MatchTransport(ServerTransport real, byte[] scratch) {
    this.real = real;
    this.scratch = scratch;
    maxPayloadBytes = scratch.length;
    addressesNanos = real.nanoTime();
  }

  /** Gives the match a connection, and returns what takes its datagrams. */
  Receiver add(Connection connection, String identity) {
    HostedConnection hosted = new HostedConnection(this, connection, identity);
    open.add(hosted);
    incoming.addEvent(() -> hosted.deliverTo(Objects.requireNonNull(acceptor).apply(hosted)));
    return hosted;
  }

  void forget(HostedConnection connection) {
    open.remove(connection);
  }

  boolean hasConnections() {
    return !open.isEmpty();
  }

  DatagramBatch incoming() {
    return incoming;
  }

  void countOverflow() {
    overflows.incrementAndGet();
  }

  long overflows() {
    return overflows.get();
  }

  /** Returns a datagram at the start of an array, as a connection takes it. */
  byte[] atStart(byte[] bytes, int offset, int length) {
    System.arraycopy(bytes, offset, scratch, 0, length);
    return scratch;
  }

  /** Passes what has arrived to the match's next update. */
  void handOver(long nowNanos) {
    inUpdate = true;
    handedOverNanos = nowNanos;
    DatagramBatch empty = handedOver;
    handedOver = incoming;
    incoming = empty;
    boolean withAddresses = nowNanos - addressesNanos >= ADDRESS_INTERVAL_NANOS;
    addressesNanos = withAddresses ? nowNanos : addressesNanos;
    for (int index = 0; index < open.size(); index++) {
      open.get(index).refresh(withAddresses);
    }
  }

  /** Sends what the finished update has queued. */
  void takeBack() {
    inUpdate = false;
    outgoing.deliver();
  }

  /** Says whether one update has lasted so long that the match may never read again. */
  boolean isUnresponsive(long nowNanos) {
    return inUpdate && nowNanos - handedOverNanos > UNRESPONSIVE_NANOS;
  }

  /** Closes the connections that the match has left open. */
  void abort(Disconnect why) {
    open.forEach(connection -> connection.abort(why));
    open.clear();
  }

  @Override
  public void poll(Function<Connection, Receiver> newAcceptor) {
    acceptor = newAcceptor;
    handedOver.deliver();
  }

  @Override
  public long nanoTime() {
    return real.nanoTime();
  }

  @Override
  public int maxPayloadBytes() {
    return maxPayloadBytes;
  }

  @Override
  public Map<String, Long> drops() {
    return Map.of(OVERFLOW, overflows());
  }

  @Override
  public void waitUntil(long deadlineNanos) {
    throw new IllegalStateException(
        "A host updates its matches. Call run() on the host, and not on a match's server.");
  }

  // The host flushes, and closes what is left, when it takes the match back.

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
