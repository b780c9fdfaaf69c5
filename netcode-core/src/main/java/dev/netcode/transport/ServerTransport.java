package dev.netcode.transport;

import java.util.function.Function;

/** A server's transport, which accepts a {@link Connection} from each client. */
public interface ServerTransport extends Transport {
  /**
   * Delivers a bounded amount of what happened since the last poll, on the caller's thread, without
   * blocking.
   *
   * @param acceptor called once for each new connection; returns what receives its datagrams
   */
  void poll(Function<Connection, Receiver> acceptor);

  /** Blocks until {@link #nanoTime()} reaches the deadline. It may return early. */
  void waitUntil(long deadlineNanos);
}
