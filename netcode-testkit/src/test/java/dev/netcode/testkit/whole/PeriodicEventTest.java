package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Shot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A player's turret fires by itself, while their clock or their ownership of it changes. */
class PeriodicEventTest {
  record Builder(int turrets) {}

  record Turret(int age) {}

  private static final Game<Move> GAME =
      Game.builder("turrets", Move.class)
          .entity(Builder.class, () -> PeriodicEventTest::build)
          .autonomous(Turret.class, () -> PeriodicEventTest::fire)
          .event(Shot.class)
          .build();

  private final List<Integer> played = new ArrayList<>();
  private final List<Integer> cancelled = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {0, 500, 3000})
  void eachShotIsPlayedOnceThroughAPauseOrAHandOver(int pauseMillis) {
    for (int phase = 0; phase < 10; phase++) {
      played.clear();
      try (Match<Move> match = start()) {
        match.run(ofMillis(2000 + 50 * phase));
        if (pauseMillis == 0) {
          match.world().entities(Turret.class).get(0).setOwner(null);
        } else {
          match.clients().get(0).stall(ofMillis(pauseMillis));
        }
        match.run(ofMillis(pauseMillis + 2000));
      }
      assertThat(played).as("phase %d", phase).hasSizeGreaterThan(5).doesNotHaveDuplicates();
      assertThat(cancelled).as("phase %d", phase).isEmpty();
    }
  }

  @Test
  void shotsAreHeardAgainSoonAfterALongStallOfTheServer() {
    try (Match<Move> match = start()) {
      match.run(ofSeconds(2));
      match.stallServer(ofSeconds(20));
      match.run(ofSeconds(22));
      played.clear();
      match.run(ofSeconds(5));
      assertThat(played).hasSize(10);
      assertThat(cancelled).hasSizeGreaterThan(35);
    }
  }

  private Match<Move> start() {
    Match<Move> match =
        Match.start(GameServer.builder(GAME).onJoin(player -> player.spawn(new Builder(0))), 1);
    match.join(
        GameClient.builder(GAME)
            .onEvent(Shot.class, shot -> played.add(shot.event().life()))
            .onCancel(Shot.class, shot -> cancelled.add(shot.event().life())),
        lag(200));
    return match;
  }

  private static Builder build(Builder builder, Move move, Step step) {
    if (builder.turrets() == 0) {
      step.spawn(new Turret(0));
    }
    return new Builder(1);
  }

  private static Turret fire(Turret turret, Step step) {
    if (turret.age() % 30 == 29) {
      step.emit(new Shot(turret.age()));
    }
    return new Turret(turret.age() + 1);
  }
}
