package dev.netcode.lab.yard;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.Game;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The event load. Each bell is heard or counted as dropped, and on a good link it is on time. */
final class Bells extends Feature {
  private static final double MAX_LATE_SECONDS = 0.5;
  private static final Duration MAX_AGE_AND_REPORT = Duration.ofSeconds(3);

  private final Map<MatchClient<Move>, BitSet> heardBy = new HashMap<>();
  private int rung;
  private int firstExacting = Integer.MAX_VALUE;
  private double due;

  /** A kind with no position, which reaches everyone, as do its bells. */
  record Tower(int hours) {}

  record Bell(int number, long noise, long moreNoise) {}

  Bells(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Tower.class).event(Bell.class);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onStart(world -> world.spawn(new Tower(0))).onTick(this::ring);
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    BitSet heard = new BitSet();
    heardBy.put(client, heard);
    builder.onEvent(
        Bell.class,
        bell -> {
          heard.set(bell.event().number());
          double lateSeconds =
              (client.game().viewTick() - (double) bell.tick()) / settings.tickRate();
          if (bell.event().number() >= firstExacting
              && referee.hasRoomToSpare(client)
              && lateSeconds > MAX_LATE_SECONDS) {
            referee.foul("A bell reached %s %.2f s late on a good link.", client, lateSeconds);
          }
        });
  }

  @Override
  public void drained(Match<Move> match) {
    if (match.clients().stream().anyMatch(client -> unaccounted(client) > 0)) {
      // On a short budget the last bells are still waiting, to be sent or to be dropped.
      match.run(MAX_AGE_AND_REPORT);
    }
    for (MatchClient<Move> client : match.clients()) {
      if (unaccounted(client) > 0) {
        referee.foul(
            "%d bells never reached %s, and were not counted as dropped.",
            unaccounted(client), client);
      }
    }
  }

  private long unaccounted(MatchClient<Move> client) {
    BitSet heard = Objects.requireNonNull(heardBy.get(client));
    return heard.isEmpty() || client.game().disconnect() != null
        ? 0
        : rung - heard.nextSetBit(0) - heard.cardinality() - client.game().stats().droppedEvents();
  }

  private void ring(ServerWorld world) {
    if (!referee.isPlaying()) {
      return;
    }
    if (referee.isExacting()) {
      firstExacting = Math.min(firstExacting, rung);
    }
    ServerEntity<Tower> tower = only(world, Tower.class);
    due += random.nextDouble(2.0 * settings.bellsPerSecond() / settings.tickRate());
    for (; due >= 1; due--) {
      tower.emit(new Bell(rung++, random.nextLong(), random.nextLong()));
    }
    if (aboutEvery(1)) {
      tower.set(new Tower(tower.state().hours() + 1));
    }
  }
}
