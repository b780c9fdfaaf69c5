package dev.netcode.benchmarks.game;

import dev.netcode.math.Vec3;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.ArrayList;
import java.util.List;

/** Runners that the server steers, at 60 ticks a second. */
public final class Bots {
  private static final int TICK_RATE = 60;

  private final List<Runnable> steps = new ArrayList<>();

  /** Spawns some at one place. */
  public void add(ServerWorld world, int count, Vec3 position) {
    for (int left = count; left > 0; left--) {
      ServerEntity<Runner> bot = world.spawn(Runner.at(position));
      Restless mind = new Restless(-bot.id().value(), TICK_RATE);
      steps.add(() -> bot.set(Running.advance(bot.state(), mind.next(), 1f / TICK_RATE)));
    }
  }

  /** Moves them all. */
  public void tick() {
    steps.forEach(Runnable::run);
  }
}
