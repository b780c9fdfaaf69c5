package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.MaxLength;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.report.Emitted;
import dev.netcode.report.Outcome;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Shot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventsTest {
  record Cue(Tune name, long tick) {}

  enum Tune {
    STEADY,
    ADDED,
    REMOVED,
    MOVED
  }

  /** Emits each cue at its tick. The server rewrites the cues to change what a replay emits. */
  record Jukebox(@MaxLength(4) List<Cue> cues, int edits) {}

  record Sound(Tune name) {}

  private final List<String> heard = new ArrayList<>();

  @Test
  void aReplayThatAddsRemovesAndMovesEventsPlaysEachOnce() {
    Game<Move> game =
        Game.builder("sounds", Move.class)
            .entity(Jukebox.class, () -> EventsTest::play)
            .event(Sound.class)
            .build();
    List<Tune> onServer = new ArrayList<>();
    var server =
        GameServer.builder(game)
            .onJoin(player -> player.spawn(new Jukebox(List.of(), 0)))
            .onEvent(Sound.class, (source, sound) -> onServer.add(sound.name()));
    long cue = 200;
    int[] replaysOfCue = {0};
    var client =
        listening(GameClient.builder(game), Sound.class)
            .onTick(
                report ->
                    replaysOfCue[0] +=
                        report.outcome() == Outcome.REPLAY
                                && report.serverTick() < cue
                                && report.inputTick() >= cue
                            ? 1
                            : 0);
    try (Match<Move> match = Match.start(server, 1)) {
      match.join(client, lag(300));
      match.runUntil(() -> match.world().tick() == 120, ofSeconds(5));
      ServerEntity<Jukebox> box = match.world().entities(Jukebox.class).get(0);
      List<Cue> cues =
          List.of(new Cue(Tune.STEADY, cue), new Cue(Tune.REMOVED, cue), new Cue(Tune.MOVED, cue));
      while (match.world().tick() < cue - 2) {
        // This change is still on its way when the client predicts the cues.
        if (match.world().tick() == cue - 6) {
          cues =
              List.of(
                  new Cue(Tune.STEADY, cue),
                  new Cue(Tune.ADDED, cue),
                  new Cue(Tune.MOVED, cue + 1));
        }
        box.set(new Jukebox(cues, box.state().edits() + 1));
        long next = match.world().tick() + 1;
        match.runUntil(() -> match.world().tick() == next, ofSeconds(1));
      }
      match.run(ofSeconds(2));
    }
    assertThat(replaysOfCue[0]).isGreaterThanOrEqualTo(5);
    assertThat(onServer).containsExactly(Tune.STEADY, Tune.ADDED, Tune.MOVED);
    assertThat(heard)
        .containsExactlyInAnyOrder(
            "played Sound[name=STEADY]",
            "played Sound[name=REMOVED]",
            "played Sound[name=MOVED]",
            "played Sound[name=ADDED]",
            "confirmed Sound[name=STEADY]",
            "confirmed Sound[name=MOVED]",
            "confirmed Sound[name=ADDED]",
            "cancelled Sound[name=REMOVED]");
  }

  @Test
  void theShooterHearsAtOnceAndOnlookersWhenTheirViewReachesIt() {
    List<Double> lateness = new ArrayList<>();
    List<Emitted<Shot>> seen = new ArrayList<>();
    try (Match<Move> match = Match.start(Range.server(), 2)) {
      MatchClient<Move> shooter =
          match.join(listening(GameClient.builder(Range.GAME), Shot.class), lag(150));
      match
          .join(
              GameClient.builder(Range.GAME)
                  .onEvent(
                      Shot.class,
                      shot -> {
                        seen.add(shot);
                        lateness.add(
                            match.clients().get(1).game().viewTick() - (double) shot.tick());
                      }),
              lag(150).withDuplication(0.5))
          .frameRate(240);
      match.run(ofSeconds(2));

      shooter.play(Range.fireOnce(0));
      match.run(ofMillis(40));
      assertThat(heard).containsExactly("played Shot[life=0]");
      match.run(ofSeconds(1));
    }
    assertThat(heard).containsExactly("played Shot[life=0]", "confirmed Shot[life=0]");
    assertThat(seen).singleElement().matches(shot -> !shot.predicted());
    assertThat(lateness.get(0)).isBetween(0.0, 0.3);
  }

  @Test
  void aPressThatArrivesLateConfirmsTheEventThatWasPredictedEarlier() {
    List<Long> ticks = new ArrayList<>();
    var server =
        Range.server().onEvent(Shot.class, (hero, shot) -> ticks.add(hero.player().world().tick()));
    var client =
        listening(GameClient.builder(Range.GAME), Shot.class)
            .onEvent(Shot.class, shot -> ticks.add(shot.tick()));
    try (Match<Move> match = Match.start(server, 3)) {
      MatchClient<Move> shooter = match.join(client, lag(100));
      match.run(ofSeconds(2));
      shooter.link().cut(Direction.UP, ofMillis(180));
      shooter.play(Range.fireOnce(0));
      match.run(ofSeconds(2));
    }
    assertThat(ticks).hasSize(2);
    assertThat(ticks.get(1) - ticks.get(0)).isGreaterThan(6);
    assertThat(heard).containsExactly("played Shot[life=0]", "confirmed Shot[life=0]");
  }

  @Test
  void everyEventOfServerCodeArrivesOnceThroughHeavyLoss() {
    List<Integer> numbers = new ArrayList<>();
    try (Match<Move> match = Match.start(Range.server(), 4)) {
      match.join(
          GameClient.builder(Range.GAME)
              .onEvent(Shot.class, shot -> numbers.add(shot.event().life())),
          lag(100).withLoss(0.3).withReordering(0.1));
      match.run(ofSeconds(4));
      for (int number = 0; number < 1000; number++) {
        Range.hero(match, 0).emit(new Shot(number));
        match.run(ofMillis(4));
      }
      match.run(ofSeconds(3));
    }
    assertThat(numbers).hasSize(1000).doesNotHaveDuplicates();
  }

  private <E> GameClientBuilder<Move> listening(GameClientBuilder<Move> client, Class<E> type) {
    return client
        .onEvent(type, emitted -> heard.add("played " + emitted.event()))
        .onConfirm(type, emitted -> heard.add("confirmed " + emitted.event()))
        .onCancel(type, emitted -> heard.add("cancelled " + emitted.event()));
  }

  private static Jukebox play(Jukebox box, Move move, Step step) {
    box.cues().stream()
        .filter(cue -> cue.tick() == step.tick())
        .forEach(cue -> step.emit(new Sound(cue.name())));
    return box;
  }
}
