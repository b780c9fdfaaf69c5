package dev.netcode.udp.protocol;

import dev.netcode.transport.Disconnect;
import java.net.InetSocketAddress;

/** A protocol's end, as the socket and the timer that drive it see it. One thread calls it. */
public interface DrivenEndpoint {
  /** Takes any bytes from anyone. The array is read only during the call. */
  void receive(byte[] datagram, int length, InetSocketAddress from, long nowNanos);

  /** Says whether datagrams are piling up unread, in which case costly work is put off. */
  void setBehind(boolean behind);

  /** Returns when {@link #advance} is next due. Any other call may bring that forward. */
  long wakeNanos();

  /** Sends the retries and keep-alives that are due, and notices timeouts. */
  void advance(long nowNanos);

  /** Sends whatever it has held back during a batch of calls. */
  default void flush() {}

  /** Starts to end every connection. Local receivers are not told. */
  void shutDown(Disconnect why, long nowNanos);

  /** Returns whether no peer is connected or still has to be told of a close. */
  boolean isIdle();

  /** Returns whether a farewell is under way. A client runs its farewell on the game's thread. */
  default boolean isRunningFarewell() {
    return false;
  }

  /** Returns how many connections it has accepted that are open, resuming ones included. */
  default int connections() {
    return 0;
  }
}
