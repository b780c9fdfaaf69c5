package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Lift;
import dev.netcode.testkit.whole.Range.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RewindTest {
  // The target covers half a metre a tick, so its position tells the tick.
  private static final float METRES_PER_TICK = 0.5f;

  private final List<Float> aimedAt = new ArrayList<>();
  private final List<Float> rewound = new ArrayList<>();
  private final List<Float> live = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"50, 240", "150, 59.94", "300, 144", "150, 24"})
  void theServerSeesAFastTargetWhereTheShooterDrewIt(int roundTripMillis, double frameRate) {
    try (Match<Move> match = Match.start(range(), 1)) {
      MatchClient<Move> shooter =
          match.join(lag(roundTripMillis).withJitter(ofMillis(10))).frameRate(frameRate);
      match.run(ofSeconds(3));
      for (int shot = 0; shot < 20; shot++) {
        shoot(shooter, RewindTest::drawnCrate);
        match.run(ofMillis(131));
      }
      match.run(ofSeconds(1));
    }
    assertThat(rewound).hasSize(20);
    for (int shot = 0; shot < 20; shot++) {
      assertThat(rewound.get(shot)).isCloseTo(aimedAt.get(shot), within(0.015f));
      assertThat(live.get(shot) - rewound.get(shot)).isGreaterThan(2);
    }
  }

  @Test
  void anotherPlayersHeroThatEveryonePredictsIsWhereTheShooterDrewIt() {
    var server =
        Range.server(Range.game(builder -> builder.predictEverywhere(Hero.class)))
            .onEvent(
                Range.Shot.class,
                (hero, shot) ->
                    rewound.add(hero.player().rewind(Hero.class).get(0).state().position().x()));
    try (Match<Move> match = Match.start(server, 1)) {
      match.join(lag(100)).hold(Move.RUN);
      match.run(ofSeconds(1));
      MatchClient<Move> shooter = match.join(lag(100));
      match.run(ofSeconds(2));
      shoot(shooter, client -> client.game().entities(Hero.class).get(0).rendered().position().x());
      match.run(ofSeconds(1));
    }
    assertThat(rewound)
        .singleElement()
        .satisfies(x -> assertThat(x).isCloseTo(aimedAt.get(0), within(0.015f)));
  }

  @Test
  void theTimeForWhichAnInputWaitedExplainsAnOlderView() {
    try (Match<Move> match = Match.start(range(), 7)) {
      MatchClient<Move> shooter =
          match.join(GameClient.builder(Range.GAME).extraLead(ofMillis(250)), lag(20));
      match.run(ofSeconds(3));
      shoot(shooter, RewindTest::drawnCrate);
      match.run(ofSeconds(1));
    }
    assertThat(rewound.get(0)).isCloseTo(aimedAt.get(0), within(0.015f));
  }

  @Test
  void aClaimBeyondTheCapIsClamped() {
    try (Match<Move> match = Match.start(range().maxRewind(ofMillis(100)), 2)) {
      MatchClient<Move> shooter = match.join(lag(300));
      match.run(ofSeconds(3));
      shoot(shooter, RewindTest::drawnCrate);
      match.run(ofSeconds(1));
    }
    assertThat(live.get(0) - rewound.get(0)).isCloseTo(6 * METRES_PER_TICK, within(0.01f));
  }

  @Test
  void aClientThatFreezesItsViewGainsNoMoreThanItsLinkExplains() {
    try (Match<Move> match = Match.start(range().maxRewind(ofSeconds(2)), 3)) {
      MatchClient<Move> shooter = match.join(lag(20));
      match.run(ofSeconds(3));
      shooter.link().cut(Direction.DOWN, ofMillis(900));
      match.run(ofMillis(800));
      shoot(shooter, RewindTest::drawnCrate);
      match.run(ofSeconds(1));
    }
    assertThat(live.get(0) - aimedAt.get(0)).isGreaterThan(35 * METRES_PER_TICK);
    assertThat(live.get(0) - rewound.get(0)).isLessThan(15 * METRES_PER_TICK);
  }

  @Test
  void aTargetRemovedWhileTheShotTravelsIsStillInTheRewoundWorld() {
    try (Match<Move> match = Match.start(range(), 4)) {
      MatchClient<Move> shooter = match.join(lag(150));
      match.run(ofSeconds(3));
      match.world().entities(Crate.class).get(0).remove();
      match.run(ofMillis(90));
      shoot(shooter, RewindTest::drawnCrate);
      match.run(ofSeconds(1));
    }
    assertThat(rewound.get(0)).isCloseTo(aimedAt.get(0), within(0.015f));
  }

  @ParameterizedTest
  @CsvSource({"1, true", "10, true", "1, false", "10, false"})
  void aTargetInItsLastMomentIsWhereTheShooterGuessedIt(int snapshotsSeen, boolean removed) {
    long firstTick = 180;
    long goneTick = firstTick + 2L * snapshotsSeen;
    var server =
        range()
            .visibility(
                (player, entity) ->
                    !(entity.state() instanceof Crate)
                        || (player.world().tick() >= firstTick && player.world().tick() < goneTick))
            .onTick(
                world -> {
                  if (world.tick() == goneTick && removed) {
                    world.entities(Crate.class).get(0).remove();
                  }
                });
    try (Match<Move> match = Match.start(server, 6)) {
      MatchClient<Move> shooter = match.join(lag(100)).frameRate(240);
      match.runUntil(() -> shooter.game().viewTick() > goneTick - 1.2, ofSeconds(5));
      shoot(shooter, RewindTest::drawnCrate);
      match.run(ofSeconds(1));
    }
    assertThat(rewound.get(0)).isCloseTo(aimedAt.get(0), within(0.015f));
  }

  @Test
  void aRiderOfAPredictedLiftIsWhereTheShooterDrewIt() {
    EntityId rider = new EntityId(2);
    var server =
        Range.server()
            .onStart(
                world -> world.spawn(new Hero(Vec3.ZERO, world.spawn(new Lift(Vec3.ZERO)).id(), 0)))
            .onEvent(
                Range.Shot.class,
                (hero, shot) ->
                    rewound.add(hero.player().rewind(Hero.class).get(0).state().position().x()));
    try (Match<Move> match = Match.start(server, 5)) {
      MatchClient<Move> shooter = match.join(lag(200)).frameRate(240);
      match.run(ofSeconds(3));
      for (int shot = 0; shot < 8; shot++) {
        shoot(shooter, client -> client.game().find(rider, Hero.class).rendered().position().x());
        match.run(ofMillis(121));
      }
      match.run(ofSeconds(1));
    }
    // The lift was drawn up to two of its ticks before the one that fired.
    for (int shot = 0; shot < 8; shot++) {
      assertThat(rewound.get(shot)).isCloseTo(aimedAt.get(shot), within(2.3f * 4 / 60));
    }
  }

  private GameServerBuilder<Move> range() {
    return Range.server()
        .onStart(world -> world.spawn(Crate.at(0, 0)))
        .onTick(
            world ->
                world
                    .entities(Crate.class)
                    .forEach(crate -> crate.set(Crate.at(world.tick() * METRES_PER_TICK, 0))))
        .onEvent(
            Range.Shot.class,
            (hero, shot) -> {
              List<ServerEntity<Crate>> crates = hero.player().world().entities(Crate.class);
              List<Crate> before = crates.stream().map(ServerEntity::state).toList();
              rewound.add(hero.player().rewind(Crate.class).get(0).state().position().x());
              live.add(hero.player().world().tick() * METRES_PER_TICK);
              assertThat(crates).extracting(ServerEntity::state).isEqualTo(before);
            });
  }

  private void shoot(MatchClient<Move> shooter, Function<MatchClient<Move>, Float> aim) {
    int shots = aimedAt.size();
    shooter.play(
        (view, seconds) ->
            new Move(0, aimedAt.size() == shots && aimedAt.add(aim.apply(shooter)), 0));
  }

  private static float drawnCrate(MatchClient<Move> client) {
    return client.game().entities(Crate.class).get(0).rendered().position().x();
  }
}
