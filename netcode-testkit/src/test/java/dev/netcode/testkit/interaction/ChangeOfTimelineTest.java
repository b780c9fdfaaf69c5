package dev.netcode.testkit.interaction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.math.Vec2;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.interaction.Brawl.Act;
import dev.netcode.testkit.interaction.Brawl.Crate;
import dev.netcode.testkit.interaction.Brawl.Hero;
import dev.netcode.testkit.interaction.Brawl.Monster;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a player did to an entity stays done, whether or not the entity stays predicted. */
class ChangeOfTimelineTest {
  private static final int GONE = -1;
  private static final Route LINK = Route.roundTrip(ofMillis(120));

  private final List<Integer> healthsDrawn = new ArrayList<>();

  /** A blow takes 10 health from each monster within 20 m, and those within 3 m are predicted. */
  private static Match<Act> start(float x, int health) {
    Game.Builder<Act> game =
        Brawl.entities()
            .predictWithin(Monster.class, 3)
            .world(
                () ->
                    world -> {
                      for (Member<Hero> hero : world.entities(Hero.class)) {
                        if (world.input(hero).use()) {
                          world
                              .near(Monster.class, hero.state().position(), 20)
                              .forEach(ChangeOfTimelineTest::strike);
                        }
                      }
                    });
    return Brawl.start(
        Brawl.server(game).onStart(world -> world.spawn(new Monster(new Vec2(x, 0), health))), 1);
  }

  private static void strike(Member<Monster> monster) {
    monster.set(new Monster(monster.state().position(), monster.state().health() - 10));
    if (monster.state().health() <= 0) {
      monster.remove();
    }
  }

  /** Walks west, strikes in one frame, and notes each change of the health that is drawn. */
  private void play(MatchClient<Act> client, float speed, int strikingFrame) {
    int[] frames = {0};
    healthsDrawn.clear();
    client.play(
        (game, seconds) -> {
          int health =
              game.entities(Monster.class).stream()
                  .mapToInt(view -> view.rendered().health())
                  .findAny()
                  .orElse(GONE);
          if (healthsDrawn.isEmpty() || healthsDrawn.get(healthsDrawn.size() - 1) != health) {
            healthsDrawn.add(health);
          }
          return new Act(new Vec2(-speed, 0), frames[0]++ == strikingFrame, false, Vec2.ZERO);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 50})
  void aBlowHoldsWhileItsVictimCeasesToBePredicted(int health) {
    for (int frame = 35; frame < 60; frame += 2) {
      try (Match<Act> match = start(1, health)) {
        MatchClient<Act> client = match.join(LINK);
        match.run(ofSeconds(2));
        play(client, 1, frame);
        match.run(ofSeconds(2));

        assertThat(healthsDrawn)
            .as("frame %d", frame)
            .containsExactly(health, health == 10 ? GONE : 40);
      }
    }
  }

  @Test
  void aKillHoldsWhileItsPressIsLate() {
    try (Match<Act> match = start(1, 10)) {
      MatchClient<Act> client = match.join(LINK);
      match.run(ofSeconds(2));
      client.cut(Direction.UP, ofMillis(120));
      play(client, 0, 1);
      match.run(ofSeconds(1));

      assertThat(healthsDrawn).containsExactly(10, GONE);
    }
  }

  @Test
  void aKillThatTheServerRefusesLeavesNoWound() {
    try (Match<Act> match = start(15, 10)) {
      MatchClient<Act> client = match.join(LINK);
      match.run(ofSeconds(2));
      play(client, 0, 1);
      match.run(ofMillis(90));
      match.world().entities(Monster.class).get(0).set(new Monster(new Vec2(15, 0), 50));
      match.run(ofSeconds(1));

      assertThat(healthsDrawn).startsWith(10, GONE).endsWith(40).doesNotContain(0);
    }
  }

  @Test
  void aMonsterThatServerCodeWalksIsPredictedOnlyOnceItStops() {
    try (Match<Act> match = start(1, 10)) {
      MatchClient<Act> client = match.join(LINK);
      ServerEntity<Monster> monster = match.world().entities(Monster.class).get(0);
      for (int step = 0; step < 40; step++) {
        monster.set(new Monster(new Vec2(1, step / 100f), 10));
        match.run(ofMillis(50));
      }
      EntityView<Monster> view = client.game().entities(Monster.class).get(0);

      assertThat(view.isPredicted()).isFalse();
      match.run(ofSeconds(1));
      assertThat(view.isPredicted()).isTrue();
    }
  }

  @Test
  void aCrateThatRollsOutOfRangeNeverRunsBackward() {
    Game.Builder<Act> game =
        Brawl.entities()
            .predictWithin(Crate.class, 3)
            .world(
                () ->
                    world -> {
                      for (Member<Crate> crate : world.entities(Crate.class)) {
                        if (crate.isPredicted()) {
                          crate.set(Crate.at(crate.state().position().x() + 4 * world.dt(), 2));
                        }
                      }
                    });
    try (Match<Act> match =
        Brawl.start(Brawl.server(game).onStart(world -> world.spawn(Crate.at(-20, 2))), 1)) {
      MatchClient<Act> client = match.join(Route.roundTrip(ofMillis(300)));
      match.run(ofSeconds(3));
      EntityView<Crate> view = client.game().entities(Crate.class).get(0);
      List<Float> drawn = new ArrayList<>();
      Set<Boolean> timelines = new HashSet<>();
      client.play(
          (unused, seconds) -> {
            drawn.add(view.rendered().position().x());
            timelines.add(view.isPredicted());
            return Act.IDLE;
          });
      match.run(ofSeconds(5));

      assertThat(timelines).hasSize(2);
      for (int frame = 1; frame < drawn.size(); frame++) {
        assertThat(drawn.get(frame) - drawn.get(frame - 1)).isBetween(-0.01f, 0.16f);
      }
    }
  }
}
