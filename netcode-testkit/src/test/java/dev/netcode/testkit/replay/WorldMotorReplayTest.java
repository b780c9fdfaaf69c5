package dev.netcode.testkit.replay;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.Step;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.Recording;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.motor.Rink;
import dev.netcode.testkit.motor.Rink.Coin;
import dev.netcode.testkit.motor.Rink.Engine;
import dev.netcode.testkit.motor.Rink.Puck;
import dev.netcode.testkit.motor.Rink.Skate;
import dev.netcode.testkit.motor.Rink.Skater;
import dev.netcode.testkit.motor.Rink.Touched;
import dev.netcode.testkit.motor.Rink.Trait;
import dev.netcode.testkit.network.Route;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorldMotorReplayTest {
  @TempDir static Path folder;
  private static Path file;

  /** Two players and a bot play for long enough that the file has several keyframes. */
  @BeforeAll
  static void record() {
    file = folder.resolve("rink.rec");
    var server =
        GameServer.builder(game(0.02f, WorldMotorReplayTest::shoot))
            .onJoin(player -> player.spawn(Skater.at(0)));
    try (Match<Skate> match = Match.builder(server).seed(1).expectFaults().start()) {
      ServerEntity<Skater> bot = match.world().spawn(Skater.at(1));
      for (int count = 0; count < 9; count++) {
        match.world().spawn(Puck.at(count / 2f - 2));
      }
      for (int count = 1; count <= 2; count++) {
        double pace = count;
        match
            .join(Route.roundTrip(ofMillis(120)).withLoss(0.02))
            .play((view, seconds) -> weave(pace * seconds));
      }
      match.run(ofSeconds(1));
      Recording recording = match.world().record(file, Runnable::run);
      for (int step = 0; step < 220; step++) {
        bot.setInput(weave(step * 0.17));
        match.run(ofMillis(100));
      }
      recording.close();
    }
  }

  @Test
  void verifiesFromAnyTickWithAColdEngine() {
    try (Replay<Skate> replay = Replay.open(game(0.02f, WorldMotorReplayTest::shoot), file)) {
      for (long start : new long[] {0, 1250, 601, 333}) {
        replay.seek(replay.firstTick() + start);
        assertThat(replay.findDivergence()).isEmpty();
      }
      assertThat(replay.entities(Skater.class))
          .hasSize(3)
          .allMatch(each -> each.state().score() != 0);
    }
  }

  @Test
  void whatPlayersSawIsNotThePresent() {
    WorldMotor<Skate> unlagged = world -> shoot(world, false);
    try (Replay<Skate> replay = Replay.open(game(0.02f, unlagged), file)) {
      assertThat(replay.findDivergence().orElseThrow().field()).isEqualTo("score");
    }
  }

  @Test
  void namesAChangeInAnExactMotorThoughItIsWithinTolerance() {
    WorldMotor<Skate> changed =
        world -> {
          shoot(world);
          if (world.tick() == 500) {
            Member<Puck> puck = world.entities(Puck.class).get(0);
            puck.set(
                new Puck(
                    puck.state().position().plus(new Vec2(0.001f, 0)), puck.state().velocity(), 0));
          }
        };
    try (Replay<Skate> replay = Replay.open(game(0.02f, changed), file)) {
      assertThat(replay.findDivergence().orElseThrow().toString())
          .contains("Puck 2", "tick 500, in position");
      assertThat(replay.findDivergence()).isEmpty();
    }
  }

  @Test
  void namesAChangeInAnInexactMotorThatIsBeyondTolerance() {
    try (Replay<Skate> replay = Replay.open(game(0.9f, WorldMotorReplayTest::shoot), file)) {
      assertThat(replay.findDivergence().orElseThrow().toString()).contains("Puck", "in velocity");
    }
  }

  private static Game<Skate> game(float warmStart, WorldMotor<Skate> rules) {
    return Rink.game(WorldMotorReplayTest::watch)
        .world(() -> new Engine(Trait.SOUND, warmStart, false))
        .world(() -> rules)
        .build();
  }

  private static Skater watch(Skater skater, Skate skate, Step step) {
    int seen = step.seen(Skater.class).stream().mapToInt(each -> each.state().hashCode()).sum();
    return Rink.glide(skater, skate, step).scoring(seen);
  }

  private static Skate weave(double phase) {
    return new Skate(new Vec2((float) StrictMath.sin(phase), 0.2f), (int) (phase * 5) % 2 == 0);
  }

  private static void shoot(WorldStep<Skate> world) {
    shoot(world, true);
  }

  /**
   * Depends on every bit that a player saw, and spawns a coin that may be gone in the same tick.
   */
  private static void shoot(WorldStep<Skate> world, boolean asSeen) {
    for (Member<Skater> skater : world.entities(Skater.class)) {
      if (world.input(skater).act()) {
        for (Entity<Puck> puck :
            asSeen ? world.seenBy(skater, Puck.class) : world.entities(Puck.class)) {
          skater.set(skater.state().scoring(puck.state().hashCode() + (int) puck.id().value()));
        }
        skater.spawn(new Coin(skater.state().position()));
      }
      for (Member<Coin> coin :
          world.near(Coin.class, new Vec2(skater.state().position().y(), 0), 2)) {
        coin.emit(new Touched(coin.id()));
        coin.remove();
      }
    }
    if (world.tick() % 97 == 0) {
      world.entities(Skater.class).forEach(skater -> skater.spawn(Puck.at(0)));
      throw new IllegalStateException("This tick's work is undone.");
    }
  }
}
