package dev.netcode.testkit.interaction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.interaction.Brawl.Act;
import dev.netcode.testkit.interaction.Brawl.Block;
import dev.netcode.testkit.interaction.Brawl.Hero;
import dev.netcode.testkit.interaction.Brawl.Hit;
import dev.netcode.testkit.interaction.Brawl.Loot;
import dev.netcode.testkit.interaction.Brawl.Monster;
import dev.netcode.testkit.interaction.Brawl.Picked;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a player does to other entities shows at once, at 120 ms and 1% loss. */
class ActingAtOnceTest {
  // A frame for the press to be read in, and two ticks.
  private static final Duration TWO_TICKS = ofMillis(50);

  private final List<String> log = new ArrayList<>();

  private <E> GameClientBuilder<Act> logging(Match<Act> match, String name, Class<E> event) {
    return GameClient.builder(match.game())
        .onEvent(event, unused -> log.add(name + " played"))
        .onConfirm(event, unused -> log.add(name + " confirmed"))
        .onCancel(event, unused -> log.add(name + " cancelled"));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void lootVanishesAtOnceAndNeverComesBack(long seed) {
    try (Match<Act> match = Brawl.start(Brawl.server(Brawl.rules()), seed)) {
      int[] appearances = {0};
      MatchClient<Act> client =
          match.join(
              logging(match, "a", Picked.class).onAppear(Loot.class, view -> appearances[0]++),
              Brawl.LINK);
      match.run(ofSeconds(2));
      for (int round = 1; round <= 40; round++) {
        match.world().spawn(new Loot(new Vec2(1, 0)));
        match.runUntil(() -> !client.game().entities(Loot.class).isEmpty(), ofSeconds(1));
        Brawl.press(client, Act.USE, Act.IDLE);
        match.run(TWO_TICKS);

        assertThat(client.game().entities(Loot.class)).isEmpty();
        assertThat(Brawl.hero(client).rendered().coins()).isEqualTo(round);
        match.run(ofMillis(500));
      }
      match.drain();

      assertThat(appearances[0]).isEqualTo(40);
      assertThat(log).filteredOn("a confirmed"::equals).hasSize(40);
      assertThat(log).hasSize(80);
    }
  }

  @Test
  void aContestedItemHasOneWinnerAndTheLosersEventIsCancelled() {
    try (Match<Act> match = Brawl.start(Brawl.server(Brawl.rules()), 1)) {
      MatchClient<Act> one = match.join(logging(match, "a", Picked.class), Brawl.LINK);
      MatchClient<Act> other = match.join(logging(match, "b", Picked.class), Brawl.LINK);
      match.run(ofSeconds(2));
      for (int round = 0; round < 30; round++) {
        match.world().spawn(new Loot(new Vec2(0, 1)));
        match.run(ofMillis(517));
        Brawl.press(one, Act.USE, Act.IDLE);
        Brawl.press(other, Act.USE, Act.IDLE);
        match.run(ofMillis(800));
      }
      match.drain();

      assertThat(Brawl.hero(one).rendered().coins() + Brawl.hero(other).rendered().coins())
          .isEqualTo(30);
      assertThat(log).filteredOn(line -> line.endsWith("confirmed")).hasSize(30);
      assertThat(log).filteredOn(line -> line.endsWith("cancelled")).hasSize(30);
      assertThat(log).filteredOn("a confirmed"::equals).hasSize(Brawl.hero(one).rendered().coins());
    }
  }

  @Test
  void aBlowStaysOnAMonsterThatDiesBeforeItLands() {
    // Server code changes the hero in every tick, so the client replays at every snapshot.
    GameServerBuilder<Act> server =
        Brawl.server(Brawl.rules())
            .onTick(
                world ->
                    world
                        .entities(Hero.class)
                        .forEach(
                            hero -> hero.set(new Hero(Vec2.ZERO, Vec2.ZERO, (int) world.tick()))));
    try (Match<Act> match = Brawl.start(server, 1)) {
      MatchClient<Act> client = match.join(Brawl.LINK.withLoss(0));
      match.world().spawn(new Monster(new Vec2(1, 0), 100));
      match.run(ofSeconds(2));
      EntityView<Monster> monster = client.game().entities(Monster.class).get(0);
      Brawl.press(client, Act.USE, Act.IDLE);
      match.run(ofMillis(17));
      match.world().entities(Monster.class).get(0).remove();
      match.run(TWO_TICKS);

      while (monster.isPresent()) {
        assertThat(monster.rendered().health()).isEqualTo(90);
        match.run(ofMillis(10));
      }
    }
  }

  @Test
  void anEntityThatTheServerDidNotRemoveComesBack() {
    try (Match<Act> match = Brawl.start(Brawl.server(Brawl.rules()), 1)) {
      MatchClient<Act> client = match.join(logging(match, "a", Picked.class), Brawl.LINK);
      match.world().spawn(new Loot(new Vec2(1, 0)));
      match.run(ofSeconds(2));
      match.world().entities(Hero.class).get(0).teleport(Hero.at(50, 0));
      Brawl.press(client, Act.USE, Act.IDLE);
      match.run(TWO_TICKS);
      assertThat(client.game().entities(Loot.class)).isEmpty();
      match.run(ofMillis(300));

      assertThat(client.game().entities(Loot.class)).hasSize(1);
      match.drain();
      assertThat(log).containsExactly("a played", "a cancelled");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {256_000, 8_000})
  void aBrokenBlockOpensAtOnceAndNeverFlickers(int bytesPerSecond) {
    GameServerBuilder<Act> server =
        Brawl.server(Brawl.rules())
            .bytesPerSecond(bytesPerSecond)
            .onStart(
                world -> {
                  for (int index = 1; index <= 30; index++) {
                    world.spawn(new Block(new Vec2(5 * index, 0)));
                  }
                  for (int index = 0; index < 200; index++) {
                    world.spawn(new Monster(new Vec2(index, 20), 100));
                  }
                })
            .onTick(
                world ->
                    world
                        .entities(Monster.class)
                        .forEach(
                            monster ->
                                monster.set(
                                    new Monster(
                                        monster
                                            .state()
                                            .position()
                                            .withY(
                                                20
                                                    + (int)
                                                        (world.tick() * monster.id().value() % 7)),
                                        100))));
    try (Match<Act> match = Brawl.start(server, 4)) {
      int[] appearances = {0};
      MatchClient<Act> client =
          match.join(
              GameClient.builder(match.game()).onAppear(Block.class, view -> appearances[0]++),
              Brawl.LINK);
      match.run(ofSeconds(5));
      long corrections = client.game().stats().corrections();
      client.play(
          (game, seconds) -> {
            float x = Brawl.hero(client).simulated().position().x();
            // It digs at the last moment, so the server's answer comes after it has passed.
            boolean dig =
                game.entities(Block.class).stream()
                    .anyMatch(block -> block.rendered().position().x() - x < 1.4f);
            return new Act(new Vec2(1, 0), dig, false, Vec2.ZERO);
          });
      match.run(ofSeconds(26));

      assertThat(Brawl.hero(client).rendered().position().x()).isGreaterThan(25.8f * Brawl.SPEED);
      assertThat(appearances[0]).isEqualTo(30);
      assertThat(client.game().stats().corrections() - corrections).isLessThanOrEqualTo(1);
    }
  }

  @Test
  void aVictimWhoIsPredictedByDistanceIsKnockedBackAtOnce() {
    try (Match<Act> match =
        Brawl.start(Brawl.server(Brawl.rules().predictWithin(Hero.class, 8)), 1)) {
      MatchClient<Act> attacker = match.join(Brawl.LINK);
      MatchClient<Act> victim = match.join(Brawl.LINK);
      match.run(ofSeconds(2));
      match.world().find(Brawl.hero(attacker).id(), Hero.class).set(Hero.at(0, 0));
      match.world().find(Brawl.hero(victim).id(), Hero.class).set(Hero.at(1, 0));
      match.run(ofSeconds(2));
      EntityView<Hero> view = attacker.game().find(Brawl.hero(victim).id(), Hero.class);
      long corrections = attacker.game().stats().corrections();
      Brawl.press(attacker, Act.USE, Act.IDLE);
      match.run(TWO_TICKS);

      assertThat(view.rendered().position().x()).isGreaterThan(1.01f);
      match.run(ofSeconds(2));
      assertThat(attacker.game().stats().corrections()).isEqualTo(corrections);
      assertThat(view.rendered().position().x())
          .isCloseTo(Brawl.hero(victim).rendered().position().x(), within(0.001f));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void aMonsterShowsABlowAtOnceAndKeepsWalking(long seed) {
    GameServerBuilder<Act> server =
        Brawl.server(Brawl.rules())
            .onStart(world -> world.spawn(new Monster(new Vec2(-6, 0), 100)))
            .onTick(
                world ->
                    world
                        .entities(Monster.class)
                        .forEach(
                            monster ->
                                monster.set(
                                    new Monster(
                                        monster.state().position().plus(new Vec2(2f / 60, 0)),
                                        monster.state().health()))));
    try (Match<Act> match = Brawl.start(server, seed)) {
      MatchClient<Act> client =
          match.join(logging(match, "a", Hit.class), Route.roundTrip(ofMillis(120)));
      match.run(ofMillis(3000 + 7 * seed));
      EntityView<Monster> view = client.game().entities(Monster.class).get(0);
      Brawl.press(client, Act.USE, Act.IDLE);
      match.run(TWO_TICKS);
      List<Monster> frames = new ArrayList<>();
      client.play(
          (game, seconds) -> {
            frames.add(view.rendered());
            return Act.IDLE;
          });
      match.run(ofSeconds(1));

      for (int frame = 1; frame < frames.size(); frame++) {
        assertThat(frames.get(frame).health()).isEqualTo(90);
        assertThat(frames.get(frame).position().y()).isCloseTo(1, within(0.02f));
        assertThat(frames.get(frame).position().x() - frames.get(frame - 1).position().x())
            .isCloseTo(2f / 60, within(0.012f));
      }
      assertThat(log).containsExactly("a played", "a confirmed");
    }
  }

  @Test
  void predictedHitMarkersAreConfirmed() {
    GameServerBuilder<Act> server =
        Brawl.server(Brawl.rules())
            .onStart(
                world -> {
                  for (int index = 0; index < 20; index++) {
                    world.spawn(new Monster(new Vec2(0, 10 + index), 100));
                  }
                })
            .onTick(
                world -> {
                  for (ServerEntity<Monster> monster : world.entities(Monster.class)) {
                    float x =
                        10
                            * (float)
                                StrictMath.sin(world.tick() / 50.0 + (double) monster.id().value());
                    monster.set(new Monster(monster.state().position().withX(x), 100));
                  }
                  // Shoves make the client replay its shots.
                  if (world.tick() % 20 == 0) {
                    world
                        .entities(Hero.class)
                        .forEach(hero -> hero.set(Hero.at((int) (world.tick() % 3), 0)));
                  }
                });
    try (Match<Act> match = Brawl.start(server, 5)) {
      MatchClient<Act> client =
          match.join(logging(match, "a", Hit.class), Brawl.LINK).frameRate(144);
      match.run(ofSeconds(3));
      int[] shots = {0};
      client.play(
          (game, seconds) -> {
            boolean shoot = shots[0] < 400 && seconds > 0.07 * shots[0];
            shots[0] += shoot ? 1 : 0;
            return new Act(
                Vec2.ZERO,
                false,
                shoot,
                game.entities(Monster.class).get(shots[0] % 20).rendered().position());
          });
      match.run(ofSeconds(30));

      long played = log.stream().filter("a played"::equals).count();
      assertThat(played).isBetween(385L, 404L);
      assertThat(log.stream().filter("a confirmed"::equals).count())
          .isGreaterThanOrEqualTo(played * 99 / 100);
    }
  }
}
