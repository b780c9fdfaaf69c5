package dev.netcode.udp.protocol;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The host's side of LAN discovery, which answers queries for its game. A reply holds the invite's
 * password, so it goes only to an address on one of the host's own subnets.
 */
public final class DiscoveryHost implements DiscoveryEndpoint {
  static final int REPLIES_PER_SECOND = 500;
  static final int REPLIES_PER_ADDRESS_PER_SECOND = 30;

  private final long game;
  private final Supplier<Announcement> announcement;
  private final DatagramSink sink;
  private final TokenBucket total;

  // Only a reply adds a bucket, and a bucket is full again within a second, so the total rate
  // bounds this map.
  private final Map<InetAddress, TokenBucket> byAddress = new HashMap<>();
  private List<Subnet> subnets = List.of();

  public DiscoveryHost(
      String game, Supplier<Announcement> announcement, DatagramSink sink, long nowNanos) {
    this.game = DiscoveryFormat.gameId(game);
    this.announcement = announcement;
    this.sink = sink;
    total = new TokenBucket(REPLIES_PER_SECOND, REPLIES_PER_SECOND, nowNanos);
  }

  @Override
  public void receive(byte[] datagram, int length, InetSocketAddress from, long nowNanos) {
    if (!DiscoveryFormat.isQuery(datagram, length, game)
        || !Subnet.anyHas(subnets, from)
        || !total.has(1, nowNanos)) {
      return;
    }
    int rate = REPLIES_PER_ADDRESS_PER_SECOND;
    TokenBucket own =
        byAddress.computeIfAbsent(
            from.getAddress(), unused -> new TokenBucket(rate, rate, nowNanos));
    if (own.has(1, nowNanos)) {
      own.take(nowNanos);
      total.take(nowNanos);
      byte[] reply = DiscoveryFormat.reply(datagram, announcement.get());
      assert reply.length <= length;
      sink.send(reply, reply.length, from);
    }
  }

  @Override
  public void tick(List<Subnet> subnets, long nowNanos) {
    this.subnets = subnets;
    byAddress.values().removeIf(bucket -> bucket.wasFullAt(nowNanos));
  }
}
