package dev.netcode.transport;

import java.util.function.ObjIntConsumer;

/**
 * The reliable messages that are still unacknowledged when an end closes. The game may never update
 * again, so the transport takes this over, and tells the peer of the close once it is done. It runs
 * no game code, and any one thread at a time may call it.
 *
 * <p>A transport that can lose datagrams calls {@link #received} and {@link #advance}. One that
 * cannot may call {@link #sendAll} instead. A sender gets an array, which is valid only during the
 * call, and the length of the datagram in it.
 */
public interface Farewell {
  /** How long after the first {@link #advance} it gives up at the latest. */
  long DEADLINE_NANOS = 10_000_000_000L;

  /** How often {@link #advance} should be called. */
  long INTERVAL_NANOS = 20_000_000;

  /** Takes a datagram from the peer, as {@link Receiver#received} does. */
  void received(byte[] bytes, int offset, int length, long arrivalNanos);

  /**
   * Sends what is due, and returns false once all is acknowledged or it has given up.
   *
   * @param nowNanos the time on {@link Transport#nanoTime()}
   */
  boolean advance(long nowNanos, ObjIntConsumer<byte[]> sender);

  /** Sends all the messages now, once and in order. No other call may follow. */
  void sendAll(ObjIntConsumer<byte[]> sender);
}
