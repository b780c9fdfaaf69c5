package dev.netcode.lab.yard;

import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.sweep.Joiner;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A guest's downlink narrows during a download. Its budget is back soon after the link is. */
final class Downloads extends Feature {
  static final int SEAT = Uploads.SEAT - 1;
  private static final Route CLEAN = Route.roundTrip(Duration.ofMillis(40));
  private static final Route NARROW = CLEAN.withDown(link -> link.withBandwidth(256_000, 8_000));
  private static final int PARCEL_BYTES = 500_000;
  private static final double WIDENS_AT_SECONDS = 3;
  private static final double RECOVERY_SECONDS = 2;
  private static final int RECOVERED_BYTES_PER_SECOND = 100_000;

  private final Joiner<Move> joiner;
  private @Nullable Match<Move> match;
  private @Nullable MatchClient<Move> downloader;
  private @Nullable Player player;

  Downloads(Referee referee, Joiner<Move> joiner) {
    super(referee);
    this.joiner = joiner;
  }

  @Override
  public void serverStarting(Match<Move> starting, GameServerBuilder<Move> server) {
    match = starting;
    server.onJoin(
        joined -> {
          if (Yard.seatOf(joined) == SEAT) {
            player = joined;
            joined.send(Happenings.Parcel.of(PARCEL_BYTES));
          }
        });
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    Match<Move> running = Objects.requireNonNull(match);
    double seconds = (double) running.nowNanos() / 1e9;
    if (downloader == null
        && settings.bytesPerSecond() == Settings.AMPLE_BYTES_PER_SECOND
        && seconds < 1) {
      downloader = joiner.join(running, SEAT, NARROW);
    } else if (client == downloader && seconds > WIDENS_AT_SECONDS && player != null) {
      client.setRoute(CLEAN);
      if (seconds > WIDENS_AT_SECONDS + RECOVERY_SECONDS) {
        int budget = player.stats().budgetBytesPerSecond();
        if (budget < RECOVERED_BYTES_PER_SECOND && !referee.hasServerStalled()) {
          referee.foul(
              "The budget of %s is only %d bytes a second after congestion.", client, budget);
        }
        player = null;
        Guests.dismiss(client);
      }
    }
  }
}
