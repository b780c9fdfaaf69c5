package dev.netcode.carball;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.carball.rules.Drive;
import dev.netcode.carball.rules.Motion;
import dev.netcode.carball.rules.Physics;
import dev.netcode.carball.rules.Pitch;
import dev.netcode.carball.rules.Solid;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.game.WorldMotor;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.util.List;
import java.util.function.Supplier;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Geometry;
import org.junit.jupiter.api.Test;

/**
 * One player pushes a block into sixteen others on a clean link. Midway, server code forces one
 * replay, which is what brings out an engine's memory.
 */
class ExactPhysicsTest {
  /** It has no tolerances, so a difference in any bit is a correction. */
  record Block(@Position Vec2 position, float angle, Vec2 velocity, float spin) implements Solid {
    static Block at(float x, float y) {
      return new Block(new Vec2(x, y), 0, Vec2.ZERO, 0);
    }

    Block push(Drive drive, Step step) {
      Vec2 push = new Vec2(30 * drive.throttle() * step.dt(), 0);
      return new Block(position, angle, velocity.plus(push), spin);
    }

    @Override
    public Motion motion() {
      return new Motion(position, angle, velocity, spin, false);
    }

    @Override
    public Block with(Motion motion) {
      return new Block(motion.position(), motion.angle(), motion.velocity(), motion.spin());
    }

    @Override
    public Body newBody() {
      return Solid.sliding(Geometry.createSquare(1), 1, 0.2, 2);
    }
  }

  @Test
  void aRebuiltEngineNeedsNoCorrectionOfItsOwn() {
    try (Match<Drive> match = start(ExactPhysics::new)) {
      assertThat(corrections(match)).isEqualTo(1);
      assertThat(match).converges();
    }
  }

  @Test
  void aKeptEngineDoes() {
    try (Match<Drive> match =
        start(() -> new Physics<>(Pitch.STANDARD.newEngine(), List.of(Block.class)))) {
      assertThat(corrections(match)).isGreaterThan(1);
    }
  }

  private static Match<Drive> start(Supplier<WorldMotor<Drive>> physics) {
    Game<Drive> game =
        Game.builder("blocks", Drive.class)
            .entity(Block.class, () -> Block::push)
            .predictEverywhere(Block.class)
            .world(physics)
            .build();
    return Match.start(
        GameServer.builder(game)
            .onStart(
                world -> {
                  for (int index = 0; index < 16; index++) {
                    int column = index / 4;
                    world.spawn(Block.at(1.1f * column, 1.1f * (index % 4) - 1.5f));
                  }
                })
            .onJoin(player -> player.spawn(Block.at(-5, 0))),
        1);
  }

  private static long corrections(Match<Drive> match) {
    MatchClient<Drive> client = match.join(Route.roundTrip(ofMillis(120)));
    match.run(ofSeconds(2));
    long before = client.game().stats().corrections();
    client.hold(new Drive(1, 0));
    match.run(ofMillis(1200));
    assertThat(match.world().entities(Block.class))
        .filteredOn(block -> block.state().velocity().length() > 1)
        .hasSizeGreaterThan(3);
    match.world().entities(Block.class).get(0).teleport(Block.at(0, 20));
    match.run(ofSeconds(3));
    return client.game().stats().corrections() - before;
  }
}
