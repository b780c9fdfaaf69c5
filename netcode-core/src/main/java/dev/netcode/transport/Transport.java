package dev.netcode.transport;

import java.util.Map;

/**
 * The methods that a {@link ClientTransport} and a {@link ServerTransport} have in common.
 * Datagrams may be lost, reordered or duplicated, but arrive whole and unchanged. One thread at a
 * time calls a transport, except where a method says otherwise.
 */
public interface Transport extends AutoCloseable {
  /**
   * Returns a monotonic time with any origin. Only differences mean anything. Any thread may call
   * this.
   */
  long nanoTime();

  /** Returns the largest payload of one datagram. The core needs at least 1,150 bytes. */
  int maxPayloadBytes();

  /** Starts every datagram sent since the last flush on its way. Never blocks. */
  void flush();

  /** Returns how many datagrams were dropped so far, by cause. Any thread may call this. */
  default Map<String, Long> drops() {
    return Map.of();
  }

  /**
   * Tells the peers and frees everything. It may wait for each {@link Farewell} that is under way.
   * A second call does nothing.
   */
  @Override
  void close();
}
