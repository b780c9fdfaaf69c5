package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.field.EntityId;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A rewind puts each target where the player drew it: delayed, rationed or predicted. */
final class Targets extends Feature {
  private static final float WALKER_SPEED = 3;
  private static final float PUCK_SPEED = 10;
  private static final int SECONDS_EACH_WAY = 2;
  // The view travels in 32nds of a tick, and an entity that is catching up moves at up to 3 times
  // its speed.
  private static final float TOLERANCE_TICKS = 1 / 8f;
  private static final float ROUNDING_METRES = 0.002f;

  private final Map<Long, Long> clampedBeforeTick = new HashMap<>();

  /** One of the crowd, which is drawn delayed. */
  record Walker(@Position @Quantized(step = 0.01) Vec3 position, @OwnerOnly int phase) {
    Walker simulate(Step step) {
      return new Walker(position.withX(WALKER_SPEED * shuttle(step, phase)), phase);
    }
  }

  /** A fast ball that everyone predicts. Nothing disturbs it, so they predict it rightly. */
  record Puck(@Position Vec3 position) {
    Puck simulate(Step step) {
      return new Puck(position.withX(PUCK_SPEED * shuttle(step, 0)));
    }
  }

  Targets(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.autonomous(Walker.class, () -> Walker::simulate)
        .autonomous(Puck.class, () -> Puck::simulate)
        .predictEverywhere(Puck.class);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onStart(this::start);
    server.onTick(
        world -> {
          if (referee.isCalm()) {
            world
                .players()
                .forEach(
                    player -> clampedBeforeTick.put(player.id(), player.stats().clampedRewinds()));
          }
        });
    referee.onPress(client -> aim(client, Lift.class, Lift::position, Lift.METRES_PER_TICK));
    referee.onPress(
        client -> aim(client, Walker.class, Walker::position, WALKER_SPEED / settings.tickRate()));
    referee.onPress(
        client -> aim(client, Puck.class, Puck::position, PUCK_SPEED / settings.tickRate()));
  }

  private void start(ServerWorld world) {
    world.spawn(new Puck(new Vec3(0, -3, 0)));
    for (int count = 0; count < settings.walkers(); count++) {
      world.spawn(new Walker(new Vec3(0, random.nextFloat(-15, 15), 0), random.nextInt(1_000)));
    }
  }

  private <S> Referee.@Nullable Landing aim(
      MatchClient<Move> client, Class<S> kind, Function<S, Vec3> position, float metresPerTick) {
    List<EntityView<S>> views = client.game().entities(kind);
    if (!referee.isExacting() || views.isEmpty() || !referee.hasBeenAcknowledging(client)) {
      return null;
    }
    EntityView<S> view = views.get(random.nextInt(views.size()));
    EntityId id = view.id();
    Vec3 seen = position.apply(view.rendered());
    return (player, move) -> {
      Vec3 rewound =
          player.rewind(kind).stream()
              .filter(entity -> entity.id().equals(id))
              .map(entity -> position.apply(entity.state()))
              .findAny()
              .orElse(null);
      // A client that still runs far ahead after a slow uplink can be beyond maxRewind.
      if (player.stats().clampedRewinds() > clampedBeforeTick.getOrDefault(player.id(), 0L)) {
        return;
      }
      if (rewound == null
          || rewound.distance(seen) > TOLERANCE_TICKS * metresPerTick + ROUNDING_METRES) {
        referee.foul(
            "A rewind of a %s differs from what %s saw: %s, not %s.",
            kind.getSimpleName(), client, rewound, seen);
      }
    };
  }

  /** Returns seconds of travel from the middle of a path that goes to and fro. */
  private static float shuttle(Step step, int phaseTicks) {
    double seconds = (double) (step.tick() + phaseTicks) * step.dt() % (2 * SECONDS_EACH_WAY);
    return (float) (Math.abs(seconds - SECONDS_EACH_WAY) - SECONDS_EACH_WAY / 2.0);
  }
}
