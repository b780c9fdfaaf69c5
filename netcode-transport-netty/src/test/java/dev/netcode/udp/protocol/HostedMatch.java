package dev.netcode.udp.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.transport.*;
import dev.netcode.udp.PlayerKey;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.NxHandshake;
import dev.netcode.udp.protocol.HomeNetwork.*;
import java.net.InetSocketAddress;
import java.util.*;
import java.util.function.*;

/** A real game that a player hosts in a {@link HomeNetwork}, with its relay and its guests. */
final class HostedMatch {
  static final InetSocketAddress RELAY = HomeNetwork.address("198.51.100.1", 7000);

  record Move(@Axis float forward) {}

  record Walker(float x, float forward) {}

  private static final Motor<Walker, Move> WALK =
      (walker, move, step) -> new Walker(walker.x() + move.forward() * step.dt(), move.forward());
  private static final Game<Move> GAME =
      Game.builder("walk", Move.class).entity(Walker.class, () -> WALK).build();

  final HomeNetwork net;
  final Router home;
  final Machine host;
  final Machine relay;
  final List<Player> players = new ArrayList<>();
  InviteContent invite;

  private final List<Guest> guests = new ArrayList<>();
  private GameServer<Move> server;
  private long millis;

  HostedMatch(long seed, Ports ports) {
    net = new HomeNetwork(seed);
    home = net.new Router(ports);
    host = home.add();
    relay = net.addPublic(RELAY);
    startRelay();
  }

  /** Starts a relay that knows nothing of an earlier one. */
  void startRelay() {
    relay.endpoint =
        new RelayEndpoint(RelayLimits.DEFAULT, relay, new Drops(), net.random, net.nowNanos);
  }

  HostedMatch startHost() {
    return startHost(VirtualNet.KEY, RELAY, ServerLimits.DEFAULT);
  }

  /** Starts the host, and lets as much time pass as it takes to paste an invite. */
  HostedMatch startHost(DhKey key, InetSocketAddress namedRelay, ServerLimits limits) {
    var traversal = new HostTraversal(key, namedRelay, host, net.random, net.nowNanos);
    var transport = new HostTransport();
    host.endpoint =
        new ServerEndpoint(
            new NxHandshake(key),
            SessionSettings.SERVER,
            limits,
            transport,
            traversal,
            new Drops(),
            net.random,
            net.nowNanos);
    invite = traversal.invite(List.of(host.address));
    server =
        GameServer.builder(GAME)
            .admission(PlayerKey.admission())
            .onJoin(
                player -> {
                  player.spawn(new Walker(0, 0));
                  players.add(player);
                })
            .build(transport);
    run(1500);
    return this;
  }

  Guest join(Ports ports) {
    return join(net.new Router(ports), invite, new byte[0]);
  }

  Guest join(Router router, InviteContent by, byte[] credential) {
    return join(router, ClientCredentials.invited(SessionSettings.CLIENT, by, credential));
  }

  Guest join(Router router, ClientCredentials credentials) {
    Guest guest = new Guest(router, credentials);
    guests.add(guest);
    return guest;
  }

  void run(int duration) {
    for (int i = 0; i < duration; i++) {
      net.step();
      if (++millis % 16 == 0) {
        server.update();
        guests.forEach(guest -> guest.client.update(new Move(guest.forward)));
      }
    }
  }

  /** Runs until something holds, and returns how many milliseconds that took. */
  int within(int limitMillis, String what, BooleanSupplier condition) {
    int taken = 0;
    for (; !condition.getAsBoolean(); taken++) {
      assertThat(taken).as("milliseconds until %s", what).isLessThan(limitMillis);
      run(1);
    }
    return taken;
  }

  /** A friend's machine and game. */
  final class Guest extends VirtualTransport implements ClientTransport {
    final Router router;
    final Machine machine;
    final GuestTraversal traversal;
    final GameClient<Move> client;
    private final ClientEndpoint endpoint;
    private final Inbox inbox = new Inbox();
    private float forward = 1;

    private Guest(Router router, ClientCredentials credentials) {
      this.router = router;
      machine = router.add();
      InviteContent by = credentials.invite;
      traversal = by == null ? null : new GuestTraversal(by, machine, net.random, net.nowNanos);
      endpoint =
          new ClientEndpoint(
              new NxHandshake(DhKey.generate(net.random)),
              credentials,
              by == null ? List.of(host.address) : by.destinations(),
              inbox,
              by == null ? machine : traversal,
              new Drops(),
              net.random,
              net.nowNanos);
      machine.endpoint = endpoint;
      client = GameClient.builder(GAME).build(this);
    }

    /** Turns round, and waits until the server has obeyed and its next datagram has arrived. */
    int controlsWithin(int limitMillis) {
      forward = -forward;
      int taken = within(limitMillis, "the server obeys", this::isObeyed);
      long received = client.stats().bytesReceived();
      return taken
          + within(
              limitMillis - taken,
              "the server is heard",
              () -> client.stats().bytesReceived() > received);
    }

    Disconnect endsWithin(int limitMillis) {
      within(limitMillis, "the guest gives up", () -> client.disconnect() != null);
      return client.disconnect();
    }

    private boolean isObeyed() {
      return players.stream()
          .filter(player -> player.id() == client.playerId())
          .map(player -> player.controlled(Walker.class))
          .anyMatch(walker -> walker != null && walker.state().forward() == forward);
    }

    @Override
    public ConnectionState state() {
      return endpoint.state();
    }

    @Override
    public void poll(Receiver receiver) {
      inbox.drainTo(receiver);
    }

    @Override
    public void send(byte[] payload, int length) {
      endpoint.send(payload, 0, length);
    }
  }

  private abstract class VirtualTransport implements Transport {
    @Override
    public long nanoTime() {
      return net.nowNanos;
    }

    @Override
    public int maxPayloadBytes() {
      return PacketFormat.MAX_PAYLOAD_BYTES - TraversalFormat.HEADER_BYTES;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }

  private final class HostTransport extends VirtualTransport implements ServerTransport, Acceptor {
    private final List<HostConnection> connections = new ArrayList<>();

    @Override
    public Receiver accept(UdpSession session, byte[] credential) {
      var connection = new HostConnection(session, credential);
      connections.add(connection);
      return connection.inbox;
    }

    @Override
    public void poll(Function<Connection, Receiver> acceptor) {
      for (HostConnection connection : connections) {
        if (connection.receiver == null) {
          connection.receiver = acceptor.apply(connection);
        }
        connection.inbox.drainTo(connection.receiver);
      }
    }

    @Override
    public void waitUntil(long deadlineNanos) {
      throw new UnsupportedOperationException("The test moves the time");
    }
  }

  private final class HostConnection implements Connection {
    private final UdpSession session;
    private final byte[] credential;
    private final Inbox inbox = new Inbox();
    private Receiver receiver;

    HostConnection(UdpSession session, byte[] credential) {
      this.session = session;
      this.credential = credential;
    }

    @Override
    public byte[] credential() {
      return credential;
    }

    @Override
    public String address() {
      return HostTraversal.isAlias(session.peer()) ? "relayed" : "direct";
    }

    @Override
    public Object source() {
      return session.source();
    }

    @Override
    public ConnectionState state() {
      return session.state();
    }

    @Override
    public void send(byte[] payload, int length) {
      session.send(payload, 0, length);
    }

    @Override
    public void close(Disconnect why) {
      session.close(why, net.nowNanos);
    }
  }

  private static final class Inbox implements Receiver {
    private final Queue<Consumer<Receiver>> calls = new ArrayDeque<>();

    @Override
    public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
      byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
      calls.add(receiver -> receiver.received(copy, 0, length, arrivalNanos));
    }

    @Override
    public void closed(Disconnect why) {
      calls.add(receiver -> receiver.closed(why));
    }

    void drainTo(Receiver receiver) {
      while (!calls.isEmpty()) {
        calls.poll().accept(receiver);
      }
    }
  }
}
