package dev.netcode.testkit.network;

import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * A client's end of a {@link VirtualNetwork}, with the controls over its route.
 *
 * <p>The route and cuts apply to everything. Drops, observers and counts see only the datagrams
 * that the two ends send, not the handshake, keep-alives or the close.
 */
public final class VirtualClient implements ClientTransport {
  private static final Disconnect LEFT = new Disconnect(Disconnect.Reason.LEFT, "the client left");

  private final EventQueue timeline;
  private final VirtualClock clock;
  private final VirtualPath up;
  private final VirtualPath down;
  private final AtomicLong overflows = new AtomicLong();
  private final ConnectionEnd end;
  private final ConnectionEnd serverEnd;
  private final String address;
  private final AtomicReference<String> source;
  private Route route;

  VirtualClient(VirtualNetwork network, int id, Route route, byte[] credential) {
    this.timeline = network.timeline;
    this.clock = network.newClock(id);
    this.route = route;
    this.up = network.newPath(id, Direction.UP, route);
    this.down = network.newPath(id, Direction.DOWN, route);
    this.address = "virtual-client-" + id;
    this.end = new ConnectionEnd(network, clock, up, overflows, credential);
    this.source = new AtomicReference<>(address);
    this.serverEnd = network.server().newEnd(down, address, source::get);
    up.setDestination(serverEnd);
    down.setDestination(end);
  }

  /** Returns this client's clock, whose origin and drift can be set. */
  public VirtualClock clock() {
    return clock;
  }

  /**
   * Puts it at a place that other clients may share, as they do an IP address. A host's limit for
   * one address counts by it. Call it before time passes. By default each client is at a place of
   * its own.
   */
  public void setSource(String place) {
    source.set(place);
  }

  /** Returns what the server knows it as: the {@code address()} of its player. */
  public String address() {
    return address;
  }

  /** Returns the present route. */
  public Route route() {
    return route;
  }

  /**
   * Changes the route. Datagrams in flight keep their arrival times and are not overtaken, so a
   * drop in latency releases a burst.
   */
  public void setRoute(Route route) {
    this.route = route;
    up.model.setLink(route.up());
    down.model.setLink(route.down());
  }

  /** Cuts both directions. */
  public void cut(Duration length) {
    cut(Direction.UP, length);
    cut(Direction.DOWN, length);
  }

  /** Loses all that is sent one way from now on. This replaces an earlier cut, so zero ends one. */
  public void cut(Direction direction, Duration length) {
    path(direction).model.cutUntil(timeline.nowNanos() + Quantities.nanos("the cut", length));
  }

  /** Loses the next datagrams sent one way, after any that earlier calls are still to lose. */
  public void dropNext(Direction direction, int count) {
    Quantities.require(count >= 0, "the count is " + count + "; give zero or more");
    path(direction).dropNext(count);
  }

  /** Loses every datagram that the filter chooses from now on. Earlier filters stay. */
  public void dropIf(Datagram.Filter filter) {
    up.dropIf(filter);
    down.dropIf(filter);
  }

  /** Removes every filter, and forgets what {@link #dropNext} has yet to lose. */
  public void stopDropping() {
    up.stopDropping();
    down.stopDropping();
  }

  /** Shows the observer each datagram, in either direction, at the moment it is flushed. */
  public void observe(Consumer<Datagram> observer) {
    up.observe(observer);
    down.observe(observer);
  }

  /**
   * Makes bytes of any length arrive now, as if the peer had sent them. They bypass the link, are
   * not counted and do not keep the connection alive.
   */
  public void inject(Direction direction, byte[] bytes) {
    (direction == Direction.UP ? serverEnd : end).inject(bytes.clone());
  }

  /** Stops for good without telling the server, as a crashed process does. */
  public void vanish() {
    end.vanish();
  }

  /** Returns what was sent one way so far. */
  public Traffic traffic(Direction direction) {
    return path(direction).model.traffic();
  }

  @Override
  public ConnectionState state() {
    return end.state();
  }

  @Override
  public void poll(Receiver receiver) {
    timeline.catchUp();
    end.deliverTo(receiver);
  }

  @Override
  public void send(byte[] payload, int length) {
    end.send(payload, length);
  }

  @Override
  public void flush() {
    end.flush();
  }

  @Override
  public long nanoTime() {
    return clock.nanoTime();
  }

  @Override
  public int maxPayloadBytes() {
    return VirtualNetwork.MAX_PAYLOAD_BYTES;
  }

  @Override
  public Map<String, Long> drops() {
    return VirtualNetwork.drops(overflows.get());
  }

  @Override
  public void close() {
    end.close(LEFT);
  }

  /** Returns at once. The farewell goes on as the network's time passes. */
  @Override
  public void close(Farewell farewell) {
    end.close(LEFT, farewell);
  }

  private VirtualPath path(Direction direction) {
    return direction == Direction.UP ? up : down;
  }
}
