package dev.netcode.arena.server;

import dev.netcode.transport.Connection;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import java.util.Map;
import java.util.function.Function;

/** A transport that notes each poll, which shows that a host without matches still runs. */
final class WatchedTransport implements ServerTransport {
  private final ServerTransport transport;
  private final Runnable onPoll;

  WatchedTransport(ServerTransport transport, Runnable onPoll) {
    this.transport = transport;
    this.onPoll = onPoll;
  }

  @Override
  public void poll(Function<Connection, Receiver> acceptor) {
    transport.poll(acceptor);
    onPoll.run();
  }

  @Override
  public long nanoTime() {
    return transport.nanoTime();
  }

  @Override
  public void waitUntil(long deadlineNanos) {
    transport.waitUntil(deadlineNanos);
  }

  @Override
  public int maxPayloadBytes() {
    return transport.maxPayloadBytes();
  }

  @Override
  public void flush() {
    transport.flush();
  }

  @Override
  public Map<String, Long> drops() {
    return transport.drops();
  }

  @Override
  public void close() {
    transport.close();
  }
}
