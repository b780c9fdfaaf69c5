package dev.netcode.udp.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.QueuedReceiver;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.NxHandshake;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** A server and its clients in virtual time. The addresses are only labels: there is no socket. */
final class VirtualNet implements Acceptor {
  static final InetSocketAddress SERVER = address("192.0.2.1", 7777);
  static final DhKey KEY = DhKey.generate(new Random(0));
  static final ClientCredentials ANONYMOUS =
      new ClientCredentials(SessionSettings.CLIENT, null, new byte[0]);
  private static final long MILLI_NANOS = 1_000_000;

  static final class SentPacket {
    final byte[] bytes;
    final InetSocketAddress from;
    final InetSocketAddress to;

    SentPacket(byte[] bytes, InetSocketAddress from, InetSocketAddress to) {
      this.bytes = bytes;
      this.from = from;
      this.to = to;
    }

    int type() {
      return PacketFormat.type(bytes);
    }
  }

  final class TestClient {
    final QueuedReceiver inbox = new QueuedReceiver();
    final Drops drops = new Drops();
    final ClientEndpoint endpoint;
    InetSocketAddress address;

    TestClient(ClientCredentials settings, List<InetSocketAddress> servers) {
      DatagramSink sink = (bytes, length, to) -> carry(Arrays.copyOf(bytes, length), address, to);
      endpoint =
          new ClientEndpoint(
              new NxHandshake(DhKey.generate(random)),
              settings,
              servers,
              inbox,
              sink,
              drops,
              random,
              nowNanos);
    }

    void moveTo(InetSocketAddress next) {
      hosts.remove(address);
      hosts.put(next, endpoint);
      address = next;
    }

    void send(String text) {
      endpoint.send(text.getBytes(UTF_8), 0, text.length());
    }

    ConnectionState state() {
      return endpoint.state();
    }
  }

  record AcceptedSession(UdpSession session, String credential, QueuedReceiver inbox) {
    void send(String text) {
      session.send(text.getBytes(UTF_8), 0, text.length());
    }
  }

  private record PacketInFlight(long arrivalNanos, long order, SentPacket packet) {}

  final Drops drops = new Drops();
  final ServerEndpoint server;
  final List<AcceptedSession> accepted = new ArrayList<>();
  final List<SentPacket> sent = new ArrayList<>();
  final Map<InetSocketAddress, Endpoint> hosts = new HashMap<>();
  Predicate<SentPacket> blocked = packet -> false;
  Runnable beforeDeliveries = () -> {};
  double loss;
  double duplication;
  int jitterMillis;
  boolean hasRoom = true;

  /** Starts just before the clock wraps, which every test then crosses. */
  long nowNanos = Long.MAX_VALUE - 300 * MILLI_NANOS;

  private final Random random;
  private final PriorityQueue<PacketInFlight> flights =
      new PriorityQueue<>(
          Comparator.comparingLong(PacketInFlight::arrivalNanos)
              .thenComparingLong(PacketInFlight::order));
  private long elapsedNanos;
  private long order;
  private int clients;

  VirtualNet(long seed) {
    this(seed, ServerLimits.DEFAULT);
  }

  VirtualNet(long seed, ServerLimits limits) {
    random = new Random(seed);
    DatagramSink sink = (bytes, length, to) -> carry(Arrays.copyOf(bytes, length), SERVER, to);
    server =
        new ServerEndpoint(
            new NxHandshake(KEY),
            SessionSettings.SERVER,
            limits,
            this,
            sink,
            drops,
            random,
            nowNanos);
    hosts.put(SERVER, server);
  }

  static InetSocketAddress address(String literal, int port) {
    return new InetSocketAddress(NetUtil.createInetAddressFromIpAddressString(literal), port);
  }

  TestClient start(ClientCredentials settings, List<InetSocketAddress> servers) {
    TestClient client = new TestClient(settings, servers);
    client.moveTo(address("2001:db8:" + ++clients + "::1", 5000));
    return client;
  }

  TestClient start(ClientCredentials settings) {
    return start(settings, List.of(SERVER));
  }

  TestClient join() {
    TestClient client = start(ANONYMOUS);
    settle(client);
    assertThat(client.state()).isEqualTo(ConnectionState.CONNECTED);
    return client;
  }

  /** Runs until the client is in or has given up, and returns the milliseconds that it took. */
  long settle(TestClient client) {
    return runUntil(() -> client.state() != ConnectionState.CONNECTING);
  }

  long runUntil(BooleanSupplier condition) {
    long millis = 0;
    for (; !condition.getAsBoolean() && millis < 120_000; millis += 5) {
      run(5);
    }
    return millis;
  }

  void run(long millis) {
    for (long step = 0; step < millis; step += 5) {
      nowNanos += 5 * MILLI_NANOS;
      elapsedNanos += 5 * MILLI_NANOS;
      beforeDeliveries.run();
      while (!flights.isEmpty() && flights.peek().arrivalNanos <= elapsedNanos) {
        deliver(flights.poll().packet);
      }
      for (Endpoint host : hosts.values()) {
        if (nowNanos - host.wakeNanos() >= 0) {
          host.advance(nowNanos);
        }
      }
    }
  }

  /** Hands the server a datagram at once, and returns what it sent in reply. */
  List<SentPacket> inject(byte[] bytes, InetSocketAddress from) {
    int before = sent.size();
    deliver(new SentPacket(bytes, from, SERVER));
    return List.copyOf(sent.subList(before, sent.size()));
  }

  SentPacket lastSent() {
    return sent.get(sent.size() - 1);
  }

  @Override
  public boolean hasRoom() {
    return hasRoom;
  }

  @Override
  public Receiver accept(UdpSession session, byte[] credential) {
    QueuedReceiver inbox = new QueuedReceiver();
    accepted.add(new AcceptedSession(session, new String(credential, UTF_8), inbox));
    return inbox;
  }

  private void deliver(SentPacket packet) {
    Endpoint host = hosts.get(packet.to);
    if (host != null) {
      host.receive(packet.bytes, packet.bytes.length, packet.from, nowNanos);
    }
  }

  private void carry(byte[] bytes, InetSocketAddress from, InetSocketAddress to) {
    SentPacket packet = new SentPacket(bytes, from, to);
    sent.add(packet);
    if (!blocked.test(packet) && random.nextDouble() >= loss) {
      for (int copies = random.nextDouble() < duplication ? 2 : 1; copies > 0; copies--) {
        long delayNanos = (25 + random.nextInt(jitterMillis + 1)) * MILLI_NANOS;
        flights.add(new PacketInFlight(elapsedNanos + delayNanos, order++, packet));
      }
    }
  }
}
