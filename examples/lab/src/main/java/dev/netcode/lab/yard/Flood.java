package dev.netcode.lab.yard;

import dev.netcode.game.Game;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.sweep.Joiner;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A client floods a chat that is relayed to everyone. The server takes it at a bounded rate. */
final class Flood extends Feature {
  private static final int SEAT = Guests.FIRST_SEAT - 1;
  private static final int LINES = 5_000;
  private static final int LINES_PER_SECOND = 300;
  private static final int BURST_SECONDS = 2;
  // The server's clock may run fast.
  private static final double SLACK = 1.05;
  private static final long LENGTH_NANOS = 3_000_000_000L;

  private final Joiner<Move> joiner;
  private final long startNanos;
  private @Nullable Match<Move> match;
  private @Nullable MatchClient<Move> flooder;
  private int taken;

  record Line(int number) {}

  Flood(Referee referee, Joiner<Move> joiner) {
    super(referee);
    this.joiner = joiner;
    startNanos = random.nextLong(5 * LENGTH_NANOS);
  }

  static void declare(Game.Builder<Move> game) {
    game.immediateMessage(Line.class);
  }

  @Override
  public void serverStarting(Match<Move> starting, GameServerBuilder<Move> server) {
    match = starting;
    server.onMessage(
        Line.class,
        (player, line) -> {
          double seconds = (double) (starting.nowNanos() - startNanos) / 1e9;
          if (++taken > SLACK * LINES_PER_SECOND * (seconds + BURST_SECONDS)) {
            referee.foul("The server took %d lines of a flood in %.1f s.", taken, seconds);
          }
          player.world().broadcast(line);
          if (starting.nowNanos() > startNanos + LENGTH_NANOS) {
            player.kick("Flooding.");
          }
        });
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    Match<Move> running = Objects.requireNonNull(match);
    if (flooder == null && running.nowNanos() >= startNanos && !referee.isCalm()) {
      flooder =
          joiner
              .join(running, SEAT, Route.roundTrip(Duration.ofMillis(30)))
              .hold(Move.NONE)
              .frameRate(20);
      for (int number = 0; number < LINES; number++) {
        flooder.game().send(new Line(number));
      }
    }
  }
}
