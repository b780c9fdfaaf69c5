package dev.netcode.testkit.network;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.transport.ConnectionState.CONNECTING;
import static dev.netcode.transport.ConnectionState.RECONNECTING;

import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the two ends of a virtual connection share: state, queues, keep-alives and timeouts. */
abstract class ConnectionEnd {
  private static final long KEEP_ALIVE_NANOS = 250_000_000;
  private static final long HANDSHAKE_RETRY_NANOS = 100_000_000;
  private static final long CLOSE_RETRY_NANOS = 25_000_000;
  private static final long CLOSE_LINGER_NANOS = 3_000_000_000L;

  final VirtualNetwork network;
  final VirtualPath outgoing;

  private final VirtualClock clock;
  private final ArrayDeque<byte[]> outbox = new ArrayDeque<>();
  private final ArrayDeque<Arrival> inbox = new ArrayDeque<>();
  private ConnectionState state = CONNECTING;
  // While this runs, the end is closed to its game but still open to its peer.
  private @Nullable Farewell farewell;
  private long heardNanos;
  private @Nullable Disconnect undeliveredClose;

  ConnectionEnd(VirtualNetwork network, VirtualClock clock, VirtualPath outgoing) {
    this.network = network;
    this.clock = clock;
    this.outgoing = outgoing;
  }

  abstract ConnectionEnd peer();

  /** Learns that the next poll has something to deliver. */
  abstract void onDeliverable();

  /** Learns that a full inbox dropped its oldest datagram. */
  abstract void onOverflow();

  /** Learns that the state became closed. */
  void onEnded() {}

  /** Sends what the transport's own thread sends a few times a second. */
  void keepAlive() {
    outgoing.signal(peer()::hear);
  }

  public ConnectionState state() {
    return farewell != null ? CLOSED : state;
  }

  public void send(byte[] payload, int length) {
    Objects.checkFromIndexSize(0, length, payload.length);
    if (length > VirtualNetwork.MAX_PAYLOAD_BYTES) {
      throw new IllegalArgumentException(
          "a payload of "
              + length
              + " bytes is over the limit of "
              + VirtualNetwork.MAX_PAYLOAD_BYTES);
    }
    if (state() == CONNECTED) {
      outbox.addLast(Arrays.copyOf(payload, length));
    }
  }

  final void start() {
    heardNanos = network.nowNanos();
    checkSilence();
  }

  final void flush() {
    while (!outbox.isEmpty()) {
      outgoing.carry(outbox.removeFirst(), peer());
    }
  }

  final void hear() {
    if (state != CLOSED) {
      state = CONNECTED;
      heardNanos = network.nowNanos();
    }
  }

  final void arrive(byte[] bytes) {
    hear();
    inject(bytes);
  }

  final void inject(byte[] bytes) {
    if (state == CLOSED) {
      return;
    }
    if (farewell != null) {
      farewell.received(bytes, 0, bytes.length, clock.nanoTime());
      return;
    }
    if (inbox.size() == VirtualNetwork.INBOX_DATAGRAMS) {
      inbox.removeFirst();
      onOverflow();
    }
    inbox.addLast(new Arrival(bytes, clock.nanoTime()));
    onDeliverable();
  }

  final void deliverTo(Receiver receiver) {
    for (int left = inbox.size(); left > 0 && !inbox.isEmpty(); left--) {
      Arrival arrival = inbox.removeFirst();
      receiver.received(arrival.bytes, 0, arrival.bytes.length, arrival.nanos);
    }
    Disconnect why = undeliveredClose;
    if (why != null && inbox.isEmpty()) {
      undeliveredClose = null;
      receiver.closed(why);
    }
  }

  final boolean hasDeliverable() {
    return !inbox.isEmpty() || undeliveredClose != null;
  }

  public void close(Disconnect why, Farewell last) {
    if (state() != CONNECTED) {
      close(why);
      return;
    }
    flush();
    farewell = last;
    inbox.forEach(arrival -> last.received(arrival.bytes, 0, arrival.bytes.length, arrival.nanos));
    inbox.clear();
    advanceFarewell(why);
  }

  private void advanceFarewell(Disconnect why) {
    if (farewell == null) {
      return;
    }
    if (farewell.advance(
        clock.nanoTime(),
        (bytes, length) -> outgoing.carry(Arrays.copyOf(bytes, length), peer()))) {
      network.timeline.schedule(
          network.nowNanos() + Farewell.INTERVAL_NANOS, () -> advanceFarewell(why));
    } else {
      farewell = null;
      close(why);
    }
  }

  public void close(Disconnect why) {
    if (farewell != null) {
      return;
    }
    if (state != CLOSED) {
      flush();
      tellPeer(why, network.nowNanos() + CLOSE_LINGER_NANOS);
    }
    vanish();
  }

  final void vanish() {
    inbox.clear();
    undeliveredClose = null;
    end();
  }

  private void tellPeer(Disconnect why, long giveUpNanos) {
    long retryNanos = network.nowNanos() + CLOSE_RETRY_NANOS;
    if (!outgoing.signal(() -> peer().endWith(why)) && retryNanos < giveUpNanos) {
      network.timeline.schedule(retryNanos, () -> tellPeer(why, giveUpNanos));
    }
  }

  private void endWith(Disconnect why) {
    if (farewell != null) {
      vanish();
    } else if (state != CLOSED) {
      undeliveredClose = why;
      onDeliverable();
      end();
    }
  }

  private void end() {
    state = CLOSED;
    farewell = null;
    outbox.clear();
    onEnded();
  }

  private void checkSilence() {
    if (state == CLOSED) {
      return;
    }
    long nowNanos = network.nowNanos();
    long silentNanos = nowNanos - heardNanos;
    if (state == CONNECTED && silentNanos >= network.silenceNanos) {
      state = RECONNECTING;
    }
    long limitNanos = network.silenceNanos + (state == RECONNECTING ? network.resumeNanos : 0);
    if (silentNanos >= limitNanos) {
      Disconnect why =
          new Disconnect(
              Disconnect.Reason.TIMED_OUT, "nothing arrived for " + Quantities.millis(limitNanos));
      tellPeer(why, nowNanos);
      endWith(why);
      return;
    }
    keepAlive();
    long paceNanos = state == CONNECTING ? HANDSHAKE_RETRY_NANOS : KEEP_ALIVE_NANOS;
    // A short timeout needs several keep-alives within it.
    long waitNanos = Math.min(paceNanos, network.silenceNanos / 4);
    network.timeline.schedule(
        nowNanos + Math.min(waitNanos, limitNanos - silentNanos), this::checkSilence);
  }

  private static final class Arrival {
    final byte[] bytes;
    final long nanos;

    Arrival(byte[] bytes, long nanos) {
      this.bytes = bytes;
      this.nanos = nanos;
    }
  }
}
