package dev.netcode.udp.protocol;

import dev.netcode.transport.Disconnect;
import dev.netcode.udp.noise.KeyExchange;
import io.netty.util.collection.IntObjectHashMap;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The server's table of sessions. It finds them by id, never by address. */
public final class ServerEndpoint extends Endpoint {
  final Acceptor acceptor;
  final Cookies pathCookies;

  private final Shard shard;
  private final Responder responder;
  private final IntObjectHashMap<UdpServerSession> sessions = new IntObjectHashMap<>();

  private final List<UdpServerSession> sessionsToVisit = new ArrayList<>();
  private int connections;
  private @Nullable Disconnect shutdown;

  /** Makes the only endpoint of a server. */
  public ServerEndpoint(
      KeyExchange keyExchange,
      SessionSettings settings,
      ServerLimits limits,
      Acceptor acceptor,
      DatagramSink sink,
      Drops drops,
      Random random,
      long nowNanos) {
    this(
        keyExchange,
        settings,
        Shard.split(1, limits, random, nowNanos).get(0),
        acceptor,
        sink,
        drops,
        random,
        nowNanos);
  }

  /** Makes the endpoint of one of a server's threads. */
  public ServerEndpoint(
      KeyExchange keyExchange,
      SessionSettings settings,
      Shard shard,
      Acceptor acceptor,
      DatagramSink sink,
      Drops drops,
      Random random,
      long nowNanos) {
    super(settings, sink, drops, random, nowNanos);
    this.shard = shard;
    this.acceptor = acceptor;
    pathCookies = new Cookies(Cookies.newSecret(random), nowNanos);
    responder = new Responder(this, keyExchange, shard);
  }

  @Override
  public int connections() {
    return connections;
  }

  @Override
  public void shutDown(Disconnect why, long nowNanos) {
    shutdown = why;
    List.copyOf(sessions.values()).forEach(session -> session.shutDown(why, nowNanos));
  }

  @Override
  public boolean isRunningFarewell() {
    return sessions.values().stream().anyMatch(UdpSession::isRunningFarewell);
  }

  @Override
  public boolean isIdle() {
    return sessions.values().stream().allMatch(UdpSession::isFinished);
  }

  @Override
  void receiveSealed(byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    UdpServerSession session = sessions.get(PacketFormat.connectionId(packet));
    if (session == null) {
      drops.count(Drop.UNKNOWN_CONNECTION);
    } else {
      session.receive(packet, length, from, nowNanos);
    }
  }

  @Override
  void receiveHandshake(byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    responder.receive(packet, length, from, nowNanos);
  }

  @Override
  void runTimers(long nowNanos) {
    responder.expire(nowNanos);
    sessionsToVisit.addAll(sessions.values()); // A copy, since removal reorders the table.
    for (UdpServerSession session : sessionsToVisit) {
      session.runTimers(nowNanos);
      if (session.isFinished()) {
        remove(session);
      }
    }
    sessionsToVisit.clear();
  }

  /** Returns how many sessions hold memory, half-open and closing ones included. */
  int sessionCount() {
    return sessions.size();
  }

  int unusedId() {
    int id = random.nextInt();
    while (!shard.owns(id) || sessions.containsKey(id)) {
      id = random.nextInt();
    }
    return id;
  }

  void add(UdpServerSession session) {
    assert !sessions.containsKey(session.id) : "connection ids are unique";
    sessions.put(session.id, session);
  }

  void remove(UdpServerSession session) {
    sessions.remove(session.id);
  }

  /** Counts a joining session against the limits, or closes it and returns false. */
  boolean reserve(UdpServerSession session, long nowNanos) {
    Disconnect refusal =
        shutdown != null ? shutdown : shard.quota.reserve(session.source, acceptor.hasRoom());
    if (refusal != null) {
      session.close(refusal, nowNanos);
      return false;
    }
    connections++;

    return true;
  }

  void release(UdpServerSession session) {
    connections--;
    shard.quota.release(session.source);
  }
}
