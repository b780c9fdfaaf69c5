package dev.netcode.carball.measure;

import dev.netcode.carball.rules.Ball;
import dev.netcode.carball.rules.Car;
import dev.netcode.carball.rules.Chaser;
import dev.netcode.carball.rules.Crate;
import dev.netcode.carball.rules.Drive;
import dev.netcode.carball.rules.Motion;
import dev.netcode.carball.rules.Physics;
import dev.netcode.carball.rules.Pitch;
import dev.netcode.carball.rules.Rules;
import dev.netcode.carball.rules.Score;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.Traffic;
import dev.netcode.testkit.network.VirtualClient;
import dev.netcode.testkit.network.VirtualNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.HdrHistogram.DoubleHistogram;
import org.dyn4j.dynamics.Body;
import org.dyn4j.dynamics.TimeStep;
import org.dyn4j.world.PhysicsWorld;
import org.dyn4j.world.World;
import org.dyn4j.world.listener.StepListenerAdapter;
import org.jspecify.annotations.Nullable;

/** A server and four clients that bots play, in virtual time, and what they have cost so far. */
final class BotMatch {
  private static final int FRAMES_PER_SECOND = 60;
  private static final int SECONDS_TO_JOIN = 30;

  private final Pitch pitch;
  private final VirtualNetwork network;
  private final GameServer<Drive> server;
  private final List<Screen> screens = new ArrayList<>();
  private long frame;
  private Totals totals = new Totals();

  /** Starts a match, and runs it until every client has had the whole world. */
  BotMatch(int crates, Route route, long seed, boolean predictingAll) {
    // More crates than usual get a larger pitch, on which they lie no closer together.
    float scale = (float) Math.sqrt(Math.max(1, crates / (double) Rules.CRATES));
    pitch = new Pitch(scale * Pitch.STANDARD.halfLength(), scale * Pitch.STANDARD.halfWidth());
    network = new VirtualNetwork(seed);
    Game<Drive> untimed = game(predictingAll, () -> new Physics<>(pitch.newEngine(), Rules.SOLIDS));
    server = Rules.server(untimed, pitch, crates, seed).seed(seed).build(network.server());
    Game<Drive> timed = game(predictingAll, TimedPhysics::new);
    for (int index = 0; index < Rules.CARS; index++) {
      screens.add(new Screen(timed, network.connect(route)));
    }
    while (!screens.stream().allMatch(screen -> screen.has(crates))) {
      if (frame > SECONDS_TO_JOIN * FRAMES_PER_SECOND) {
        throw new IllegalArgumentException(
            "The clients could not join. Lower --loss, --round-trip-ms or --crates.");
      }
      playSecond();
    }
    totals = new Totals();
  }

  Totals totals() {
    return totals;
  }

  int goals() {
    Score score = server.world().entities(Score.class).get(0).state();
    return score.blue() + score.orange();
  }

  void playSecond() {
    for (int count = 0; count < FRAMES_PER_SECOND; count++) {
      long frameNanos = ++frame * 1_000_000_000L / FRAMES_PER_SECOND;
      network.advanceTo(frameNanos);
      server.update();
      long moving =
          server.world().entities(Crate.class).stream()
              .filter(crate -> !crate.state().motion().asleep())
              .count();
      for (Screen screen : screens) {
        screen.playFrame();
        totals.movingCrates += (double) moving;
      }
    }
  }

  private static Game<Drive> game(boolean predictingAll, Supplier<WorldMotor<Drive>> physics) {
    Game.Builder<Drive> game = Rules.entities().world(physics);
    return (predictingAll ? game.predictEverywhere(Crate.class) : Rules.predictingNearCrates(game))
        .build();
  }

  /** Sums over the frames of all four clients. */
  static final class Totals {
    final Stopwatch client = new Stopwatch();
    final Stopwatch motor = new Stopwatch();
    final Stopwatch engineStep = new Stopwatch();
    final DoubleHistogram ballJumps = new DoubleHistogram(3);
    long frames;
    double payloadBytes;
    double wireBytes;
    double movingCrates;
    double predictedCrates;
    double ballSpeed;

    double perFrame(double total) {
      return total / frames;
    }

    double perSecond(double total) {
      return perFrame(total) * FRAMES_PER_SECOND;
    }
  }

  /** One client, its bot, and what it drew last. */
  private final class Screen {
    private final VirtualClient link;
    private final GameClient<Drive> client;
    private final List<Object> drawn = new ArrayList<>();
    private Traffic counted = Traffic.NONE;
    private @Nullable Motion ball;

    Screen(Game<Drive> game, VirtualClient link) {
      this.link = link;
      client = GameClient.builder(game).build(link);
    }

    boolean has(int crates) {
      return client.controlled(Car.class) != null && client.entities(Crate.class).size() == crates;
    }

    void playFrame() {
      Drive drive = Chaser.drive(client, pitch);
      totals.client.start();
      updateAndDraw(drive);
      totals.client.stop();
      totals.frames++;
      totals.predictedCrates +=
          (double) client.entities(Crate.class).stream().filter(EntityView::isPredicted).count();
      Traffic down = link.traffic(Direction.DOWN);
      totals.payloadBytes += (double) (down.bytes() - counted.bytes());
      totals.wireBytes += (double) (down.wireBytes() - counted.wireBytes());
      counted = down;
      client.entities(Ball.class).forEach(view -> noteBall(view.rendered().motion()));
    }

    private void updateAndDraw(Drive drive) {
      client.update(drive);
      drawn.clear();
      Rules.SOLIDS.forEach(this::draw);
      draw(Score.class);
    }

    private void draw(Class<?> kind) {
      for (EntityView<?> entity : client.entities(kind)) {
        drawn.add(entity.rendered());
      }
    }

    /** A bounce changes the speed within a frame, so the greater of the two speeds counts. */
    private void noteBall(Motion now) {
      totals.ballSpeed += now.velocity().length();
      if (ball != null) {
        double speed = Math.max(ball.velocity().length(), now.velocity().length());
        double beyond = now.position().distance(ball.position()) - speed / FRAMES_PER_SECOND;
        totals.ballJumps.recordValue(beyond < 1e-4 ? 0 : beyond);
      }
      ball = now;
    }
  }

  /** The game's physics on a client, with stopwatches on the whole motor and on the engine. */
  private final class TimedPhysics implements WorldMotor<Drive> {
    private final Physics<Drive> physics;

    TimedPhysics() {
      World<Body> engine = pitch.newEngine();
      engine.addStepListener(
          new StepListenerAdapter<>() {
            @Override
            public void begin(TimeStep step, PhysicsWorld<Body, ?> world) {
              totals.engineStep.start();
            }

            @Override
            public void end(TimeStep step, PhysicsWorld<Body, ?> world) {
              totals.engineStep.stop();
            }
          });
      physics = new Physics<>(engine, Rules.SOLIDS);
    }

    @Override
    public void simulate(WorldStep<Drive> world) {
      totals.motor.start();
      physics.simulate(world);
      totals.motor.stop();
    }

    @Override
    public boolean isExact() {
      return physics.isExact();
    }
  }
}
