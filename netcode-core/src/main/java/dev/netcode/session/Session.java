package dev.netcode.session;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.transport.ConnectionState.CONNECTING;
import static dev.netcode.transport.ConnectionState.RECONNECTING;

import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection. It sends keep-alives, times out, runs a farewell and closes. A subclass
 * opens the connection, and carries and authenticates its packets. The session outlives the timeout
 * by a grace period, in which any authentic packet resumes it. Only {@link #state} may be called
 * from another thread.
 */
public abstract class Session {
  // The types of packet that every carrier has. The numbers are on the wire.
  public static final int DATA = 8;
  public static final int PING = 10;
  public static final int CLOSE = 13;
  public static final int CLOSE_ACK = 14;

  public static final int PING_BYTES = Long.BYTES;

  private static final long CLOSE_RETRY_NANOS = 25_000_000;
  private static final long CLOSE_LINGER_NANOS = 3_000_000_000L;
  private static final int FAST_CLOSE_RETRIES = 10;

  private volatile ConnectionState state = CONNECTING;
  private @Nullable Receiver receiver;
  private long lastReceivedNanos;
  private int peerTimeoutMillis;

  /** When the next keep-alive is due or, once closed, the next repeat of the close. */
  private long dueNanos;

  private boolean sentSinceKeepAlive;
  private byte @Nullable [] unacknowledgedClose;
  private @Nullable PendingClose pendingClose;
  private int closesSent;
  private long lingerEndNanos;

  protected Session(long nowNanos) {
    lastReceivedNanos = nowNanos;
  }

  /** Sends one packet to the peer. The array is valid only during the call. */
  protected abstract void transmit(int type, byte[] body, int offset, int length);

  /** Makes {@link #runTimers} due no later than the deadline. */
  protected abstract void wakeBy(long deadlineNanos);

  /** Returns the silence after which the session is reconnecting. */
  protected abstract long timeoutNanos();

  /** Returns how long after the timeout the session may still resume. */
  protected abstract long resumeGraceNanos();

  /**
   * Returns whether keep-alives go on while the peer is silent. A server's do not: if only the
   * client's packets are lost, the server's silence is what tells the client.
   */
  protected abstract boolean pingsWhileReconnecting();

  /** Returns why the carrier can take no more data, or null while it can. */
  protected @Nullable Disconnect exhaustion() {
    return null;
  }

  /** Called once, when the state becomes closed. */
  protected void ended() {}

  public final ConnectionState state() {
    return state;
  }

  public final void deliverTo(Receiver receiver) {
    this.receiver = receiver;
  }

  /** Sends the game's datagram, if connected. */
  public final void send(byte[] payload, int offset, int length) {
    if (state == CONNECTED && exhaustion() == null) {
      transmit(DATA, payload, offset, length);
      // A UDP server challenges a new address only for a packet at least as large as the challenge.
      // A smaller one therefore cannot replace a keep-alive.
      sentSinceKeepAlive |= length >= PING_BYTES;
    }
  }

  /** Ends the connection, and repeats the reason until the peer has it. */
  public final void close(Disconnect why, long nowNanos) {
    if (state != CLOSED) {
      end();
      receiver = null;
      unacknowledgedClose = CloseFormat.encode(why);
      lingerEndNanos = nowNanos + CLOSE_LINGER_NANOS;
      dueNanos = nowNanos;
      runTimers(nowNanos);
    }
  }

  /** Runs a farewell and then closes. The receiver hears nothing more. */
  public final void close(Disconnect why, Farewell farewell, long nowNanos) {
    if (state != CONNECTED) {
      close(why, nowNanos);
    } else if (pendingClose == null) {
      receiver = null;
      pendingClose = new PendingClose(why, farewell);
      runTimers(nowNanos);
    }
  }

  /** Closes, unless a farewell is under way, which will close for its own reason. */
  public final void shutDown(Disconnect why, long nowNanos) {
    if (pendingClose == null) {
      close(why, nowNanos);
    }
  }

  /** Ends the connection for a cause that the local game has yet to learn. */
  public final void fail(Disconnect why, long nowNanos) {
    Receiver toNotify = receiver;
    close(why, nowNanos);
    if (toNotify != null) {
      toNotify.closed(why);
    }
  }

  public final boolean isRunningFarewell() {
    return pendingClose != null;
  }

  /** Returns whether the session is closed and has stopped repeating its close. */
  public final boolean isFinished() {
    return state == CLOSED && unacknowledgedClose == null;
  }

  /** Sends what is due, and notices a timeout. */
  public final void runTimers(long nowNanos) {
    PendingClose current = pendingClose;
    if (current != null) {
      if (!current.farewell().advance(nowNanos, (bytes, length) -> send(bytes, 0, length))) {
        close(current.why(), nowNanos);
        return;
      }
      wakeBy(nowNanos + Farewell.INTERVAL_NANOS);
    }
    if (state == CLOSED) {
      repeatClose(nowNanos);
    } else if (state != CONNECTING) {
      watchPeer(nowNanos);
    }
  }

  protected final void establish(int peerTimeoutMillis, long nowNanos) {
    assert state == CONNECTING : state;
    this.peerTimeoutMillis = peerTimeoutMillis;
    dueNanos = nowNanos + keepAliveNanos();
    wakeBy(dueNanos);
    state = CONNECTED;
  }

  protected final long silenceNanos(long nowNanos) {
    return nowNanos - lastReceivedNanos;
  }

  /**
   * Takes an authentic, well-formed packet of any type. It returns true if the session is open, in
   * which case the caller handles its own types, and passes data to {@link #deliver}.
   */
  protected final boolean hear(int type, byte[] body, int offset, int length, long nowNanos) {
    lastReceivedNanos = nowNanos;
    if (type == CLOSE) {
      transmit(CLOSE_ACK, body, 0, 0);
      closedByPeer(CloseFormat.decode(body, offset, length));
    } else if (type == CLOSE_ACK) {
      unacknowledgedClose = null;
    }
    if (state == RECONNECTING) {
      state = CONNECTED;
      ping();
    }
    return state != CLOSED;
  }

  /** Gives a payload to the game, or to the farewell that has taken its place. */
  protected final void deliver(byte[] payload, int offset, int length, long nowNanos) {
    if (state == CONNECTED && receiver != null) {
      receiver.received(payload, offset, length, nowNanos);
    } else if (pendingClose != null) {
      pendingClose.farewell().received(payload, offset, length, nowNanos);
    }
  }

  protected final void ping() {
    transmit(PING, new byte[PING_BYTES], 0, PING_BYTES);
  }

  private void watchPeer(long nowNanos) {
    long overdueNanos = silenceNanos(nowNanos) - timeoutNanos();
    if (overdueNanos >= resumeGraceNanos()) {
      long silentMillis = silenceNanos(nowNanos) / 1_000_000;
      fail(
          new Disconnect(Reason.TIMED_OUT, "Nothing arrived for " + silentMillis + " ms"),
          nowNanos);
      return;
    }
    Disconnect exhausted = exhaustion();
    if (exhausted != null) {
      fail(exhausted, nowNanos);
      return;
    }
    if (overdueNanos >= 0) {
      state = RECONNECTING;
    }
    // A session that has sent data starts its next interval whenever the timers run. All busy
    // sessions thus fall due together, and the server wakes once for them instead of once for each.
    if (sentSinceKeepAlive || nowNanos - dueNanos >= 0) {
      if (!sentSinceKeepAlive && (state == CONNECTED || pingsWhileReconnecting())) {
        ping();
      }
      sentSinceKeepAlive = false;
      dueNanos = nowNanos + keepAliveNanos();
    }
    wakeBy(dueNanos);
  }

  /** Returns a sixteenth of the shorter of the two ends' timeouts, from 20 to 500 ms. */
  private long keepAliveNanos() {
    long shorterMillis = Math.min(peerTimeoutMillis, timeoutNanos() / 1_000_000);
    return Math.max(20, Math.min(500, shorterMillis / 16)) * 1_000_000;
  }

  private void repeatClose(long nowNanos) {
    if (nowNanos - lingerEndNanos >= 0) {
      unacknowledgedClose = null;
    }
    if (unacknowledgedClose != null) {
      if (nowNanos - dueNanos >= 0) {
        transmit(CLOSE, unacknowledgedClose, 0, unacknowledgedClose.length);
        dueNanos = nowNanos + (++closesSent < FAST_CLOSE_RETRIES ? 1 : 8) * CLOSE_RETRY_NANOS;
      }
      wakeBy(dueNanos);
    }
  }

  private void closedByPeer(Disconnect why) {
    unacknowledgedClose = null;
    if (state != CLOSED) {
      end();
      if (receiver != null) {
        receiver.closed(why);
        receiver = null;
      }
    }
  }

  private void end() {
    assert state != CLOSED : "a session ends once";
    state = CLOSED;
    pendingClose = null;
    ended();
  }

  private record PendingClose(Disconnect why, Farewell farewell) {}
}
