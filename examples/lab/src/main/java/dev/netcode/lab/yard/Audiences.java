package dev.netcode.lab.yard;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** An event reaches those who could see its entity when it was emitted, whatever happens next. */
final class Audiences extends Feature {
  private static final Vec3 FAR = new Vec3(500, 0, 0);

  private final Set<Hearing> owed = new HashSet<>();
  // For how many ticks each player has had the ghost well within their radius.
  private final Map<Long, Integer> nearTicksByPlayer = new HashMap<>();
  private int wails;

  record Ghost(@Position Vec3 position) {}

  /** The ghost emits it, and then teleports into the yard or far out of it. */
  record Wail(int number, boolean inTheYard) {}

  /** A cloaked runner emits it, and then takes the cloak off. */
  record Whisper(Team team, long player) {}

  Audiences(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Ghost.class).event(Wail.class).event(Whisper.class);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server
        .onStart(world -> world.spawn(new Ghost(Vec3.ZERO)))
        .onTick(this::haunt)
        .onTick(this::whisper);
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    int seat = referee.seatOf(client);
    builder
        .onEvent(
            Wail.class,
            wail -> {
              owed.remove(new Hearing(client.game().playerId(), wail.event().number()));
              if (!wail.event().inTheYard()) {
                referee.foul("Seat %d heard what was emitted 500 m away.", seat);
              }
            })
        .onEvent(
            Whisper.class,
            whisper -> {
              if (!whisper.event().team().includes(seat)
                  && whisper.event().player() != client.game().playerId()) {
                referee.foul("Seat %d heard a runner that was cloaked at the time.", seat);
              }
            });
  }

  @Override
  public void drained(Match<Move> match) {
    for (MatchClient<Move> client : match.clients()) {
      if (referee.hasRoomToSpare(client)
          && owed.stream().anyMatch(hearing -> hearing.player() == client.game().playerId())) {
        referee.foul("The ghost wailed beside %s and then teleported, unheard.", client);
      }
    }
  }

  private void haunt(ServerWorld world) {
    ServerEntity<Ghost> ghost = only(world, Ghost.class);
    for (Player player : world.players()) {
      ServerEntity<Runner> runner = player.controlled(Runner.class);
      boolean near =
          runner != null
              && runner.state().position().distance(ghost.state().position())
                  < Yard.INTEREST_RADIUS - 2;
      nearTicksByPlayer.merge(player.id(), 0, (ticks, unused) -> near ? ticks + 1 : 0);
    }
    if (!aboutEvery(0.7)) {
      return;
    }
    boolean inTheYard = !ghost.state().position().equals(FAR);
    for (Player player : world.players()) {
      // An entity takes about 100 ms to enter a view.
      if (referee.isExacting()
          && nearTicksByPlayer.getOrDefault(player.id(), 0) > settings.tickRate() / 3) {
        owed.add(new Hearing(player.id(), wails));
      }
    }
    ghost.emit(new Wail(wails++, inTheYard));
    ghost.teleport(new Ghost(inTheYard ? FAR : Vec3.ZERO));
  }

  private void whisper(ServerWorld world) {
    for (ServerEntity<Runner> entity : world.entities(Runner.class)) {
      Runner.Gear gear = entity.state().gear();
      if (gear.cloaked() && aboutEvery(2)) {
        Player player = entity.player();
        entity.emit(new Whisper(gear.team(), player == null ? 0 : player.id()));
        entity.set(entity.state().with(new Runner.Gear(gear.team(), false, gear.jammed())));
      }
    }
  }

  private record Hearing(long player, int wail) {}
}
