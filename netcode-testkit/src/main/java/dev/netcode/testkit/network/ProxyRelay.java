package dev.netcode.testkit.network;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A proxy's clients, and the datagrams that wait out their delay. Any thread may call it. */
final class ProxyRelay {
  private static final int MAX_HELD_BYTES = 64 << 20;

  /** Roughly what holding a datagram costs beside its bytes, so that empty ones are bounded too. */
  private static final int HOLDING_BYTES = 128;

  private final ProxySockets sockets;
  private final long seed;
  private final int maxClients;
  private final long idleNanos;
  private final long startNanos = System.nanoTime();
  private final EventQueue timeline = new EventQueue();
  private final Map<InetSocketAddress, ProxyClient> clients = new LinkedHashMap<>();
  private final Map<Direction, Traffic> expiredTraffic = new EnumMap<>(Direction.class);
  private final Map<Direction, Long> cutUntilNanos = new EnumMap<>(Direction.class);
  private final Map<String, Long> drops = new TreeMap<>();
  private Route route;
  private long admitted;
  private long heldBytes;

  ProxyRelay(ProxySockets sockets, Route route, long seed, int maxClients, long idleNanos) {
    this.sockets = sockets;
    this.route = route;
    this.seed = seed;
    this.maxClients = maxClients;
    this.idleNanos = idleNanos;
  }

  /** Passes a datagram through its link, and wakes the sender if it is the next one due. */
  synchronized void receive(
      @Nullable ProxyClient owner, InetSocketAddress source, byte[] bytes, Thread sender) {
    long nowNanos = nowNanos();
    if (owner != null && !sockets.isServer(source)) {
      drop("not from the server");
      return;
    }
    ProxyClient client = owner != null ? owner : clientAt(source);
    if (client == null) {
      return;
    }
    if (heldBytes + 2L * (bytes.length + HOLDING_BYTES) > MAX_HELD_BYTES) {
      drop("too much in flight");
      return;
    }
    Direction direction = owner == null ? Direction.UP : Direction.DOWN;
    LinkModel model = client.model(direction);
    model.cutUntil(cutUntilNanos.getOrDefault(direction, 0L));
    long dueNanos = model.send(nowNanos, bytes.length, false);
    client.keepUntil(Math.max(nowNanos, dueNanos));
    if (dueNanos == LinkModel.LOST) {
      return;
    }
    if (dueNanos < timeline.nextNanos()) {
      LockSupport.unpark(sender);
    }
    for (int copies = model.duplicated() ? 2 : 1; copies > 0; copies--) {
      heldBytes += bytes.length + HOLDING_BYTES;
      timeline.schedule(dueNanos, () -> forward(client, direction, bytes));
    }
  }

  /** Forwards what is due, and returns how long it is until more is. */
  synchronized long forwardDue() {
    timeline.advanceTo(nowNanos());
    return timeline.nextNanos() - nowNanos();
  }

  synchronized void expireIdle() {
    long nowNanos = nowNanos();
    for (ProxyClient client : List.copyOf(clients.values())) {
      if (client.idleNanos(nowNanos) >= idleNanos) {
        clients.remove(client.address);
        for (Direction direction : Direction.values()) {
          expiredTraffic.merge(direction, client.model(direction).traffic(), Traffic::plus);
        }
        ProxySockets.release(client.serverSide);
      }
    }
  }

  synchronized void setRoute(Route route) {
    this.route = route;
    clients.values().forEach(client -> client.setRoute(route));
  }

  synchronized void setRoute(InetSocketAddress address, Route route) {
    ProxyClient client = clients.get(address);
    if (client == null) {
      throw new IllegalArgumentException(address + " is no client; use one of " + clients.keySet());
    }
    client.setRoute(route);
  }

  synchronized void cut(Direction direction, long lengthNanos) {
    cutUntilNanos.put(direction, nowNanos() + lengthNanos);
  }

  synchronized List<InetSocketAddress> clients() {
    return List.copyOf(clients.keySet());
  }

  synchronized Traffic traffic(Direction direction) {
    return clients.values().stream()
        .map(client -> client.model(direction).traffic())
        .reduce(expiredTraffic.getOrDefault(direction, Traffic.NONE), Traffic::plus);
  }

  synchronized Map<String, Long> drops() {
    return new TreeMap<>(drops);
  }

  private @Nullable ProxyClient clientAt(InetSocketAddress address) {
    ProxyClient known = clients.get(address);
    if (known != null) {
      return known;
    }
    if (clients.size() >= maxClients) {
      drop("too many clients");
      return null;
    }
    try {
      ProxyClient client =
          new ProxyClient(address, sockets.openServerSide(), seed, admitted++, route);
      sockets.attach(client);
      clients.put(address, client);
      return client;
    } catch (IOException failure) {
      drop("no socket: " + failure.getMessage());
      return null;
    }
  }

  private void forward(ProxyClient client, Direction direction, byte[] bytes) {
    heldBytes -= bytes.length + HOLDING_BYTES;
    assert heldBytes >= 0;
    ByteBuffer datagram = ByteBuffer.wrap(bytes);
    try {
      int sentBytes =
          direction == Direction.UP
              ? client.serverSide.send(datagram, sockets.server)
              : sockets.listener.send(datagram, client.address);
      if (sentBytes < bytes.length) {
        drop("socket buffer full");
      }
    } catch (IOException failure) {
      drop("send failed: " + failure.getMessage());
    }
  }

  private void drop(String cause) {
    drops.merge(cause, 1L, Long::sum);
  }

  private long nowNanos() {
    return System.nanoTime() - startNanos;
  }
}
