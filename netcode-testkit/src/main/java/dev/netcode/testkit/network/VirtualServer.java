package dev.netcode.testkit.network;

import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * The server's end of a {@link VirtualNetwork}. Idle connections cost a poll or a flush nothing.
 */
public final class VirtualServer implements ServerTransport {
  final Set<ServerEnd> open = new LinkedHashSet<>();
  final ArrayDeque<ServerEnd> unpolled = new ArrayDeque<>();
  final ArrayDeque<ServerEnd> unflushed = new ArrayDeque<>();
  long overflows;

  private final EventQueue timeline;
  private final VirtualClock clock;
  private boolean closed;

  VirtualServer(EventQueue timeline, VirtualClock clock) {
    this.timeline = timeline;
    this.clock = clock;
  }

  /** Returns the server's clock, whose origin and drift can be set. */
  public VirtualClock clock() {
    return clock;
  }

  /** Stops for good without telling the clients, as a crashed process does. */
  public void vanish() {
    closed = true;
    List.copyOf(open).forEach(ServerEnd::vanish);
    unpolled.clear();
  }

  @Override
  public void poll(Function<Connection, Receiver> acceptor) {
    timeline.catchUp();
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
    return VirtualNetwork.drops(overflows);
  }

  @Override
  public void close() {
    Disconnect why = new Disconnect(Disconnect.Reason.SERVER_CLOSED, "the server shut down");
    List.copyOf(open).forEach(connection -> connection.close(why));
    // Farewells go on as time passes, as they do while a real server's close waits.
    closed = true;
    unpolled.clear();
  }

  boolean isClosed() {
    return closed;
  }
}
