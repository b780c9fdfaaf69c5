package dev.netcode.testkit.whole;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.sweep.Sweep;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Lift;
import dev.netcode.testkit.whole.Range.Move;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ObservingTest {
  @Test
  void aReproductionWithItsReportShowsBotsWhatTheSweepDid() {
    List<Hero> swept = new ArrayList<>();
    List<Hero> reproduced = new ArrayList<>();

    assertThat(ride(swept).seeds(1).run().failures()).isEmpty();
    assertThat(ride(reproduced).only("0").run().failures()).isEmpty();
    assertThat(swept).hasSizeGreaterThan(50).isEqualTo(reproduced);
  }

  /** Each hero rides a lift that zigzags, and its bot looks only now and then. */
  private static Sweep ride(List<Hero> seen) {
    var server =
        GameServer.builder(Range.game(builder -> builder))
            .onJoin(
                player ->
                    player.spawn(
                        new Hero(Vec3.ZERO, player.world().spawn(new Lift(Vec3.ZERO)).id(), 0)))
            .onTick(
                world -> {
                  for (ServerEntity<Lift> lift : world.entities(Lift.class)) {
                    lift.set(new Lift(lift.state().position().withZ(world.tick() % 7 / 10f)));
                  }
                });
    Bot<Move> glancing =
        (view, seconds) -> {
          EntityView<Hero> hero = view.controlled(Hero.class);
          if (hero != null && view.tick() % 13 == 0) {
            seen.add(hero.rendered());
          }
          return Move.IDLE;
        };
    return Sweep.of(trial -> trial.play(server, glancing)).length(ofSeconds(10));
  }
}
