package dev.netcode.client;

import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import org.jspecify.annotations.Nullable;

/**
 * Notices a server whose game has stopped. The transport cannot, because its keep-alives go on
 * without the game. Only time during which the transport is connected counts.
 */
final class ServerSilenceDetector {
  private static final long STALL_NANOS = 1_000_000_000;

  private final ClientSettings settings;
  private final ClientTransport transport;
  private boolean watching;
  private long heardNanos;
  private long silenceNanos;

  ServerSilenceDetector(ClientSettings settings, ClientTransport transport) {
    this.settings = settings;
    this.transport = transport;
  }

  void heard(long arrivalNanos) {
    if (arrivalNanos - heardNanos > 0) {
      heardNanos = arrivalNanos;
    }
  }

  boolean isStalled() {
    return silenceNanos >= STALL_NANOS;
  }

  /** Returns why the client should give up now, or null if it should not. */
  @Nullable Disconnect check(long nowNanos, boolean playing) {
    boolean connected = transport.state() == ConnectionState.CONNECTED;
    if (!connected || !watching) {
      heardNanos = nowNanos;
    }
    watching = connected;
    silenceNanos = nowNanos - heardNanos;
    long limitNanos = playing ? settings.stallTimeoutNanos : settings.joinTimeoutNanos;
    if (silenceNanos < limitNanos || transport.isLocal()) {
      return null;
    }
    return new Disconnect(
        Disconnect.Reason.TIMED_OUT,
        "The server can be reached, but its game "
            + (playing ? "has sent nothing" : "has not answered this client's request to join")
            + " for "
            + limitNanos / 1_000_000
            + " ms. It has stalled, or does not call update() or run().");
  }
}
