package dev.netcode.testkit.network;

import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of a {@link VirtualNetwork}. Idle connections cost a poll or a flush nothing.
 */
public final class VirtualServer implements ServerTransport {
  private final VirtualNetwork network;
  private final VirtualClock clock;
  private final Set<ServerEnd> open = new LinkedHashSet<>();
  private final ArrayDeque<ServerEnd> unpolled = new ArrayDeque<>();
  private final ArrayDeque<ServerEnd> unflushed = new ArrayDeque<>();
  private final AtomicLong overflows = new AtomicLong();
  private boolean closed;
  private boolean crashed;

  VirtualServer(VirtualNetwork network, VirtualClock clock) {
    this.network = network;
    this.clock = clock;
  }

  /** Returns the server's clock, whose origin and drift can be set. */
  public VirtualClock clock() {
    return clock;
  }

  /** Stops for good without telling the clients, as a crashed process does. */
  public void vanish() {
    closed = true;
    crashed = true;
    open.forEach(ServerEnd::vanish);
    unpolled.clear();
  }

  @Override
  public void poll(Function<Connection, Receiver> acceptor) {
    network.timeline.catchUp();
    for (int left = unpolled.size(); left > 0 && !closed && !unpolled.isEmpty(); left--) {
      unpolled.removeFirst().poll(acceptor);
    }
  }

  @Override
  public void flush() {
    while (!unflushed.isEmpty()) {
      unflushed.removeFirst().flushQueued();
    }
  }

  @Override
  public long nanoTime() {
    return clock.nanoTime();
  }

  /** Advances the whole network until this endpoint's clock reaches the deadline. */
  @Override
  public void waitUntil(long deadlineNanos) {
    clock.waitUntil(deadlineNanos);
  }

  @Override
  public int maxPayloadBytes() {
    return VirtualNetwork.MAX_PAYLOAD_BYTES;
  }

  @Override
  public Map<String, Long> drops() {
    return VirtualNetwork.drops(overflows.get());
  }

  @Override
  public void close() {
    Disconnect why = new Disconnect(Disconnect.Reason.SERVER_CLOSED, "the server shut down");
    List.copyOf(open).forEach(connection -> connection.close(why));
    // Farewells go on as time passes, as they do while a real server's close waits.
    closed = true;
    unpolled.clear();
  }

  /** Returns the end that will answer one client's handshake. */
  ConnectionEnd newEnd(VirtualPath down, String address, Supplier<String> source) {
    return new ServerEnd(down, address, source);
  }

  /** The server's end of one connection. It queues itself whenever it needs a poll or a flush. */
  private final class ServerEnd extends ConnectionEnd implements Connection {
    private final String address;
    private final Supplier<String> source;
    private byte[] credential = new byte[0];
    private @Nullable Receiver receiver;
    private boolean established;
    private boolean announced;
    private boolean awaitsPoll;
    private boolean awaitsFlush;

    ServerEnd(VirtualPath down, String address, Supplier<String> source) {
      super(network, clock, down, overflows, null);
      this.address = address;
      this.source = source;
    }

    @Override
    public byte[] credential() {
      return credential.clone();
    }

    @Override
    public String address() {
      return address;
    }

    @Override
    public Object source() {
      return source.get();
    }

    @Override
    public void accepted(byte[] presented) {
      credential = presented;
      established = true;
      open.add(this);
      onDeliverable();
    }

    @Override
    public void send(byte[] payload, int length) {
      super.send(payload, length);
      if (!awaitsFlush) {
        awaitsFlush = true;
        unflushed.addLast(this);
      }
    }

    @Override
    public void close(Disconnect why, @Nullable Farewell farewell) {
      super.close(why, farewell);
      releaseIfDone();
    }

    @Override
    boolean isGone() {
      return crashed || (closed && !established);
    }

    @Override
    void onDeliverable() {
      if (established && !awaitsPoll) {
        awaitsPoll = true;
        unpolled.addLast(this);
      }
    }

    void flushQueued() {
      awaitsFlush = false;
      flush();
    }

    void poll(Function<Connection, Receiver> acceptor) {
      awaitsPoll = false;
      try {
        if (!announced) {
          receiver = acceptor.apply(this);
          announced = true;
        }
        if (receiver != null) {
          deliverTo(receiver);
        }
      } finally {
        releaseIfDone();
        if (hasDeliverable()) {
          onDeliverable();
        }
      }
    }

    /**
     * Drops the receiver, so that a test that keeps a client does not keep its player in memory.
     */
    private void releaseIfDone() {
      if (state() == ConnectionState.CLOSED && !hasDeliverable()) {
        open.remove(this);
        receiver = null;
      }
    }
  }
}
