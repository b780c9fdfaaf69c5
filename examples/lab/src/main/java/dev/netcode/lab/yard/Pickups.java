package dev.netcode.lab.yard;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.Step;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec3;
import dev.netcode.report.Emitted;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Loot has one winner, and stays off the screen of a player who has rightly taken it. */
final class Pickups extends Feature {
  private static final int LOOT = 5;
  private static final float REACH = 5;
  // A removal that the server leaves unanswered for two seconds is taken back.
  private static final int ANSWER_SECONDS = 1;

  private final Map<Integer, Long> takenAtTick = new HashMap<>();
  private int serial;

  record Loot(@Position @Quantized(step = 0.01) Vec3 position, int serial) {}

  record Taken(int loot) {}

  /** What a world motor spawns. It removes itself. */
  record Spark(@Position Vec3 position, long lastTick) {
    static Spark at(Vec3 position, WorldStep<Move> world) {
      return new Spark(position, world.tick() + 12);
    }

    Spark simulate(Step step) {
      if (step.tick() >= lastTick) {
        step.remove();
      }
      return this;
    }
  }

  Pickups(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Loot.class)
        .autonomous(Spark.class, () -> Spark::simulate)
        .predictWithin(Spark.class, 4)
        .event(Taken.class)
        .world(() -> Pickups::take);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onTick(this::scatter).onEmit(this::countWinner);
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    Map<Integer, Long> predictedAtTick = new HashMap<>();
    List<Integer> appeared = new ArrayList<>();
    builder
        .onEvent(
            Taken.class,
            taken -> {
              if (taken.predicted()) {
                predictedAtTick.put(taken.event().loot(), taken.tick());
              }
            })
        .onAppear(
            Loot.class,
            view -> {
              if (predictedAtTick.containsKey(view.authoritative().serial())) {
                appeared.add(view.authoritative().serial());
              }
            })
        // The tick's report says whether a correction brought the loot back.
        .onTick(
            report -> {
              for (int loot : appeared) {
                Long tick = predictedAtTick.remove(loot);
                if (tick != null && hasRightlyTaken(client, loot, tick)) {
                  referee.foul("The loot that %s took at tick %d flickered back.", client, tick);
                }
              }
              appeared.clear();
            });
  }

  private boolean hasRightlyTaken(MatchClient<Move> client, int loot, long tick) {
    return takenAtTick.getOrDefault(loot, Long.MAX_VALUE) <= tick
        // A clock that jumps back takes the removal with it.
        && client.game().tick() >= tick
        && client.game().tick() - tick < (long) ANSWER_SECONDS * settings.tickRate()
        && referee.hasPredictedRightlySince(client, tick);
  }

  private static void take(WorldStep<Move> world) {
    for (Member<Runner> runner : world.shuffled(Runner.class)) {
      if (world.input(runner).fire()) {
        for (Member<Loot> loot : world.near(Loot.class, runner.state().position(), REACH)) {
          loot.remove();
          runner.emit(new Taken(loot.state().serial()));
          runner.spawn(Spark.at(runner.state().position(), world));
        }
      }
    }
  }

  private void scatter(ServerWorld world) {
    if (world.entities(Loot.class).size() < LOOT && aboutEvery(0.3)) {
      world.spawn(new Loot(somewhereWithin(12), serial++));
    }
  }

  private void countWinner(Emitted<?> emitted) {
    if (emitted.event() instanceof Taken taken
        && takenAtTick.put(taken.loot(), emitted.tick()) != null) {
      referee.foul("Loot %d had two winners.", taken.loot());
    }
  }
}
