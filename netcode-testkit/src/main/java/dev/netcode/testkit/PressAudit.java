package dev.netcode.testkit;

import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.RecordType;
import dev.netcode.bridge.RecordType.Precision;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.Game;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerWorld;
import dev.netcode.transport.ConnectionState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Each press that the server simulates uses up a recent one that the client made. */
final class PressAudit<I> implements Audit<I> {
  // A press may wait for a tick of its own behind three others.
  private static final int TICKS_TO_BE_SIMULATED = 5;

  private final RecordType<I> schema;
  private final int[] pressLanes;
  private final int maxLateTicks;
  private final Map<String, Presser> byAddress = new HashMap<>();
  private final List<Presser> byIndex = new ArrayList<>();

  PressAudit(Game<I> game) {
    schema = new GameModel<>(game).input();
    pressLanes = schema.pressLanes();
    maxLateTicks = game.tickRate();
  }

  @Override
  public void serverStarting(Match<I> match, GameServerBuilder<I> server) {
    server.onTick(this::ticked);
  }

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    Presser presser = new Presser(client);
    byAddress.put(client.link().address(), presser);
    byIndex.add(client.index(), presser);
    client.onScripted = client.onScripted.andThen(input -> frameEnded(client, input));
    builder.onTick(report -> presser.ticked(report.inputTick()));
  }

  @Override
  public void frameEnded(MatchClient<I> client, I input) {
    Presser presser = byIndex.get(client.index());
    if (client.game().state() != ConnectionState.CLOSED) {
      long[] row = schema.pack(Precision.ROUNDED, input);
      for (int lane : pressLanes) {
        if (row[lane] != 0) {
          presser.made.add(new Press(lane, presser.newestTick));
        }
      }
    }
  }

  private void ticked(ServerWorld world) {
    for (Player player : world.players()) {
      long[] row = schema.pack(Precision.ROUNDED, player.input(schema.type()));
      for (int lane : pressLanes) {
        Presser presser = row[lane] == 0 ? null : byAddress.get(player.address());
        if (presser != null && !presser.spend(lane, world.tick())) {
          presser.client.match.reportFailure(
              "The server simulated a press more often than %s made it: %s"
                  .formatted(presser.client, schema.lanes(Precision.ROUNDED).get(lane).path()));
        }
      }
    }
  }

  private static final class Press {
    final int lane;
    long latestTick;
    int ticksSince;

    Press(int lane, long tick) {
      this.lane = lane;
      latestTick = tick;
    }
  }

  private final class Presser {
    final MatchClient<I> client;
    final ArrayDeque<Press> made = new ArrayDeque<>();
    long newestTick;

    Presser(MatchClient<I> client) {
      this.client = client;
    }

    /** A press belongs to one of the next few ticks, whichever way the clock jumps meanwhile. */
    void ticked(long tick) {
      newestTick = tick;
      long serverTick = client.match.world().tick();
      for (Iterator<Press> presses = made.iterator(); presses.hasNext(); ) {
        Press press = presses.next();
        if (press.ticksSince < TICKS_TO_BE_SIMULATED) {
          press.ticksSince++;
          press.latestTick = Math.max(press.latestTick, tick);
        } else if (hasExpired(press, serverTick)) {
          presses.remove();
        }
      }
    }

    boolean spend(int lane, long serverTick) {
      for (Iterator<Press> presses = made.iterator(); presses.hasNext(); ) {
        Press press = presses.next();
        if (press.lane == lane && !hasExpired(press, serverTick)) {
          presses.remove();
          return true;
        }
      }
      return false;
    }

    private boolean hasExpired(Press press, long serverTick) {
      return press.ticksSince == TICKS_TO_BE_SIMULATED
          && serverTick > press.latestTick + maxLateTicks;
    }
  }
}
