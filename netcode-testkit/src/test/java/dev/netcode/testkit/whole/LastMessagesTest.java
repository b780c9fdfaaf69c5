package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.UdpProxy;
import dev.netcode.testkit.network.VirtualNetwork;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Parcel;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.LocalServer;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LastMessagesTest {
  private static final Route LOSSY = lag(60).withLoss(0.1);

  private final List<Object> atClient = new CopyOnWriteArrayList<>();
  private final List<Object> atServer = new CopyOnWriteArrayList<>();
  private final GameClientBuilder<Move> client =
      GameClient.builder(Range.GAME)
          .onMessage(Parcel.class, parcel -> atClient.add(parcel.number()))
          .onDisconnect(why -> atClient.add(why.reason()));
  private final GameServerBuilder<Move> server =
      Range.server()
          .onMessage(Parcel.class, (player, parcel) -> atServer.add(parcel.number()))
          .onLeave((player, why) -> atServer.add(why.reason()));

  @ParameterizedTest
  @ValueSource(strings = {"KICKED", "SERVER_CLOSED", "LEFT"})
  void queuedMessagesArriveBeforeTheEndDespiteLoss(Reason reason) {
    for (int seed = 0; seed < 30; seed++) {
      atClient.clear();
      atServer.clear();
      try (Match<Move> match = Match.start(server, seed)) {
        GameClient<Move> game = match.join(client, LOSSY).game();
        match.runUntil(() -> game.state() == ConnectionState.CONNECTED, ofSeconds(5));
        Player player = Range.player(match, 0);
        for (Parcel parcel : List.of(Parcel.of(1, 1200), Parcel.of(2, 2000 * seed))) {
          if (reason == Reason.LEFT) {
            game.send(parcel);
          } else {
            player.send(parcel);
          }
        }
        long beforeNanos = match.nowNanos();
        switch (reason) {
          case KICKED -> player.kick("Over.");
          case LEFT -> game.close();
          default -> match.server().close();
        }
        assertThat(match.nowNanos()).isEqualTo(beforeNanos);
        List<Object> heard = reason == Reason.LEFT ? atServer : atClient;
        match.runUntil(() -> heard.contains(reason), ofSeconds(4));
        assertThat(heard).containsExactly(1, 2, reason);
      }
    }
  }

  @Test
  void aClientThatIsKickedAsItJoinsGetsItsMessages() {
    server.onJoin(
        player -> {
          player.send(Parcel.of(1, 20_000));
          player.kick("Read this first.");
        });
    try (Match<Move> match = Match.start(server, 1)) {
      match.join(client, LOSSY);
      match.run(ofSeconds(3));
      assertThat(atClient).containsExactly(1, Reason.KICKED);
    }
  }

  @Test
  void messagesThatWaitForTheRateAreTakenBeforeThePlayerLeaves() {
    try (Match<Move> match = Match.start(server, 2)) {
      GameClient<Move> game = match.join(lag(50)).game();
      match.run(ofSeconds(1));
      IntStream.range(0, 1500).forEach(number -> game.send(Parcel.of(number, 0)));
      game.close();
      match.drain();
      match.run(ofMillis(100));
      assertThat(atServer).hasSize(1501).endsWith(1499, Reason.LEFT);
    }
  }

  @Test
  void theCloseComesAtTheDeadlineIfTheMessagesCannot() {
    try (Match<Move> match = Match.start(server.bytesPerSecond(16_000), 3)) {
      match.join(client, lag(50));
      match.run(ofSeconds(1));
      Range.player(match, 0).send(Parcel.of(1, 1 << 20));
      Range.player(match, 0).kick("Over.");
      match.run(ofMillis(9900));
      assertThat(atServer).containsExactly(Reason.KICKED);
      assertThat(atClient).isEmpty();
      match.run(ofMillis(200));
      assertThat(atClient).containsExactly(Reason.KICKED);
    }
  }

  @Test
  void aHostLosesNothingThoughItNeverUpdatesTheClosedEndAgain() {
    VirtualNetwork time = new VirtualNetwork(1);
    LocalServer transport = LocalServer.offline(time::nowNanos);
    GameClient<Move> stayer = client.build(transport.connect());
    try (GameServer<Move> host = server.build(transport);
        GameClient<Move> leaver = GameClient.builder(Range.GAME).build(transport.connect())) {
      for (int frame = 0; frame < 30; frame++) {
        time.advance(ofMillis(16));
        host.update();
        stayer.update(Move.IDLE);
        leaver.update(Move.IDLE);
      }
      leaver.send(Parcel.of(1, 1 << 20));
      leaver.send(Parcel.of(2, 10));
      IntStream.range(3, 6).forEach(n -> host.world().players().get(0).send(Parcel.of(n, 1 << 20)));
    }
    stayer.update(Move.IDLE);
    assertThat(atServer).containsExactly(1, 2, Reason.SERVER_CLOSED, Reason.LEFT);
    assertThat(atClient).containsExactly(3, 4, 5, Reason.SERVER_CLOSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"KICKED", "SERVER_CLOSED", "LEFT"})
  void overLossyUdpTheyArriveThoughRunEndsAndTheServerCloses(Reason reason) throws Exception {
    AtomicBoolean ending = new AtomicBoolean();
    CompletableFuture<GameServer<Move>> built = new CompletableFuture<>();
    server.onTick(
        world -> {
          if (ending.getAndSet(false)) {
            world.broadcast(Parcel.of(1, 40_000));
            if (reason == Reason.KICKED) {
              world.players().forEach(player -> player.kick("Over."));
            } else {
              built.join().close();
            }
          }
        });
    UdpServer socket =
        UdpServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).bind();
    GameServer<Move> running = server.build(socket);
    built.complete(running);
    Thread thread =
        new Thread(
            () -> {
              try (running) {
                running.run();
              }
            });
    thread.start();
    try (running;
        UdpProxy proxy = UdpProxy.to(socket.address()).route(LOSSY).seed(1).start()) {
      try (GameClient<Move> game = client.build(UdpClient.builder(proxy.address()).connect())) {
        playUntil(game, () -> game.state() == ConnectionState.CONNECTED);
        running.drain();
        if (reason == Reason.LEFT) {
          game.send(Parcel.of(1, 40_000));
        } else {
          ending.set(true);
          playUntil(game, () -> game.disconnect() != null);
        }
      }
      thread.join(20_000);
      assertThat(thread.isAlive()).isFalse();
    }
    assertThat(reason == Reason.LEFT ? atServer : atClient).containsExactly(1, reason);
  }

  private static void playUntil(GameClient<Move> game, BooleanSupplier done) {
    for (int frame = 0; frame < 4000 && !done.getAsBoolean(); frame++) {
      game.update(Move.IDLE);
      LockSupport.parkNanos(5_000_000);
    }
    assertThat(done.getAsBoolean()).isTrue();
  }

  @Test
  void aClosingClientDeliversMoreThanItHadCreditFor() {
    List<Integer> numbers = new ArrayList<>();
    var server =
        Range.server()
            .onMessage(Range.Parcel.class, (player, parcel) -> numbers.add(parcel.number()));
    try (Match<Range.Move> match = Match.start(server, 1)) {
      GameClient<Range.Move> client = match.join(Range.lag(40)).game();
      match.run(ofSeconds(1));
      IntStream.range(0, 200).forEach(number -> client.send(Range.Parcel.of(number, 1000)));
      client.close();
      match.run(ofSeconds(10));
    }
    assertThat(numbers).hasSize(200).isSorted();
  }
}
