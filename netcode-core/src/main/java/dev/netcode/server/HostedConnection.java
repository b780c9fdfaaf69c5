package dev.netcode.server;

import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import org.jspecify.annotations.Nullable;

/**
 * A client's connection as one match of a host sees it. The match calls it as a {@link Connection}
 * on a worker's thread, and the real transport calls it as a {@link Receiver} on the host's. Each
 * side only queues for the other, in the match's {@link MatchTransport}.
 */
final class HostedConnection implements Connection, Receiver {
  // What one client may have waiting for its match. That is over a second of honest traffic.
  private static final int MAX_WAITING_BYTES = 128 * 1024;
  private static final int BYTES_PER_DATAGRAM = 256;

  /** Whom the host's admission took the client to be, or the empty string. */
  final String identity;

  private final MatchTransport match;
  private final byte[] credential;
  private final Object source;
  private final DatagramBatch.Target toMatch = this::deliver;
  private final DatagramBatch.Target toClient;

  // The host's thread alone uses these.
  private final Connection real;
  private int waitingBytes;

  // The host's thread writes these between the match's updates.
  private ConnectionState state;
  private String address;

  // The match's thread alone uses these.
  private @Nullable Receiver receiver;
  private boolean ended;

  HostedConnection(MatchTransport match, Connection real, String identity) {
    this.match = match;
    this.real = real;
    this.identity = identity;
    credential = real.credential();
    source = real.source();
    state = real.state();
    address = real.address();
    toClient =
        (bytes, offset, length, nanos) -> real.send(match.atStart(bytes, offset, length), length);
  }

  /**
   * Copies what the match may read in its next update. An address takes work to make, so it is
   * copied less often.
   */
  void refresh(boolean withAddress) {
    waitingBytes = 0;
    ConnectionState now = real.state();
    // The match sees a close only after a poll has given the reason.
    state = now == ConnectionState.CLOSED ? state : now;
    address = withAddress ? real.address() : address;
  }

  /** Closes the real connection, on the host's thread. */
  void abort(Disconnect why) {
    real.close(why);
  }

  @Override
  public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
    if (waitingBytes >= MAX_WAITING_BYTES) {
      match.countOverflow();
      return;
    }
    waitingBytes += length + BYTES_PER_DATAGRAM;
    match.incoming().add(toMatch, bytes, offset, length, arrivalNanos);
  }

  @Override
  public void closed(Disconnect why) {
    match.forget(this);
    match
        .incoming()
        .addEvent(
            () -> {
              Receiver last = receiver;
              end();
              if (last != null) {
                last.closed(why);
              }
            });
  }

  void deliverTo(Receiver accepted) {
    receiver = ended ? null : accepted;
  }

  private void deliver(byte[] bytes, int offset, int length, long arrivalNanos) {
    if (receiver != null) {
      receiver.received(bytes, offset, length, arrivalNanos);
    }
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
    return source;
  }

  @Override
  public ConnectionState state() {
    return ended ? ConnectionState.CLOSED : state;
  }

  @Override
  public void send(byte[] payload, int length) {
    if (!ended) {
      match.outgoing.add(toClient, payload, 0, length, 0);
    }
  }

  @Override
  public void close(Disconnect why) {
    closeWith(() -> real.close(why));
  }

  @Override
  public void close(Disconnect why, Farewell farewell) {
    closeWith(() -> real.close(why, farewell));
  }

  private void closeWith(Runnable onHostThread) {
    if (!ended) {
      end();
      match.outgoing.addEvent(
          () -> {
            match.forget(this);
            onHostThread.run();
          });
    }
  }

  private void end() {
    ended = true;
    receiver = null;
  }
}
