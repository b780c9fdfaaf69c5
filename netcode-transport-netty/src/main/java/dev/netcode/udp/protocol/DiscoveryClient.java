package dev.netcode.udp.protocol;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The client's side of LAN discovery, which asks every subnet and lists the hosts that answer. */
public final class DiscoveryClient implements DiscoveryEndpoint {
  static final int MAX_HOSTS = 64;
  static final int MAX_HOSTS_PER_ADDRESS = 16;

  private static final long QUERY_NANOS = 250_000_000L;
  private static final long EXPIRY_NANOS = 1_750_000_000L;

  /** A listed host is believed at another address once its first has been silent this long. */
  private static final long MOVE_NANOS = 3 * QUERY_NANOS;

  private final long game;
  private final long token;
  private final int port;
  private final DatagramSink sink;
  private final Consumer<List<Found>> listener;
  private final Map<Long, Heard> hosts = new LinkedHashMap<>();
  private List<Found> reported = List.of();
  private List<Subnet> subnets = List.of();
  private long nextQueryNanos;

  /**
   * Makes a client that asks at its first tick.
   *
   * @param token a random number that replies must repeat
   * @param listener gets the hosts, oldest first, in each tick in which they have changed
   */
  public DiscoveryClient(
      String game,
      long token,
      int port,
      DatagramSink sink,
      Consumer<List<Found>> listener,
      long nowNanos) {
    this.game = DiscoveryFormat.gameId(game);
    this.token = token;
    this.port = port;
    this.sink = sink;
    this.listener = listener;
    nextQueryNanos = nowNanos;
  }

  @Override
  public void receive(byte[] datagram, int length, InetSocketAddress from, long nowNanos) {
    Announcement announcement = DiscoveryFormat.readReply(datagram, length, game, token);
    if (announcement == null || !Subnet.anyHas(subnets, from)) {
      return;
    }
    InetAddress address = from.getAddress();
    Heard known = hosts.get(announcement.host());
    boolean accepted =
        known == null
            ? hosts.size() < MAX_HOSTS && hasRoomAt(address)
            : known.isAt(address) || (nowNanos - known.atNanos > MOVE_NANOS && hasRoomAt(address));
    if (accepted) {
      hosts.put(announcement.host(), new Heard(new Found(announcement, address), nowNanos));
    }
  }

  @Override
  public void tick(List<Subnet> subnets, long nowNanos) {
    this.subnets = subnets;
    if (nowNanos - nextQueryNanos >= 0) {
      nextQueryNanos = nowNanos + QUERY_NANOS;
      query();
    }
    hosts.values().removeIf(host -> nowNanos - host.atNanos > EXPIRY_NANOS);
    List<Found> found = new ArrayList<>();
    hosts.values().forEach(host -> found.add(host.found));
    if (!found.equals(reported)) {
      reported = List.copyOf(found);
      listener.accept(reported);
    }
  }

  private void query() {
    // A broadcast also reaches the hosts on this machine, so loopback is needed only when offline.
    boolean offline = subnets.stream().allMatch(subnet -> subnet.own().isLoopbackAddress());
    Set<InetAddress> broadcasts = new LinkedHashSet<>();
    for (Subnet subnet : subnets) {
      if (offline || !subnet.own().isLoopbackAddress()) {
        broadcasts.add(subnet.broadcast());
      }
    }
    byte[] query = DiscoveryFormat.query(game, token);
    broadcasts.forEach(to -> sink.send(query, query.length, new InetSocketAddress(to, port)));
  }

  private boolean hasRoomAt(InetAddress address) {
    return hosts.values().stream().filter(host -> host.isAt(address)).count()
        < MAX_HOSTS_PER_ADDRESS;
  }

  /** A host's announcement, and the address that it came from. */
  public record Found(Announcement announcement, InetAddress address) {}

  private record Heard(Found found, long atNanos) {
    boolean isAt(InetAddress address) {
      return found.address.equals(address);
    }
  }
}
