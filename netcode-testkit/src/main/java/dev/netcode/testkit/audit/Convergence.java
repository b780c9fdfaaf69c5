package dev.netcode.testkit.audit;

import dev.netcode.client.GameClient;
import dev.netcode.report.TickReport;
import dev.netcode.server.Player;
import dev.netcode.transport.ConnectionState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows one client through a drain: first until its link is quiet, then until it equals the
 * server.
 */
final class Convergence {
  private static final double QUIET_SECONDS = 0.5;
  // A game that never stops sending has no empty queue, only one that has stopped shrinking.
  private static final double STEADY_QUEUE_SECONDS = 2;

  private final AuditedClient client;
  private final GameClient<?> game;
  private final int tickRate;
  private final long idleTick;
  private long leastQueuedBytes = Long.MAX_VALUE;
  private long queueShrankTick;
  private @Nullable StateComparison comparison;
  private boolean converged;

  Convergence(AuditedClient client) {
    this.client = client;
    game = client.game();
    tickRate = client.model.tickRate();
    idleTick = Math.max(game.tick(), client.world().tick());
  }

  /** Says what is still amiss, or returns null. Call it after each snapshot. */
  @Nullable String problem(Map<Long, Player> players) {
    if (hasEnded() || (converged && trouble() == null)) {
      return null;
    }
    converged = false;
    Player player = players.get(game.playerId());
    if (player == null || game.state() != ConnectionState.CONNECTED) {
      comparison = null;
      return client + " is " + game.state() + (player == null ? ", unknown to the server" : "");
    }
    if (comparison == null) {
      String unrest = unrest(player);
      if (unrest != null) {
        return client + " " + unrest;
      }
      comparison = new StateComparison(client);
    }
    comparison.noteView(player);
    String difference = comparison.difference();
    if (difference == null) {
      difference = trouble();
    }
    converged = difference == null;
    if (converged) {
      comparison = null;
    }
    return converged ? null : client + " " + difference;
  }

  private boolean hasEnded() {
    // A client that has crashed never learns of its own end.
    return game.state() == ConnectionState.CLOSED
        || (client.transport.state() == ConnectionState.CLOSED
            && client.world().tick() - idleTick > tickRate * QUIET_SECONDS);
  }

  private @Nullable String unrest(Player player) {
    long tick = client.world().tick();
    long queuedBytes = player.stats().queuedMessageBytes() + client.inspection().queuedBytes();
    if (queuedBytes < leastQueuedBytes) {
      leastQueuedBytes = queuedBytes;
      queueShrankTick = tick;
    }
    if (client.outcomes.serverTick - idleTick < tickRate * QUIET_SECONDS) {
      return "has reconciled nothing after tick " + client.outcomes.serverTick;
    }
    if (leastQueuedBytes > 0 && tick - queueShrankTick < tickRate * STEADY_QUEUE_SECONDS) {
      return "has " + queuedBytes + " bytes of messages under way";
    }
    return null;
  }

  /** Describes a recent misprediction that a quiet network should not cause, or returns null. */
  private @Nullable String trouble() {
    TickReport last = client.outcomes.lastTrouble;
    return last != null && client.outcomes.serverTick - last.serverTick() < tickRate * QUIET_SECONDS
        ? "still mispredicts on a quiet network: " + OutcomeCounts.describe(last)
        : null;
  }
}
