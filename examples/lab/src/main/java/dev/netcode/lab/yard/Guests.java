package dev.netcode.lab.yard;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.Game;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.sweep.Joiner;
import dev.netcode.transport.ConnectionState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The churn: players who stay a few seconds, and then quit, are kicked after a last message, or
 * crash and come back. Everyone who joins or rejoins is welcomed.
 */
final class Guests extends Feature {
  static final int FIRST_SEAT = 8;
  private static final int SEATS = 100;
  private static final long NANOS_PER_MILLI = 1_000_000;

  private final Joiner<Move> joiner;
  private final List<Visit> visits = new ArrayList<>();
  private final Map<MatchClient<Move>, Welcome> welcomes = new HashMap<>();
  private @Nullable Match<Move> match;
  private int invited;
  private int due;

  record Welcome(long player) {}

  Guests(Referee referee, Joiner<Move> joiner) {
    super(referee);
    this.joiner = joiner;
  }

  static void declare(Game.Builder<Move> game) {
    game.message(Welcome.class);
  }

  /** Ends a client, and has it run no more frames than it must. */
  static void dismiss(MatchClient<Move> client) {
    client.game().close();
    client.hold(Move.NONE).frameRate(1);
  }

  @Override
  public void serverStarting(Match<Move> starting, GameServerBuilder<Move> server) {
    match = starting;
    server
        .onJoin(Guests::welcome)
        .onTick(world -> due += aboutEvery(1 / Math.max(1e-9, settings.guestsPerSecond())) ? 1 : 0);
    if (settings.keepsPlaces()) {
      server.onRejoin(Duration.ofSeconds(2), Guests::welcome);
    }
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    builder.onMessage(
        Welcome.class,
        welcome -> {
          if (welcomes.put(client, welcome) != null) {
            referee.foul("A second welcome reached %s.", client);
          }
        });
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    Match<Move> running = Objects.requireNonNull(match);
    for (; due > 0; due--) {
      if (!referee.isCalm()) {
        visit(running, FIRST_SEAT + invited++ % SEATS, 0);
      }
    }
    for (int index = visits.size() - 1; index >= 0; index--) {
      if (running.nowNanos() >= visits.get(index).endNanos() || referee.isCalm()) {
        end(running, visits.remove(index));
      }
    }
  }

  @Override
  public void drained(Match<Move> drained) {
    for (MatchClient<Move> client : drained.clients()) {
      if (client.game().state() == ConnectionState.CONNECTED
          && !new Welcome(client.game().playerId()).equals(welcomes.get(client))) {
        referee.foul("Neither the join hook nor the rejoin hook welcomed %s.", client);
      }
    }
  }

  private static void welcome(Player player) {
    player.send(new Welcome(player.id()));
  }

  private void visit(Match<Move> running, int seat, long formerId) {
    Route route =
        Route.roundTrip(Duration.ofMillis(random.nextInt(10, 150)))
            .withLoss(random.nextInt(3) * 0.05);
    MatchClient<Move> client = joiner.join(running, seat, route).frameRate(30);
    visits.add(
        new Visit(
            client, running.nowNanos() + random.nextLong(200, 4_000) * NANOS_PER_MILLI, formerId));
  }

  private void end(Match<Move> running, Visit visit) {
    MatchClient<Move> client = visit.client();
    long id = client.game().playerId();
    if (visit.formerId() > 0 && id > 0 && (id == visit.formerId()) != settings.keepsPlaces()) {
      referee.foul("Player %d crashed and came back as player %d.", visit.formerId(), id);
    }
    Player player =
        running.world().players().stream().filter(each -> each.id() == id).findAny().orElse(null);
    int way = player == null ? 0 : random.nextInt(referee.isCalm() ? 2 : 3);
    // The match checks that a close overtakes neither last message.
    Happenings.Parcel last = Happenings.Parcel.of(random.nextInt(3_000));
    if (player != null && way == 1) {
      player.send(last);
      player.kick("The visit is over.");
      client.hold(Move.NONE).frameRate(5);
    } else if (way == 2) {
      client.link().vanish();
      dismiss(client);
      visit(running, referee.seatOf(client), id);
    } else {
      client.game().send(last);
      dismiss(client);
    }
  }

  /** The former id is that of the player who crashed in this seat just before, or 0. */
  private record Visit(MatchClient<Move> client, long endNanos, long formerId) {}
}
