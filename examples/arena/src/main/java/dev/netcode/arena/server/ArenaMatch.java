package dev.netcode.arena.server;

import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Rules;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.HostedMatch;
import dev.netcode.server.ServerWorld;
import java.util.function.LongConsumer;

/** What the arena adds to one match of a host: its bots, and the times of its ticks. */
final class ArenaMatch {
  private static final int MAX_DESERTED_TICKS = 10 * Rules.TICK_RATE;

  private final Bots bots;
  private final LongConsumer tickTimes;
  private volatile long lastTickAtNanos = System.nanoTime();
  private long lastPersonTick;

  ArenaMatch(Bots bots, LongConsumer tickTimes) {
    this.bots = bots;
    this.tickTimes = tickTimes;
  }

  GameServerBuilder<Controls> addTo(GameServerBuilder<Controls> rules) {
    return rules.onTick(bots::play).onTickTime(this::ticked);
  }

  /** The host counts bots as players, so it would never find a match with bots empty. */
  void closeIfDeserted(ServerWorld world, HostedMatch match) {
    if (bots.haveCompany(world)) {
      lastPersonTick = world.tick();
    } else if (world.tick() - lastPersonTick >= MAX_DESERTED_TICKS) {
      match.close();
    }
  }

  long lastTickAtNanos() {
    return lastTickAtNanos;
  }

  private void ticked(long busyNanos) {
    lastTickAtNanos = System.nanoTime();
    tickTimes.accept(busyNanos);
    new TickEvent(busyNanos).commit();
  }
}
