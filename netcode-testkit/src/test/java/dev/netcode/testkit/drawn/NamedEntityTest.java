package dev.netcode.testkit.drawn;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.transport.ConnectionState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Events and messages come when the picture shows what they speak of. */
class NamedEntityTest {
  record Idle(boolean nothing) {}

  record Purse(int gold) {}

  record Chest(@Position @Quantized(step = 0.01) Vec3 position) {}

  record Walker(@Position @Quantized(step = 0.01) Vec3 position) {}

  record Creak(int loudness) {}

  record Look(EntityId chest) {}

  record Receipt(int gold) {}

  record Chat(int line) {}

  private static final Game<Idle> GAME =
      Game.builder("named", Idle.class)
          .entity(Purse.class, () -> (purse, idle, step) -> purse)
          .entity(Chest.class)
          .entity(Walker.class)
          .event(Creak.class)
          .message(Look.class)
          .message(Receipt.class)
          .immediateMessage(Chat.class)
          .build();

  private final List<String> calls = new ArrayList<>();
  private GameClient<Idle> game;
  private final GameClientBuilder<Idle> client =
      GameClient.builder(GAME)
          .onEvent(Creak.class, creak -> calls.add("event " + isThere(creak.entity())))
          .onMessage(Look.class, look -> calls.add("message " + isThere(look.chest())))
          .onMessage(
              Receipt.class,
              receipt ->
                  calls.add(
                      "receipt "
                          + (game.controlled(Purse.class).rendered().gold() >= receipt.gold())))
          .onMessage(Chat.class, chat -> calls.add("chat"))
          .onDisconnect(why -> calls.add("disconnect"));
  private final GameServerBuilder<Idle> server =
      GameServer.builder(GAME)
          .interestRadius(100)
          .onJoin(
              player -> {
                player.spawn(new Purse(0));
                player.watch(Vec3.ZERO);
              });

  @ParameterizedTest
  @CsvSource({"0, 0", "0.05, 0", "0, 1000", "0, 8000"})
  void hooksFindWhatWasSpawnedInTheSameTick(double loss, int crowd) {
    server
        .bytesPerSecond(32_000)
        .onStart(
            world ->
                IntStream.range(0, crowd).forEach(unused -> world.spawn(new Walker(Vec3.ZERO))))
        .onTick(
            world ->
                world
                    .entities(Walker.class)
                    .forEach(walker -> walker.set(new Walker(new Vec3(world.tick() % 50, 0, 0)))));
    try (Match<Idle> match = joined(Route.roundTrip(ofMillis(100)).withLoss(loss))) {
      Player player = match.world().players().get(0);
      for (int round = 1; round <= 60; round++) {
        ServerEntity<Chest> chest =
            round % 4 == 0
                ? player.spawn(new Chest(Vec3.ZERO))
                : match.world().spawn(new Chest(new Vec3(90, 0, 0)));
        chest.emit(new Creak(1));
        player.send(new Look(chest.id()));
        player.controlled(Purse.class).set(new Purse(round));
        player.send(new Receipt(round));
        match.run(ofMillis(117));
      }
      match.run(ofSeconds(1));
    }
    assertThat(calls).hasSize(180).containsOnly("event true", "message true", "receipt true");
  }

  @Test
  void aMessageFindsWhatWasRemovedInTheSameTick() {
    try (Match<Idle> match = joined(Route.roundTrip(ofMillis(100)))) {
      for (int round = 0; round < 8; round++) {
        ServerEntity<Chest> chest = match.world().spawn(new Chest(Vec3.ZERO));
        match.run(ofMillis(317));
        chest.emit(new Creak(1));
        match.world().broadcast(new Look(chest.id()));
        chest.remove();
      }
      match.run(ofSeconds(1));
    }
    assertThat(calls).hasSize(16).containsOnly("event true", "message true");
  }

  @Test
  void aMessageWaitsNeitherPastAKickNorIfItsTypeOptsOut() {
    try (Match<Idle> match = joined(Route.LAN)) {
      Player player = match.world().players().get(0);
      player.send(new Receipt(0));
      player.send(new Chat(1));
      match.run(ofMillis(500));
      player.send(new Look(EntityId.NONE));
      player.kick("The round is over.");
      match.run(ofMillis(500));
    }
    assertThat(calls).containsExactly("chat", "receipt true", "message false", "disconnect");
  }

  @Test
  void aMessageWaitsAtMostAQuarterOfASecondForAPictureThatStandsStill() {
    long[] receivedNanos = {0};
    try (Match<Idle> match = Match.start(server, 1)) {
      MatchClient<Idle> joiner =
          match.join(client.onTransfer(transfer -> receivedNanos[0] = match.nowNanos()), Route.LAN);
      game = joiner.game();
      match.run(ofSeconds(2));
      // After an outage the view clock needs a second to catch up.
      joiner.cut(Direction.DOWN, ofMillis(900));
      match.run(ofMillis(900));
      match.world().broadcast(new Receipt(0));
      match.runUntil(() -> !calls.isEmpty(), ofSeconds(2));
      assertThat(match.nowNanos() - receivedNanos[0]).isBetween(200_000_000L, 250_000_000L);
    }
  }

  @Test
  void aMessageDoesNotWaitBeforeTheClientIsReady() {
    List<ConnectionState> states = new ArrayList<>();
    try (Match<Idle> match =
        Match.start(server.onJoin(player -> player.send(new Look(EntityId.NONE))), 1)) {
      game =
          match
              .join(client.onMessage(Look.class, look -> states.add(game.state())), Route.LAN)
              .game();
      match.run(ofSeconds(1));
    }
    assertThat(states).containsExactly(ConnectionState.CONNECTING);
  }

  private Match<Idle> joined(Route route) {
    Match<Idle> match = Match.start(server, 1);
    game = match.join(client, route).game();
    match.run(ofSeconds(4));
    return match;
  }

  private boolean isThere(EntityId chest) {
    return game.find(chest, Chest.class) != null;
  }
}
