package dev.netcode.testkit.interaction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.interaction.Brawl.Act;
import dev.netcode.testkit.interaction.Brawl.Crate;
import dev.netcode.testkit.interaction.Brawl.Hero;
import dev.netcode.testkit.interaction.Brawl.Loot;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PredictionByDistanceTest {
  private static GameServerBuilder<Act> field(Game.Builder<Act> game, int crates) {
    return Brawl.server(game)
        .onStart(
            world -> {
              for (int index = 0; index < crates; index++) {
                world.spawn(Crate.at(10 + 2 * (index / 10), 1.3f * (index % 10) - 5.5f));
              }
            });
  }

  private static List<EntityView<Crate>> predicted(MatchClient<Act> client) {
    return client.game().entities(Crate.class).stream().filter(EntityView::isPredicted).toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 120, 300})
  void anExactWorldNeedsNoCorrectionAndNoCrateJumps(int roundTripMillis) {
    try (Match<Act> match =
        Brawl.start(field(Brawl.rules().predictWithin(Crate.class, 4), 300), 1)) {
      int[] appearances = {0};
      MatchClient<Act> client =
          match.join(
              GameClient.builder(match.game()).onAppear(Crate.class, view -> appearances[0]++),
              Route.roundTrip(ofMillis(roundTripMillis)));
      match.run(ofSeconds(3));
      Map<EntityView<Crate>, Vec2> drawn = new HashMap<>();
      float[] longestStep = {0};
      int[] mostPredicted = {0};
      client.play(
          (game, seconds) -> {
            for (EntityView<Crate> view : game.entities(Crate.class)) {
              Vec2 before = drawn.put(view, view.rendered().position());
              longestStep[0] =
                  Math.max(
                      longestStep[0],
                      before == null ? 0 : before.distance(view.rendered().position()));
            }
            mostPredicted[0] = Math.max(mostPredicted[0], predicted(client).size());
            return Act.walk(1);
          });
      match.run(ofSeconds(14));

      assertThat(client.game().stats().corrections()).isZero();
      assertThat(longestStep[0]).isBetween(0.15f, 0.25f);
      assertThat(mostPredicted[0]).isBetween(15, 80);
      assertThat(appearances[0]).isEqualTo(300);
      match.drain();
    }
  }

  @Test
  void aPlayerWhoDodgesDoesNotMakeTheSetFlicker() {
    GameServerBuilder<Act> server =
        Brawl.server(Brawl.rules().predictWithin(Crate.class, 2))
            .onStart(world -> world.spawn(Crate.at(3.8f, 0)));
    try (Match<Act> match = Brawl.start(server, 1)) {
      MatchClient<Act> client = match.join(Route.roundTrip(ofMillis(200)));
      match.run(ofSeconds(3));
      List<Integer> sizes = new ArrayList<>();
      client.play(
          (game, seconds) -> {
            sizes.add(predicted(client).size());
            return Act.walk(sizes.size() / 6 % 2 == 0 ? 1 : -1);
          });
      match.run(ofSeconds(4));

      assertThat(sizes.subList(60, sizes.size())).containsOnly(1);
    }
  }

  @Test
  void aPileIsPredictedWhole() {
    GameServerBuilder<Act> server =
        Brawl.server(Brawl.rules().predictWithin(Crate.class, 3, 1.1f))
            .onStart(
                world -> {
                  for (int index = 0; index < 10; index++) {
                    world.spawn(Crate.at(2, index));
                  }
                  world.spawn(Crate.at(2, 11));
                });
    try (Match<Act> match = Brawl.start(server, 1)) {
      MatchClient<Act> client = match.join(Brawl.LINK);
      match.run(ofSeconds(2));

      assertThat(predicted(client))
          .hasSize(10)
          .allMatch(view -> view.rendered().position().y() < 10);
    }
  }

  @Test
  void whatIsHiddenIsNeitherPredictedNorMeasuredFrom() {
    Game.Builder<Act> game =
        Brawl.rules().predictWithin(Crate.class, 3, 1.1f).predictEverywhere(Loot.class);
    GameServerBuilder<Act> server =
        Brawl.server(game)
            .visibility(
                (player, entity) ->
                    !(entity.state() instanceof Loot) && !entity.state().equals(Crate.at(2, 1)))
            .onStart(
                world -> {
                  for (int index = 0; index < 2; index++) {
                    world.spawn(Crate.at(2, index));
                  }
                  world.spawn(Crate.at(3, 1));
                  world.spawn(new Loot(new Vec2(40, 0)));
                  world.spawn(Crate.at(41, 0));
                });
    try (Match<Act> match = Brawl.start(server, 1)) {
      MatchClient<Act> client = match.join(Route.PERFECT);
      match.run(ofSeconds(2));

      assertThat(client.game().entities(Crate.class)).hasSize(3);
      assertThat(predicted(client))
          .extracting(EntityView::rendered)
          .containsExactly(Crate.at(2, 0));
    }
  }

  @Test
  void aShortBudgetShrinksTheSetToTheNearestWhichAllArriveTogether() {
    GameServerBuilder<Act> server =
        Brawl.server(
                Brawl.rules()
                    .predictWithin(Crate.class, 200)
                    .world(
                        () ->
                            world -> {
                              for (Member<Crate> crate : world.entities(Crate.class)) {
                                if (crate.isPredicted()) {
                                  crate.set(
                                      new Crate(
                                          crate
                                              .state()
                                              .position()
                                              .withY(crate.random().nextFloat()),
                                          Vec2.ZERO));
                                }
                              }
                            }))
            .bytesPerSecond(16_000)
            .onStart(
                world -> {
                  for (int index = 0; index < 400; index++) {
                    world.spawn(Crate.at(5 + index / 4f, 0));
                  }
                });
    try (Match<Act> match = Brawl.start(server, 1)) {
      List<Integer> sizes = new ArrayList<>();
      MatchClient<Act> client = match.join(Brawl.LINK);
      match.run(ofSeconds(6));
      long received = client.game().stats().bytesReceived();
      client.play(
          (game, seconds) -> {
            List<EntityView<Crate>> set = predicted(client);
            sizes.add(set.size());
            long newest = match.world().tick();
            assertThat(LongStream.rangeClosed(newest - 30, newest))
                .anyMatch(
                    tick ->
                        set.stream()
                            .allMatch(
                                view ->
                                    view.authoritative()
                                        .equals(match.stateAt(tick, view.id(), Crate.class))));
            assertThat(set).allMatch(view -> view.id().value() <= 2L * set.size());
            return Act.IDLE;
          });
      match.run(ofSeconds(5));

      assertThat(sizes).allMatch(size -> size >= 15 && size < 100);
      assertThat(client.game().entities(Crate.class)).hasSize(400);
      assertThat(client.game().stats().bytesReceived() - received).isLessThan(5 * 16_000);
    }
  }

  @Test
  void aPredictedCrateThatAMotorRemovesStaysAwayUnlessTheServerKeepsIt() {
    Game.Builder<Act> game =
        Brawl.entities()
            .predictWithin(Crate.class, 5)
            .world(
                () ->
                    world -> {
                      for (Member<Hero> hero : world.entities(Hero.class)) {
                        if (world.input(hero).use()) {
                          world
                              .near(Crate.class, hero.state().position(), 3)
                              .forEach(Member::remove);
                        }
                      }
                    });
    try (Match<Act> match = Brawl.start(Brawl.server(game), 1)) {
      int[] appearances = {0};
      MatchClient<Act> client =
          match.join(
              GameClient.builder(match.game()).onAppear(Crate.class, view -> appearances[0]++),
              Brawl.LINK);
      for (boolean shoved : List.of(false, true)) {
        match.world().spawn(Crate.at(2, 0));
        match.run(ofSeconds(2));
        assertThat(predicted(client)).hasSize(1);
        if (shoved) {
          match.world().entities(Hero.class).get(0).teleport(Hero.at(50, 0));
        }
        Brawl.press(client, Act.USE, Act.IDLE);
        match.run(ofMillis(50));
        assertThat(client.game().entities(Crate.class)).isEmpty();
        match.run(ofSeconds(1));

        assertThat(client.game().entities(Crate.class)).hasSize(shoved ? 1 : 0);
        assertThat(appearances[0]).isEqualTo(shoved ? 3 : 1);
      }
    }
  }

  @Test
  void mistakesInTheDeclarationAreNamed() {
    record Score(int points) {}
    assertThatThrownBy(() -> Brawl.entities().predictWithin(Score.class, 1).build())
        .hasMessageContaining("Score is predicted by distance but not registered");
    assertThatThrownBy(
            () -> Brawl.entities().entity(Score.class).predictWithin(Score.class, 1).build())
        .hasMessageContaining("@Position");
    assertThatThrownBy(
            () ->
                Brawl.entities()
                    .predictEverywhere(Crate.class)
                    .predictWithin(Crate.class, 1)
                    .build())
        .hasMessageContaining("Choose one");
    assertThatThrownBy(() -> Brawl.entities().predictWithin(Crate.class, Float.NaN))
        .hasMessageContaining("Crate is predicted within NaN");
  }
}
