package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.report.Correction;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.whole.Range.Bullet;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Shot;
import dev.netcode.transport.Admission;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeveralControlledTest {
  private static GameServerBuilder<Move> server(int additional, float spacing) {
    return Range.server()
        .onJoin(
            player -> {
              for (int count = 1; count <= additional; count++) {
                player.spawnAdditional(Hero.at(count * spacing));
              }
            });
  }

  @Test
  void allMoveAtOnceAndAreNeverCorrected() {
    try (Match<Move> match = Match.start(server(Player.MAX_CONTROLLED - 1, 1), 1)) {
      MatchClient<Move> client = match.join(lag(200));
      match.run(ofSeconds(3));
      long corrections = client.game().stats().corrections();
      client.hold(Move.RUN);
      match.run(ofMillis(60));
      assertThat(client.game().allControlled(Hero.class))
          .hasSize(Player.MAX_CONTROLLED)
          .allSatisfy(
              view ->
                  assertThat(view.simulated().position().x())
                      .isGreaterThan(view.authoritative().position().x()));
      client.play((view, seconds) -> new Move((float) Math.sin(5 * seconds), false, 0));
      match.run(ofSeconds(3));
      assertThat(client.game().stats().corrections()).isEqualTo(corrections);
      assertThatThrownBy(() -> Range.player(match, 0).spawnAdditional(Hero.at(0)))
          .hasMessageContaining("limit of 16");
      assertThatThrownBy(() -> Range.player(match, 0).spawnAdditional(Crate.at(0, 0)))
          .hasMessageContaining("takes no input");
      assertThat(match.world().nextId()).as("nothing was spawned").isEqualTo(17);
      match.drain();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 120})
  void onePressGivesEachItsOwnSpawnAndEventEvenIfItIsLate(int cutMillis) {
    List<EntityId> played = new ArrayList<>();
    List<EntityId> confirmed = new ArrayList<>();
    try (Match<Move> match = Match.start(server(2, 10), 2)) {
      MatchClient<Move> client =
          match.join(
              GameClient.builder(Range.GAME)
                  .onEvent(Shot.class, shot -> played.add(shot.entity()))
                  .onConfirm(Shot.class, shot -> confirmed.add(shot.entity())),
              lag(150));
      match.run(ofSeconds(2));
      if (cutMillis > 0) {
        client.cut(Direction.UP, ofMillis(cutMillis));
      }
      client.play(Range.fireOnce(200));
      match.run(ofMillis(50));
      List<EntityView<Bullet>> predicted = client.game().entities(Bullet.class);
      assertThat(predicted).hasSize(3);
      match.run(ofSeconds(1));
      assertThat(client.game().entities(Bullet.class))
          .isEqualTo(predicted)
          .extracting(view -> view.authoritative().position().x())
          .containsExactly(0f, 10f, 20f);
      assertThat(played).extracting(EntityId::value).containsExactly(1L, 2L, 3L);
      assertThat(confirmed).containsExactlyInAnyOrderElementsOf(played);
    }
  }

  @Test
  void thePlayerSeesAndHearsAroundEach() {
    List<Shot> heard = new ArrayList<>();
    try (Match<Move> match = Match.start(server(1, 500).interestRadius(20), 3)) {
      ServerEntity<Crate> near = match.world().spawn(Crate.at(5, 0));
      match.world().spawn(Crate.at(250, 0));
      ServerEntity<Crate> far = match.world().spawn(Crate.at(505, 0));
      GameClient<Move> client =
          match
              .join(
                  GameClient.builder(Range.GAME)
                      .onEvent(Shot.class, shot -> heard.add(shot.event())),
                  lag(50))
              .game();
      match.run(ofSeconds(1));
      match
          .world()
          .entities(Crate.class)
          .forEach(crate -> crate.emit(new Shot((int) crate.state().position().x())));
      match.run(ofSeconds(1));
      assertThat(client.entities(Crate.class))
          .extracting(EntityView::id)
          .containsExactly(near.id(), far.id());
      assertThat(heard).containsExactlyInAnyOrder(new Shot(5), new Shot(505));

      Player player = Range.player(match, 0);
      player.release(player.allControlled(Hero.class).get(1));
      match.run(ofSeconds(1));
      assertThat(client.entities(Crate.class))
          .extracting(EntityView::id)
          .containsExactly(near.id());
    }
  }

  @Test
  void controlOfEachEndsOnItsOwnAndAnotherSucceedsTheMainOne() {
    try (Match<Move> match = Match.start(server(3, 1), 4)) {
      GameClient<Move> client = match.join(lag(100)).hold(Move.RUN).game();
      match.run(ofSeconds(1));
      GameClient<Move> other = match.join(lag(100)).game();
      match.run(ofSeconds(1));
      Player player = Range.player(match, 0);
      List<ServerEntity<Hero>> squad = player.allControlled(Hero.class);
      List<EntityView<Hero>> views = client.allControlled(Hero.class);

      squad.get(0).remove();
      player.release(squad.get(2));
      Range.player(match, 1).controlAdditional(squad.get(3));
      Hero parked = squad.get(2).state();
      match.run(ofSeconds(1));
      assertThat(player.allControlled(Hero.class)).containsExactly(squad.get(1));
      assertThat(client.allControlled(Hero.class)).containsExactly(views.get(1));
      assertThat(views.get(2).simulated()).isEqualTo(parked);
      assertThat(other.allControlled(Hero.class))
          .extracting(view -> view.id().value())
          .containsExactly(4L, 5L, 6L, 7L, 8L);
      assertThat(other.controlled(Hero.class).id().value()).as("the main one").isEqualTo(5);

      Range.player(match, 1).control(squad.get(3));
      match.run(ofSeconds(1));
      assertThat(other.allControlled(Hero.class))
          .extracting(EntityView::id)
          .containsExactly(squad.get(3).id());
      match.drain();
    }
  }

  @Test
  void aRewindGivesEachAsItIsNow() {
    try (Match<Move> match = Match.start(server(2, 1), 5)) {
      match.join(lag(100)).hold(Move.RUN);
      match.run(ofSeconds(2));
      assertThat(Range.player(match, 0).rewind(Hero.class))
          .extracting(Entity::state)
          .isEqualTo(match.world().entities(Hero.class).stream().map(Entity::state).toList());
    }
  }

  @Test
  void aClientThatRejoinsControlsThemAllAgain() {
    var server =
        server(2, 1)
            .admission(credential -> CompletableFuture.completedFuture(new Admission.Accept("ann")))
            .onRejoin(ofSeconds(5), player -> {});
    try (Match<Move> match = Match.start(server, 6)) {
      MatchClient<Move> crashed = match.join(lag(50)).hold(Move.RUN);
      match.run(ofSeconds(1));
      crashed.link().vanish();
      GameClient<Move> client = match.join(lag(50)).game();
      match.run(ofSeconds(2));
      assertThat(client.allControlled(Hero.class))
          .extracting(view -> view.id().value())
          .containsExactly(1L, 2L, 3L);
    }
  }

  @Test
  void onAShortBudgetAnAdditionalEntityAtRestIsStillCorrected() {
    Game<Move> game =
        Range.game(
            builder ->
                builder
                    .entity(Anchor.class, () -> (anchor, move, step) -> anchor)
                    .predictEverywhere(Crate.class));
    var server =
        GameServer.builder(game)
            .bytesPerSecond(8_000)
            .onJoin(SeveralControlledTest::spawnAnchorAndHero)
            .onTick(
                world ->
                    world
                        .entities(Crate.class)
                        .forEach(
                            crate ->
                                crate.set(
                                    Crate.at(
                                        (float) (world.tick() * crate.id().value() * 31 % 97),
                                        0))));
    try (Match<Move> match = Match.start(server, 7)) {
      // These keep every snapshot from being complete, so an entity that is left out proves
      // nothing.
      for (int count = 0; count < 200; count++) {
        match.world().spawn(Crate.at(0, 0));
      }
      MatchClient<Move> client = match.join(lag(50));
      match.run(ofSeconds(3));

      client.cut(Direction.UP, ofMillis(900)).hold(Move.RUN);
      match.run(ofMillis(100));
      client.hold(Move.IDLE);
      match.run(ofSeconds(2));
      assertThat(client.game().controlled(Hero.class).simulated()).isEqualTo(Hero.at(0));
    }
  }

  @Test
  void aLateInputThatMatteredOnlyToAnAdditionalEntityIsNamedAsTheCause() {
    List<Correction> corrections = new ArrayList<>();
    Game<Move> game =
        Range.game(builder -> builder.entity(Anchor.class, () -> (anchor, move, step) -> anchor));
    var server = GameServer.builder(game).onJoin(SeveralControlledTest::spawnAnchorAndHero);
    try (Match<Move> match = Match.start(server, 8)) {
      MatchClient<Move> client =
          match.join(
              GameClient.builder(game).onTick(report -> corrections.addAll(report.corrections())),
              lag(50));
      client.play((view, seconds) -> new Move((float) Math.sin(9 * seconds), false, 0));
      match.run(ofSeconds(2));
      corrections.clear();
      for (int cut = 0; cut < 20; cut++) {
        client.cut(Direction.UP, ofMillis(20 + 3 * cut));
        match.run(ofMillis(1_013));
      }
      assertThat(corrections)
          .extracting(Correction::cause)
          .containsOnly(Correction.Cause.LATE_INPUT);
    }
  }

  private static void spawnAnchorAndHero(Player player) {
    player.spawn(new Anchor(0));
    player.spawnAdditional(Hero.at(0));
  }

  record Anchor(int unused) {}
}
