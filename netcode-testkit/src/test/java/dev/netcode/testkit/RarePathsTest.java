package dev.netcode.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Small forms of the failures that sweeps have found. */
final class RarePathsTest {
  private static final Trigger IDLE = new Trigger(false);
  private static final Game<Trigger> GAME =
      Game.builder("guns", Trigger.class)
          .entity(Gun.class, () -> Gun::simulate)
          .autonomous(Shell.class, () -> (shell, step) -> shell)
          .event(Bang.class)
          .build();

  record Trigger(@Press boolean fire) {}

  record Bang() {}

  record Shell(@Position Vec3 position) {}

  record Gun(int ticks) {
    Gun simulate(Trigger trigger, Step step) {
      if (trigger.fire()) {
        step.emit(new Bang());
        step.spawn(new Shell(Vec3.ZERO));
      }
      return new Gun(ticks + 1);
    }
  }

  @Test
  void aPressThatMovesBackWithTheClockIsPlayedOnceAndSpawnsOneCopy() {
    List<String> fates = new ArrayList<>();
    try (Match<Trigger> match = Match.start(server(), 1)) {
      MatchClient<Trigger> client =
          match.join(
              GameClient.builder(GAME)
                  .onEvent(Bang.class, bang -> fates.add("played"))
                  .onConfirm(Bang.class, bang -> fates.add("confirmed"))
                  .onCancel(Bang.class, bang -> fates.add("cancelled")),
              Route.roundTrip(ofMillis(40)));
      match.run(ofSeconds(2));

      // The server gives up the stall's time, which leaves the client's clock far ahead.
      match.stallServer(ofMillis(700));
      match.run(ofMillis(600));
      client.play((view, seconds) -> new Trigger(fates.isEmpty()));
      match.runUntil(() -> !fates.isEmpty(), ofSeconds(1));
      client.play(
          (view, seconds) -> {
            assertThat(view.entities(Shell.class)).hasSizeLessThan(2);
            return IDLE;
          });
      match.run(ofSeconds(2));

      assertThat(fates).containsExactly("played", "confirmed");
      assertThat(client.game().entities(Shell.class)).hasSize(1);
    }
  }

  @Test
  void aSnapshotWithoutTheFormerBodyStillTakesItsInputAway() {
    try (Match<Trigger> match = Match.start(server(), 1)) {
      match.world().spawn(new Gun(0));
      MatchClient<Trigger> client = match.join(Route.roundTrip(ofMillis(200)));
      match.run(ofSeconds(3));
      client.play(
          (view, seconds) -> {
            assertThat(view.entities(Gun.class)).filteredOn(EntityView::isControlled).hasSize(1);
            return IDLE;
          });

      // The entities of the next snapshots build on the lost one, and cannot be read.
      client.link().dropNext(Direction.DOWN, 1);
      match.run(ofMillis(50));
      EntityId second = match.world().players().get(0).spawn(new Gun(0)).id();
      match.run(ofSeconds(1));

      assertThat(client.game().controlled(Gun.class)).extracting(EntityView::id).isEqualTo(second);
    }
  }

  @Test
  void aSpawnKeepsItsViewWhenThePlayersNextEntityCarriesOutItsPress() {
    try (Match<Trigger> match = Match.start(server(), 1)) {
      match.world().spawn(new Gun(0));
      MatchClient<Trigger> client = match.join(Route.roundTrip(ofMillis(200)));
      match.run(ofSeconds(3));

      // Parts of the snapshots that follow are missing, so they cannot refuse the spawn.
      client.hold(new Trigger(true));
      match.runUntil(() -> !client.game().entities(Shell.class).isEmpty(), ofSeconds(1));
      client.hold(IDLE);
      match.run(ofMillis(30));
      client.link().dropNext(Direction.DOWN, 3);
      match.world().players().get(0).spawn(new Gun(0));
      EntityView<Shell> predicted = client.game().entities(Shell.class).get(0);
      EntityView<Gun> former = client.game().controlled(Gun.class);
      match.runUntil(() -> client.game().controlled(Gun.class) != former, ofSeconds(1));

      match.run(ofMillis(300));

      assertThat(client.game().entities(Shell.class)).containsExactly(predicted);
      assertThat(match.world().entities(Shell.class))
          .extracting(ServerEntity::id)
          .containsExactly(predicted.id());
    }
  }

  @Test
  void anOvertakenSnapshotWhoseBaselineIsForgottenIsNotMisread() {
    Game<Trigger> game =
        Game.builder("guns", Trigger.class)
            .snapshotRate(60)
            .entity(Gun.class, () -> Gun::simulate)
            .build();
    try (Match<Trigger> match =
        Match.start(GameServer.builder(game).acknowledgedBaselinesOnly(), 1)) {
      match.world().spawn(new Gun(0));
      // Baselines are then nearly as old as they can be.
      Route route =
          Route.roundTrip(ofMillis(900)).withDown(link -> link.withReordering(0.2, ofMillis(200)));
      MatchClient<Trigger> client = match.join(route);
      for (int second = 0; second < 15; second++) {
        match.world().spawn(new Gun(1_000 * second));
        match.run(ofSeconds(1));
      }
      match.drain();

      assertThat(client.game().entities(Gun.class)).hasSize(16);
      assertThat(client.game().stats().malformedDatagrams()).isZero();
    }
  }

  @Test
  void moreFarewellsThanFitASnapshotAreNotRepeatedForever() {
    try (Match<Trigger> match = Match.start(GameServer.builder(GAME).bytesPerSecond(8_000), 1)) {
      MatchClient<Trigger> client = match.join(Route.roundTrip(ofMillis(100)));
      for (int count = 0; count < 600; count++) {
        match.world().spawn(new Shell(Vec3.ZERO));
      }
      match.runUntil(() -> client.game().entities(Shell.class).size() == 600, ofSeconds(20));
      match.world().entities(Shell.class).forEach(shell -> shell.remove());
      match.run(ofSeconds(5));
      long bytes = client.game().stats().bytesReceived();
      match.run(ofSeconds(1));

      assertThat(client.game().entities(Shell.class)).isEmpty();
      assertThat(client.game().stats().bytesReceived() - bytes).isLessThan(1_000);
    }
  }

  private static GameServerBuilder<Trigger> server() {
    return GameServer.builder(GAME).onJoin(player -> player.spawn(new Gun(0)));
  }
}
