package dev.netcode.testkit.network;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static dev.netcode.transport.ConnectionState.CONNECTED;

import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.simulation.SimulatedEndpoint;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a virtual connection. It stands in for the UDP transport's socket and I/O thread: it
 * runs the real protocol on the network's time, and queues datagrams between the protocol and the
 * game's polls and flushes.
 */
class ConnectionEnd implements SimulatedEndpoint.Machine {
  private final VirtualNetwork network;
  private final VirtualClock clock;
  private final VirtualPath outgoing;
  private final AtomicLong overflows;
  private final SimulatedEndpoint endpoint;
  private final ArrayDeque<byte[]> outbox = new ArrayDeque<>();
  private final ArrayDeque<InboxEntry> inbox = new ArrayDeque<>();
  private @Nullable Disconnect undeliveredClose;
  private @Nullable Farewell farewell;
  private long timerNanos = Long.MAX_VALUE;
  private boolean closedLocally;
  private boolean vanished;

  /**
   * @param overflows counts the datagrams that a full inbox drops
   * @param credential what a client presents, or null for the server's end
   */
  ConnectionEnd(
      VirtualNetwork network,
      VirtualClock clock,
      VirtualPath outgoing,
      AtomicLong overflows,
      byte @Nullable [] credential) {
    this.network = network;
    this.clock = clock;
    this.outgoing = outgoing;
    this.overflows = overflows;
    endpoint = new SimulatedEndpoint(this, credential, outgoing.model.seed(), network.nowNanos());
    scheduleTimer();
  }

  /** Called when the next poll has something to deliver. */
  void onDeliverable() {}

  /** Returns whether this end has stopped sending and receiving, as a crashed process has. */
  boolean isGone() {
    return vanished;
  }

  public ConnectionState state() {
    return closedLocally || isGone() ? CLOSED : endpoint.state();
  }

  public void send(byte[] payload, int length) {
    Objects.checkFromIndexSize(0, length, payload.length);
    if (length > VirtualNetwork.MAX_PAYLOAD_BYTES) {
      throw new IllegalArgumentException(
          "a payload of %d bytes is over the limit of %d"
              .formatted(length, VirtualNetwork.MAX_PAYLOAD_BYTES));
    }
    if (state() == CONNECTED) {
      outbox.addLast(Arrays.copyOf(payload, length));
    }
  }

  final void flush() {
    while (!outbox.isEmpty()) {
      sendNow(outbox.removeFirst());
    }
  }

  /** Delivers what had arrived when the call began. The receiver may close this end meanwhile. */
  final void deliverTo(Receiver receiver) {
    for (int left = inbox.size(); left > 0 && !inbox.isEmpty(); left--) {
      InboxEntry arrival = inbox.removeFirst();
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

  public void close(Disconnect why) {
    close(why, null);
  }

  public void close(Disconnect why, @Nullable Farewell last) {
    flush();
    if (state() != CLOSED) {
      closedLocally = true;
      farewell = last;
      if (last != null) {
        inbox.forEach(early -> last.received(early.bytes, 0, early.bytes.length, early.nanos));
      }
      endpoint.close(why, last == null ? null : new LocalTimeFarewell(last), network.nowNanos());
      scheduleTimer();
    }
    discardUndelivered();
  }

  final void vanish() {
    vanished = true;
    discardUndelivered();
  }

  /** Takes a packet that has crossed the link. */
  final void arrive(byte[] packet) {
    if (!isGone()) {
      endpoint.receive(packet, network.nowNanos());
      scheduleTimer();
    }
  }

  /** Takes a payload as if the protocol had just received it. */
  final void inject(byte[] payload) {
    if (isGone() || endpoint.state() == CLOSED) {
      return;
    }
    if (farewell != null) {
      farewell.received(payload, 0, payload.length, clock.nanoTime());
      return;
    }
    assert !closedLocally : "without a farewell, the protocol closes at once";
    if (inbox.size() == VirtualNetwork.INBOX_DATAGRAMS) {
      inbox.removeFirst();
      overflows.incrementAndGet();
    }
    inbox.addLast(new InboxEntry(payload, clock.nanoTime()));
    onDeliverable();
  }

  @Override
  public final void transmit(byte[] packet) {
    outgoing.carryControl(packet);
  }

  @Override
  public final void received(byte[] bytes, int offset, int length, long networkNanos) {
    inject(Arrays.copyOfRange(bytes, offset, offset + length));
  }

  @Override
  public final void closed(Disconnect why) {
    undeliveredClose = why;
    onDeliverable();
  }

  private void sendNow(byte[] payload) {
    if (!isGone() && endpoint.state() == CONNECTED) {
      // The protocol sends keep-alives only while it has no data. It never sees the payloads that
      // a test drops, so dropping all of them does not time the connection out.
      outgoing.carry(payload, outgoing.isDropped(payload) ? null : endpoint.packetFor(payload));
    }
  }

  private void discardUndelivered() {
    inbox.clear();
    undeliveredClose = null;
  }

  private void scheduleTimer() {
    if (farewell != null && endpoint.state() == CLOSED) {
      farewell = null; // It refers to the whole session, which a test's client must not keep alive.
    }
    long dueNanos = endpoint.wakeNanos();
    if (dueNanos < timerNanos) {
      timerNanos = dueNanos;
      network.timeline.schedule(dueNanos, () -> runTimer(dueNanos));
    }
  }

  private void runTimer(long dueNanos) {
    // Events cannot be cancelled, so one that an earlier timer has replaced does nothing.
    if (dueNanos == timerNanos && !isGone()) {
      timerNanos = Long.MAX_VALUE;
      endpoint.advance(network.timeouts(), network.nowNanos());
      scheduleTimer();
    }
  }

  /** Runs the game's farewell on this end's clock, because the protocol has the network's time. */
  private final class LocalTimeFarewell implements Farewell {
    private final Farewell game;

    LocalTimeFarewell(Farewell game) {
      this.game = game;
    }

    @Override
    public void received(byte[] bytes, int offset, int length, long networkNanos) {
      game.received(bytes, offset, length, clock.nanoTime());
    }

    @Override
    public boolean advance(long networkNanos, ObjIntConsumer<byte[]> unobservedSender) {
      return game.advance(clock.nanoTime(), (bytes, n) -> sendNow(Arrays.copyOf(bytes, n)));
    }

    @Override
    public void sendAll(ObjIntConsumer<byte[]> sender) {
      game.sendAll(sender);
    }
  }

  private static final class InboxEntry {
    final byte[] bytes;
    final long nanos;

    InboxEntry(byte[] bytes, long nanos) {
      this.bytes = bytes;
      this.nanos = nanos;
    }
  }
}
