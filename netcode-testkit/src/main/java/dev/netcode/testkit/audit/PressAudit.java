package dev.netcode.testkit.audit;

import dev.netcode.bridge.RecordType;
import dev.netcode.bridge.RecordType.Precision;
import dev.netcode.report.TickReport;
import dev.netcode.server.Player;
import dev.netcode.transport.ConnectionState;
import java.util.ArrayDeque;
import java.util.Iterator;

/** Each press that the server simulates uses up a recent one that the client made. */
final class PressAudit implements ClientAudit {
  // A press may wait for a tick of its own behind three others.
  private static final int TICKS_TO_BE_SIMULATED = 5;

  private final AuditedClient client;
  private final RecordType<?> schema;
  private final int[] pressLanes;
  private final ArrayDeque<Press> made = new ArrayDeque<>();
  private long newestTick;

  PressAudit(AuditedClient client) {
    this.client = client;
    schema = client.model.input();
    pressLanes = schema.pressLanes();
  }

  @Override
  public void scripted(Object input) {
    frameEnded(input);
  }

  @Override
  public void frameEnded(Object input) {
    if (client.game().state() != ConnectionState.CLOSED) {
      long[] row = schema.pack(Precision.ROUNDED, input);
      for (int lane : pressLanes) {
        if (row[lane] != 0) {
          made.add(new Press(lane, newestTick));
        }
      }
    }
  }

  @Override
  public void serverTicked(Player player) {
    long[] row = schema.pack(Precision.ROUNDED, player.input(schema.type()));
    for (int lane : pressLanes) {
      if (row[lane] != 0 && !spend(lane, client.world().tick())) {
        client.fail(
            "The server simulated a press more often than %s made it: %s"
                .formatted(client, schema.lanes(Precision.ROUNDED).get(lane).path()));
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

  /** A press belongs to one of the next few ticks, whichever way the clock jumps meanwhile. */
  @Override
  public void ticked(TickReport report) {
    long tick = report.inputTick();
    newestTick = tick;
    long serverTick = client.world().tick();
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

  private boolean spend(int lane, long serverTick) {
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
        && serverTick > press.latestTick + client.model.tickRate();
  }
}
