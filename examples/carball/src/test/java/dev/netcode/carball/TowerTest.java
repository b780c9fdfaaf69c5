package dev.netcode.carball;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.carball.rules.Motion;
import dev.netcode.carball.rules.Physics;
import dev.netcode.carball.rules.Solid;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.util.List;
import java.util.function.Supplier;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.world.World;
import org.junit.jupiter.api.Test;

/** A tower of ten boxes, which one player nudges every 5 s while another watches. */
class TowerTest {
  private static final int BOXES = 10;
  private static final int NUDGES = 4;

  record Poke(@Press boolean nudge) {}

  record Hand(@Position Vec2 position) {}

  record Box(Motion motion) implements Solid {
    @Override
    public Box with(Motion newMotion) {
      return new Box(newMotion);
    }

    @Override
    public Body newBody() {
      Body body = new Body();
      body.addFixture(Geometry.createSquare(1), 1, 0.6, 0);
      body.setMass(MassType.NORMAL);
      return body;
    }
  }

  @Test
  void standsOnDyn4j() {
    play(
        () -> {
          World<Body> engine = new World<>();
          Body floor = new Body();
          floor.addFixture(Geometry.createRectangle(20, 1), 1, 0.6, 0);
          floor.translate(0, -0.5);
          engine.addBody(floor);
          return new Physics<>(engine, List.of(Box.class));
        });
  }

  @Test
  void standsOnBox2d() {
    play(Box2dPhysics::new);
  }

  private static void play(Supplier<WorldMotor<Poke>> physics) {
    // The hands are within range of the lowest three boxes only.
    Game<Poke> game =
        Game.builder("tower", Poke.class)
            .entity(Hand.class, () -> (hand, poke, step) -> hand)
            .entity(Box.class)
            .predictWithin(Box.class, 3, 1.45f)
            .world(() -> TowerTest::nudge)
            .world(physics)
            .build();
    GameServerBuilder<Poke> server =
        GameServer.builder(game)
            .onStart(TowerTest::stack)
            .onJoin(player -> player.spawn(new Hand(new Vec2(2, 0.5f))));
    try (Match<Poke> match = Match.start(server, 1)) {
      List<Screen> screens = List.of(new Screen(match), new Screen(match));
      match.run(ofSeconds(3));
      for (Screen screen : screens) {
        screen.client.play((client, seconds) -> screen.look());
      }
      for (int nudge = 0; nudge < NUDGES; nudge++) {
        screens.get(0).nudging = true;
        match.run(ofSeconds(5));
      }

      for (Screen screen : screens) {
        assertThat(screen.sway).as("the farthest that a box leaned").isBetween(0.03f, 0.4f);
        assertThat(screen.sag).as("the most that a box rose or sank").isLessThan(0.2f);
        assertThat(screen.snapshots).isGreaterThan(NUDGES * 100);
        assertThat(screen.replays).isLessThan(screen.snapshots / 20);
      }
      assertThat(match).hasNoResets().converges();
    }
  }

  private static void stack(ServerWorld world) {
    for (int level = 0; level < BOXES; level++) {
      world.spawn(new Box(Motion.at(new Vec2(0, level + 0.5f), 0)));
    }
  }

  /** Pushes the top box towards the middle. */
  private static void nudge(WorldStep<Poke> world) {
    for (Member<Hand> hand : world.entities(Hand.class)) {
      if (world.input(hand).nudge()) {
        Member<Box> top = world.entities(Box.class).get(BOXES - 1);
        Motion motion = top.state().motion();
        Vec2 push = new Vec2(motion.position().x() > 0 ? -0.5f : 0.5f, 0);
        top.set(new Box(motion.moving(motion.velocity().plus(push), motion.spin())));
      }
    }
  }

  /** One client, and what it has drawn and replayed since it first looked at the tower. */
  private static final class Screen {
    final MatchClient<Poke> client;
    boolean nudging;
    boolean looking;
    float sway;
    float sag;
    int snapshots;
    int replays;

    Screen(Match<Poke> match) {
      client =
          match.join(
              GameClient.builder(match.game()).onTick(this::count),
              Route.roundTrip(ofMillis(120)).withLoss(0.01));
    }

    Poke look() {
      looking = true;
      List<EntityView<Box>> boxes = client.game().entities(Box.class);
      assertThat(boxes).hasSize(BOXES).allMatch(EntityView::isPredicted);
      for (int level = 0; level < BOXES; level++) {
        Vec2 drawn = boxes.get(level).rendered().motion().position();
        sway = Math.max(sway, Math.abs(drawn.x()));
        sag = Math.max(sag, Math.abs(drawn.y() - (level + 0.5f)));
      }
      Poke poke = new Poke(nudging);
      nudging = false;
      return poke;
    }

    private void count(TickReport report) {
      if (looking && report.outcome() != Outcome.NONE) {
        snapshots++;
        replays += report.outcome() == Outcome.KEEP ? 0 : 1;
      }
    }
  }
}
