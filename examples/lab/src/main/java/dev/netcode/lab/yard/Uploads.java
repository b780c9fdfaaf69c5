package dev.netcode.lab.yard;

import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.sweep.Joiner;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A guest's uplink steps or climbs in delay. While its history covers that, it never resets. */
final class Uploads extends Feature {
  static final int SEAT = Guests.FIRST_SEAT - 2;
  private static final Route CLEAN = Route.roundTrip(Duration.ofMillis(40));
  private static final double START_SECONDS = 3;
  private static final double SPELL_SECONDS = 3;
  private static final double END_SECONDS = 11;

  private final Joiner<Move> joiner;
  private final boolean climbs;
  private @Nullable Match<Move> match;
  private @Nullable MatchClient<Move> uploader;

  Uploads(Referee referee, Joiner<Move> joiner) {
    super(referee);
    this.joiner = joiner;
    climbs = random.nextBoolean();
  }

  @Override
  public void serverStarting(Match<Move> starting, GameServerBuilder<Move> server) {
    match = starting;
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    Match<Move> running = Objects.requireNonNull(match);
    double seconds = (double) running.nowNanos() / 1e9;
    if (uploader == null) {
      uploader = joiner.join(running, SEAT, CLEAN);
    } else if (client == uploader && client.game().disconnect() == null) {
      double share = Math.max(0, seconds - START_SECONDS) % (2 * SPELL_SECONDS) / SPELL_SECONDS;
      double addedMillis = share <= 0 || share >= 1 ? 0 : climbs ? 300 * share : 120;
      client.setRoute(
          CLEAN.withUp(up -> up.withLatency(up.medianDelay().plusMillis((long) addedMillis))));
      if (client.game().stats().resets() > 0
          && !referee.hasServerStalled()
          && settings.historyTicks() > settings.tickRate()) {
        referee.foul("An upload made %s reset, though its history covered the delay.", client);
      }
      if (seconds > END_SECONDS) {
        Guests.dismiss(client);
      }
    }
  }
}
