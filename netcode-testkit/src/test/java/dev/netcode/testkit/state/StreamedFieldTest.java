package dev.netcode.testkit.state;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.report.Correction;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the client and the testkit make of a field that lags behind its row. */
class StreamedFieldTest {
  private static final Route ROUTE = Route.roundTrip(ofMillis(100));

  record Move(boolean churn) {}

  /** While it churns, every number but the first changes in every tick. */
  record Hero(int steps, @MaxLength(2000) List<Long> bag) {
    static Hero of(long label, int size) {
      List<Long> bag = new ArrayList<>(new Random(label).longs(size).boxed().toList());
      bag.set(0, label);
      return new Hero(0, bag);
    }

    Hero simulate(Move move, Step step) {
      if (!move.churn()) {
        return new Hero(steps + 1, bag);
      }
      List<Long> churned = new ArrayList<>(bag);
      churned.subList(1, bag.size()).replaceAll(number -> number * 0x9E3779B97F4A7C15L + 1);
      return new Hero(steps + 1, churned);
    }
  }

  record Storm(@MaxLength(200) List<Long> bag) {}

  record Opened() {}

  record Look(EntityId at) {}

  private static final Game<Move> GAME =
      Game.builder("streams", Move.class)
          .entity(Hero.class, () -> Hero::simulate)
          .entity(
              Storm.class, () -> (storm, move, step) -> new Storm(Hero.of(step.tick(), 200).bag()))
          .event(Opened.class)
          .message(Look.class)
          .build();

  private final List<ServerEntity<Hero>> heroes = new ArrayList<>();

  private Match<Move> start() {
    return Match.start(
        GameServer.builder(GAME).onJoin(player -> heroes.add(player.spawn(Hero.of(1, 200)))), 1);
  }

  @Test
  void aCorrectionThatHadToBeStreamedIsNotBlamedOnTheMotor() {
    try (Match<Move> match = start()) {
      List<Correction> corrections = new ArrayList<>();
      match.join(
          GameClient.builder(GAME).onTick(report -> corrections.addAll(report.corrections())),
          ROUTE);
      match.run(ofSeconds(2));
      corrections.clear();
      heroes.get(0).set(Hero.of(2, 200));
      match.run(ofSeconds(1));
      assertThat(corrections)
          .extracting(Correction::cause)
          .containsOnly(Correction.Cause.SERVER_CHANGE);
      match.drain();
    }
  }

  @Test
  void theServersChangeGetsThroughToAFieldThatChangesFasterThanItStreams() {
    try (Match<Move> match = start()) {
      MatchClient<Move> client = match.join(ROUTE);
      match.run(ofSeconds(2));
      client.hold(new Move(true));
      match.run(ofSeconds(1));
      heroes.get(0).set(Hero.of(2, 200));
      match.run(ofMillis(500));
      for (int frame = 0; frame < 60; frame++) {
        match.run(ofMillis(17));
        assertThat(client.game().controlled(Hero.class).simulated().bag().get(0)).isEqualTo(2);
      }
      match.drain();
    }
  }

  /** Its motor changes its whole bag once a second. */
  record Mule(int steps, @MaxLength(2000) List<Long> bag) {
    Mule simulate(Step step) {
      return new Mule(steps + 1, step.tick() % 60 == 0 ? Hero.of(step.tick(), 1000).bag() : bag);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"owned", "additional", "everywhere"})
  void aPredictedChangeStandsWhileItIsStreamed(String reason) {
    Game.Builder<Move> game =
        Game.builder("mules", Move.class).entity(Hero.class, () -> Hero::simulate);
    if (reason.equals("additional")) {
      game.entity(Mule.class, () -> (mule, move, step) -> mule.simulate(step));
    } else {
      game.autonomous(Mule.class, () -> Mule::simulate);
    }
    if (reason.equals("everywhere")) {
      game.predictEverywhere(Mule.class);
    }
    Mule mule = new Mule(0, List.of(0L));
    GameServerBuilder<Move> server =
        GameServer.builder(game.build())
            .onJoin(
                player -> {
                  player.spawn(Hero.of(1, 1));
                  switch (reason) {
                    case "owned" -> player.spawn(mule);
                    case "additional" -> player.spawnAdditional(mule);
                    default -> player.world().spawn(mule);
                  }
                });
    try (Match<Move> match = Match.start(server, 1)) {
      MatchClient<Move> client = match.join(ROUTE.withLoss(0.1));
      match.run(ofSeconds(3));
      List<Long> drawn = new ArrayList<>();
      for (int frame = 0; frame < 300; frame++) {
        match.run(ofMillis(17));
        drawn.add(client.game().entities(Mule.class).get(0).rendered().bag().get(0));
      }
      assertThat(drawn.stream().distinct()).hasSizeGreaterThan(4);
      assertThat(drawn).isSorted();
      match.drain();
    }
  }

  @Test
  void aPlayersNewEntitiesAreStreamedAheadOfRemoteOnes() {
    try (Match<Move> match = Match.start(GameServer.builder(GAME).bytesPerSecond(100_000), 1)) {
      MatchClient<Move> client = match.join(ROUTE);
      match.run(ofSeconds(1));
      for (int chest = 0; chest < 60; chest++) {
        match.world().spawn(Hero.of(chest, 1000));
      }
      match.run(ofMillis(300));
      Player player = match.world().players().get(0);
      player.spawn(Hero.of(1, 1000));
      player.spawnAdditional(Hero.of(2, 1000));
      match.runUntil(() -> client.game().allControlled(Hero.class).size() == 2, ofSeconds(10));
      assertThat(client.game().entities(Hero.class)).hasSizeLessThan(20);
      match.drain();
    }
  }

  @Test
  void anEntityWhoseFieldNeverRestsStillAppearsToItsPlayer() {
    try (Match<Move> match =
        Match.start(
            GameServer.builder(GAME).onJoin(player -> player.spawn(new Storm(List.of()))), 1)) {
      MatchClient<Move> client = match.join(ROUTE);
      match.run(ofSeconds(2));
      assertThat(client.game().controlled(Storm.class).authoritative().bag()).hasSize(200);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {256_000, 8_000})
  void eventsAndMessagesWaitOnlySoLongForAnEntitysFirstValue(int bytesPerSecond) {
    try (Match<Move> match =
        Match.start(GameServer.builder(GAME).bytesPerSecond(bytesPerSecond), 1)) {
      Map<Class<?>, Boolean> foundEntity = new HashMap<>();
      Consumer<Class<?>> hook =
          type ->
              foundEntity.put(type, !match.clients().get(0).game().entities(Hero.class).isEmpty());
      MatchClient<Move> client =
          match.join(
              GameClient.builder(GAME)
                  .onEvent(Opened.class, event -> hook.accept(Opened.class))
                  .onMessage(Look.class, look -> hook.accept(Look.class)),
              ROUTE);
      match.run(ofSeconds(2));
      ServerEntity<Hero> chest = match.world().spawn(Hero.of(1, 2000));
      chest.emit(new Opened());
      match.world().players().get(0).send(new Look(chest.id()));
      match.run(ofSeconds(5));
      boolean quick = bytesPerSecond > 8_000;
      assertThat(foundEntity).isEqualTo(Map.of(Opened.class, quick, Look.class, quick));
      assertThat(client.game().entities(Hero.class)).hasSize(1);
      match.drain();
    }
  }
}
