package dev.netcode.udp.protocol;

import dev.netcode.transport.Disconnect;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * A relay. A host registers a room, a guest joins it and gets a link, and the relay tells each the
 * other's address and forwards between them. It keeps nothing for an address, and sends it nothing
 * but a cookie, until that cookie has come back. Both ends keep repeating their requests, so a
 * restarted relay learns everything again.
 */
public final class RelayEndpoint extends Endpoint {
  // Rates count in these units, with the headers of UDP and IP, so that small datagrams are limited
  // too.
  private static final int TOKEN_BYTES = 64;
  private static final int INTRODUCTIONS_PER_SECOND = 20;

  private final RelayLimits limits;
  private final Cookies cookies;
  private final TokenBucket totalRate;
  private final Map<Long, Room> rooms = new HashMap<>();
  private final Map<Long, Link> links = new HashMap<>();
  private final Map<AddressGroup, Integer> roomsBySource = new HashMap<>();
  private final Map<AddressGroup, Integer> linksBySource = new HashMap<>();
  private volatile int hostCount;
  private volatile int guestCount;

  public RelayEndpoint(
      RelayLimits limits, DatagramSink sink, Drops drops, Random random, long nowNanos) {
    super(SessionSettings.SERVER, sink, drops, random, nowNanos);
    this.limits = limits;
    cookies = new Cookies(Cookies.newSecret(random), nowNanos);
    totalRate = bucket(limits.bytesPerSecond(), nowNanos);
  }

  /** Returns how many hosts are registered. Any thread may call this. */
  public int hosts() {
    return hostCount;
  }

  /** Returns how many guests have a link. Any thread may call this. */
  public int guests() {
    return guestCount;
  }

  @Override
  void receiveTraversal(byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    long nonce = TraversalFormat.nonce(packet);
    if (packet[0] == TraversalFormat.FORWARD) {
      forward(links.get(nonce), packet, length, from, nowNanos);
      return;
    }
    ByteBuffer body = TraversalFormat.body(packet);
    if (packet[0] != TraversalFormat.REGISTER && packet[0] != TraversalFormat.JOIN) {
      drops.count(Drop.MALFORMED);
    } else if (body.get() != TraversalFormat.VERSION) {
      drops.count(Drop.WRONG_VERSION);
      refuse(nonce, TraversalFormat.OTHER_VERSION, from);
    } else if (!cookies.isValid(body.getLong(), nonce, from, nowNanos)) {
      send(
          TraversalFormat.control(TraversalFormat.COOKIE, nonce)
              .putLong(cookies.issue(nonce, from, nowNanos)),
          from);
    } else if (packet[0] == TraversalFormat.REGISTER) {
      byte[] secret = new byte[TraversalFormat.ROOM_SECRET_BYTES];
      body.get(secret);
      register(TraversalFormat.roomOf(secret), nonce, from, nowNanos);
    } else {
      join(rooms.get(body.getLong()), nonce, from, nowNanos);
    }
    publishCounts();
  }

  private void register(long id, long nonce, InetSocketAddress from, long nowNanos) {
    Room room = rooms.get(id);
    if ((room == null && rooms.size() >= limits.hosts())
        || !count(roomsBySource, room == null ? null : room.host, from, limits.hostsPerAddress())) {
      refuse(nonce, TraversalFormat.FULL, from);
      return;
    }
    if (room == null) {
      room = new Room(from);
      rooms.put(id, room);
    }
    room.host = from;
    room.nonce = nonce;
    room.heardNanos = nowNanos;
    send(TraversalFormat.control(TraversalFormat.REGISTERED, nonce), from);
  }

  private void join(@Nullable Room room, long nonce, InetSocketAddress from, long nowNanos) {
    Link link = links.get(nonce);
    if (room == null || (link != null && link.room != room)) {
      refuse(nonce, TraversalFormat.NO_SUCH_ROOM, from);
      return;
    }
    if ((link == null && room.guests >= limits.guestsPerHost())
        || !count(
            linksBySource, link == null ? null : link.guest, from, limits.guestsPerAddress())) {
      refuse(nonce, TraversalFormat.FULL, from);
      return;
    }
    if (link == null) {
      link = new Link(room, from, limits, nowNanos);
      links.put(nonce, link);
      room.guests++;
    }
    link.guest = from;
    link.heardNanos = nowNanos;
    if (!link.introductions.has(1, nowNanos)) {
      drops.count(Drop.RATE_LIMIT);
      return;
    }
    link.introductions.take(nowNanos);
    // The host hears first, so that it knows the link when the guest's first datagram comes.
    send(
        TraversalFormat.putAddress(
            TraversalFormat.control(TraversalFormat.INTRODUCE, room.nonce).putLong(nonce), from),
        room.host);
    send(
        TraversalFormat.putAddress(
            TraversalFormat.control(TraversalFormat.JOINED, nonce), room.host),
        from);
  }

  private void forward(
      @Nullable Link link, byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    boolean fromGuest = link != null && from.equals(link.guest);
    if (link == null || (!fromGuest && !from.equals(link.room.host))) {
      drops.count(Drop.UNKNOWN_CONNECTION);
      return;
    }
    TokenBucket rate = fromGuest ? link.up : link.down;
    int tokens = 1 + length / TOKEN_BYTES;
    if (!rate.has(tokens, nowNanos) || !totalRate.has(tokens, nowNanos)) {
      drops.count(Drop.RATE_LIMIT);
      return;
    }
    rate.take(tokens, nowNanos);
    totalRate.take(tokens, nowNanos);
    sink.send(packet, length, fromGuest ? link.room.host : link.guest);
  }

  @Override
  void runTimers(long nowNanos) {
    for (var all = rooms.values().iterator(); all.hasNext(); ) {
      Room room = all.next();
      if (isIdle(room.heardNanos, nowNanos)) {
        all.remove();
        release(roomsBySource, room.host);
      }
    }
    for (var all = links.values().iterator(); all.hasNext(); ) {
      Link link = all.next();
      if (isIdle(link.heardNanos, nowNanos) || isIdle(link.room.heardNanos, nowNanos)) {
        all.remove();
        link.room.guests--;
        release(linksBySource, link.guest);
      }
    }
    publishCounts();
  }

  @Override
  public void shutDown(Disconnect why, long nowNanos) {}

  @Override
  public boolean isIdle() {
    return true;
  }

  private boolean isIdle(long heardNanos, long nowNanos) {
    return nowNanos - heardNanos > limits.idleNanos();
  }

  @Override
  void receiveSealed(byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    drops.count(Drop.MALFORMED);
  }

  @Override
  void receiveHandshake(byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    drops.count(Drop.MALFORMED);
  }

  /**
   * Counts something at an address, and no longer at its earlier one, or returns false at the
   * limit.
   */
  private static boolean count(
      Map<AddressGroup, Integer> counts,
      @Nullable InetSocketAddress before,
      InetSocketAddress now,
      int limit) {
    AddressGroup group = AddressGroup.of(now);
    if (before != null && AddressGroup.of(before).equals(group)) {
      return true;
    }
    if (counts.getOrDefault(group, 0) >= limit) {
      return false;
    }
    counts.merge(group, 1, Integer::sum);
    if (before != null) {
      release(counts, before);
    }
    return true;
  }

  private static void release(Map<AddressGroup, Integer> counts, InetSocketAddress address) {
    counts.computeIfPresent(
        AddressGroup.of(address), (group, count) -> count == 1 ? null : count - 1);
  }

  private void publishCounts() {
    hostCount = rooms.size();
    guestCount = links.size();
  }

  private void refuse(long nonce, int code, InetSocketAddress to) {
    send(TraversalFormat.control(TraversalFormat.REFUSED, nonce).put((byte) code), to);
  }

  private void send(ByteBuffer control, InetSocketAddress to) {
    TraversalFormat.send(control, sink, to);
  }

  /** Returns a bucket that allows a burst of a quarter of a second. */
  private static TokenBucket bucket(int bytesPerSecond, long nowNanos) {
    return new TokenBucket(
        bytesPerSecond / TOKEN_BYTES, bytesPerSecond / TOKEN_BYTES / 4, nowNanos);
  }

  private static final class Room {
    InetSocketAddress host;
    long nonce;
    long heardNanos;
    int guests;

    Room(InetSocketAddress host) {
      this.host = host;
    }
  }

  private static final class Link {
    final Room room;
    final TokenBucket up;
    final TokenBucket down;
    final TokenBucket introductions;
    InetSocketAddress guest;
    long heardNanos;

    Link(Room room, InetSocketAddress guest, RelayLimits limits, long nowNanos) {
      this.room = room;
      this.guest = guest;
      up = bucket(limits.guestBytesPerSecond(), nowNanos);
      down = bucket(limits.guestBytesPerSecond(), nowNanos);
      introductions = new TokenBucket(INTRODUCTIONS_PER_SECOND, INTRODUCTIONS_PER_SECOND, nowNanos);
    }
  }
}
