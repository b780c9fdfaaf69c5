package dev.netcode.carball;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.carball.rules.Ball;
import dev.netcode.carball.rules.Car;
import dev.netcode.carball.rules.Crate;
import dev.netcode.carball.rules.Drive;
import dev.netcode.carball.rules.Motion;
import dev.netcode.carball.rules.Physics;
import dev.netcode.carball.rules.Pitch;
import dev.netcode.carball.rules.Rules;
import dev.netcode.carball.rules.Solid;
import dev.netcode.game.Game;
import dev.netcode.game.WorldMotor;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** One player drives the ball into a block of crates, and the server changes a crate midway. */
class ExactPhysicsTest {
  @Test
  void aRebuiltEngineAgreesInEveryBitAndNeedsNoCorrection() {
    try (Match<Drive> match = start(ExactPhysics::new)) {
      assertThat(statesThatDifferAfterAReplay(match)).isZero();
      assertThat(match).hasNoCorrections().converges();
    }
  }

  @Test
  void aKeptEngineDoesNot() {
    try (Match<Drive> match =
        start(() -> new Physics<>(Pitch.STANDARD.newEngine(), Rules.SOLIDS))) {
      assertThat(statesThatDifferAfterAReplay(match)).isPositive();
    }
  }

  private static Match<Drive> start(Supplier<WorldMotor<Drive>> physics) {
    Game<Drive> game = Rules.entities().predictEverywhere(Crate.class).world(physics).build();
    return Match.start(
        GameServer.builder(game)
            .onStart(
                world -> {
                  world.spawn(new Ball(Motion.at(new Vec2(-6, 0.2f), 0)));
                  for (int index = 0; index < 16; index++) {
                    int column = index / 4;
                    world.spawn(
                        new Crate(
                            Motion.at(new Vec2(1.1f * column, 1.1f * (index % 4) - 1.5f), 0)));
                  }
                })
            .onJoin(player -> player.spawn(new Car(Motion.at(new Vec2(-10, 0), 0), true))),
        1);
  }

  /** The game's tolerances would hide a small error, so this compares the stored states itself. */
  private static int statesThatDifferAfterAReplay(Match<Drive> match) {
    MatchClient<Drive> client = match.join(Route.roundTrip(ofMillis(120)));
    match.run(ofSeconds(2));
    client.hold(new Drive(1, 0));
    match.run(ofMillis(1400));
    assertThat(match.world().entities(Crate.class))
        .filteredOn(crate -> crate.state().motion().velocity().length() > 1)
        .hasSizeGreaterThan(3);
    long correctionsBefore = client.game().stats().corrections();
    match.world().entities(Crate.class).get(0).teleport(new Crate(Motion.at(new Vec2(0, 20), 0)));
    match.run(ofMillis(300));
    assertThat(client.game().stats().corrections()).isGreaterThan(correctionsBefore);
    client.forgetOutcomes();

    int different = 0;
    for (int sample = 0; sample < 30; sample++) {
      match.run(ofMillis(100));
      long tick = match.world().tick();
      for (Class<? extends Solid> kind : Rules.SOLIDS) {
        for (ServerEntity<? extends Solid> entity : match.world().entities(kind)) {
          different += entity.state().equals(client.stateAt(tick, entity.id(), kind)) ? 0 : 1;
        }
      }
    }
    return different;
  }
}
