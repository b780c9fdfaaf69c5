package dev.netcode.testkit.drawn;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.Press;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** However late the server takes a press, what its client foresaw of it is shown once. */
class LatePressesTest {
  record Trigger(@Press boolean fire, int number) {}

  record Gun(int shots) {}

  record Bang(int number) {}

  record Shell(int number) {}

  private static final Game<Trigger> GAME =
      Game.builder("late", Trigger.class)
          .entity(Gun.class, () -> LatePressesTest::fire)
          .entity(Shell.class)
          .build();

  @Test
  void aShellFiredWithTheFirstInputsKeepsItsViewWhenThoseAreLost() {
    List<EntityView<Shell>> views = new ArrayList<>();
    var server = GameServer.builder(GAME).onJoin(player -> player.spawn(new Gun(0)));
    try (Match<Trigger> match = Match.start(server, 1)) {
      MatchClient<Trigger> client =
          match.join(
              GameClient.builder(GAME).onAppear(Shell.class, views::add),
              Route.roundTrip(ofMillis(40)));
      // Its hellos have got through by the time that it is given its id.
      match.runUntil(() -> client.game().playerId() >= 0, ofSeconds(1));
      client.cut(Direction.UP, ofMillis(250));
      match.runUntil(() -> client.game().controlled(Gun.class) != null, ofSeconds(1));
      int[] frames = {0};
      client.play((view, seconds) -> new Trigger(++frames[0] == 2, 1));
      match.run(ofSeconds(2));
    }
    assertThat(views).hasSize(1);
  }

  @Test
  void aPressThatWaitsBehindThoseOfAStallIsHeardOnce() {
    Game<Trigger> game =
        Game.builder("stall", Trigger.class)
            .tickRate(20)
            .entity(Gun.class, () -> LatePressesTest::bang)
            .event(Bang.class)
            .build();
    List<Integer> heard = new ArrayList<>();
    var server = GameServer.builder(game).onJoin(player -> player.spawn(new Gun(0)));
    try (Match<Trigger> match = Match.start(server, 1)) {
      MatchClient<Trigger> client =
          match.join(
              GameClient.builder(game)
                  .onEvent(Bang.class, bang -> heard.add(bang.event().number())),
              Route.roundTrip(ofMillis(40)));
      match.run(ofSeconds(2));
      int[] frames = {0};
      client.play((view, seconds) -> new Trigger(++frames[0] % 9 == 0, frames[0]));
      match.stallServer(ofSeconds(3));
      match.run(ofMillis(3_100));
      int firstAfterStall = frames[0];
      match.run(ofSeconds(3));
      heard.removeIf(number -> number < firstAfterStall);
    }
    assertThat(heard).hasSizeGreaterThan(15).doesNotHaveDuplicates();
  }

  private static Gun bang(Gun gun, Trigger trigger, Step step) {
    if (trigger.fire()) {
      step.emit(new Bang(trigger.number()));
    }
    return gun;
  }

  private static Gun fire(Gun gun, Trigger trigger, Step step) {
    if (trigger.fire()) {
      step.spawn(new Shell(trigger.number()));
    }
    return gun;
  }
}
