package dev.netcode.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerStats;
import dev.netcode.testkit.network.Route;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.LocalServer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class ServerOperationTest {
  record Idle(boolean waving) {}

  record Statue(int age) {}

  private static final Idle IDLE = new Idle(false);
  private static final Game<Idle> GAME =
      Game.builder("statues", Idle.class).tickRate(50).entity(Statue.class).build();

  @Test
  void aDrainRefusesNewcomersAndKeepsServingTheRest() {
    try (Match<Idle> match = Match.start(GameServer.builder(GAME), 1)) {
      ServerEntity<Statue> statue = match.world().spawn(new Statue(0));
      GameClient<Idle> early = match.join(Route.BROADBAND).game();
      match.run(ofSeconds(1));
      assertThat(statue.world().isDraining()).isFalse();

      match.server().drain();
      GameClient<Idle> late = match.join(Route.BROADBAND).game();
      statue.set(new Statue(7));
      match.run(ofSeconds(1));

      assertThat(statue.world().isDraining()).isTrue();
      assertThat(late.disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
      assertThat(early.state()).isEqualTo(ConnectionState.CONNECTED);
      assertThat(early.find(statue.id(), Statue.class).rendered().age()).isEqualTo(7);
    }
  }

  @Test
  void runReturnsOnceADrainedGameHasSentItsPlayersAway() {
    LocalServer transport = LocalServer.offline(System::nanoTime);
    try (GameClient<Idle> client = GameClient.builder(GAME).build(transport.connect());
        GameServer<Idle> server =
            GameServer.builder(GAME)
                .onJoin(player -> player.world().drain())
                .onTick(
                    world -> {
                      client.update(IDLE);
                      if (world.tick() >= 10 && world.isDraining()) {
                        world.players().forEach(player -> player.kick("Good game."));
                      }
                    })
                .build(transport)) {
      server.run();

      client.update(IDLE);
      assertThat(server.world().tick()).isBetween(10L, 100L);
      assertThat(client.disconnect().detail()).isEqualTo("Good game.");
    }
  }

  @Test
  void eachTickOfACatchUpIsTimedOnItsOwn() {
    AtomicLong nowNanos = new AtomicLong();
    List<Long> times = new ArrayList<>();
    try (GameServer<Idle> server =
        GameServer.builder(GAME)
            .onTick(world -> nowNanos.addAndGet(world.tick() == 2 ? 70_000_000 : 1_000))
            .onTickTime(times::add)
            .build(LocalServer.offline(nowNanos::get))) {
      server.update();
      nowNanos.set(ofMillis(61).toNanos());
      server.update();

      assertThat(times).containsExactly(1_000L, 70_000_000L, 1_000L);
      assertThat(server.stats().overruns()).isEqualTo(1);
    }
  }

  @Test
  void anotherThreadReadsStatsDuringATickAndClosesTheServer() throws InterruptedException {
    LocalServer transport = LocalServer.offline(System::nanoTime);
    CompletableFuture<Void> inTick = new CompletableFuture<>();
    CompletableFuture<Void> release = new CompletableFuture<>();
    GameClient<Idle> client = GameClient.builder(GAME).build(transport.connect());
    GameServer<Idle> server =
        GameServer.builder(GAME)
            .onTick(
                world -> {
                  client.update(IDLE);
                  if (client.state() == ConnectionState.CONNECTED) {
                    inTick.complete(null);
                    release.join();
                  }
                })
            .build(transport);
    Thread runner = new Thread(server::run);
    runner.start();

    inTick.join();
    ServerStats stats = server.stats();
    release.complete(null);
    server.close();
    runner.join();

    assertThat(stats.players()).isEqualTo(1);
    assertThat(stats.bytesSent()).isPositive();
    assertThat(server.stats().players()).isZero();
    client.update(IDLE);
    assertThat(client.disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
  }
}
