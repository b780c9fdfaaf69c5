package dev.netcode.testkit;

import dev.netcode.client.GameClient;
import dev.netcode.report.TickReport;
import dev.netcode.server.Player;
import dev.netcode.transport.ConnectionState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows one client through a drain: first until its link is quiet, then until it is equal. */
final class Convergence {
  private static final double QUIET_SECONDS = 0.5;
  // A game that never stops sending has no empty queue, only one that has stopped shrinking.
  private static final double STEADY_QUEUE_SECONDS = 2;

  private final MatchClient<?> client;
  private final GameClient<?> game;
  private final int tickRate;
  private final long idleTick;
  private long leastQueuedBytes = Long.MAX_VALUE;
  private long queueShrankTick;
  private @Nullable StateComparison comparison;
  private boolean converged;

  Convergence(MatchClient<?> client) {
    this.client = client;
    game = client.game();
    tickRate = client.match.game().tickRate();
    idleTick = Math.max(game.tick(), client.match.world().tick());
  }

  /** Says what is still amiss, or returns null. Call it after each snapshot. */
  @Nullable String problem(Map<Long, Player> players) {
    if (hasEnded() || (converged && !isTroubled())) {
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
    if (difference == null && isTroubled()) {
      difference = trouble();
    }
    converged = difference == null;
    if (converged) {
      comparison = null;
    }
    return converged ? null : client + " " + difference;
  }

  private boolean hasEnded() {
    // One that has vanished never learns of its own end.
    return game.state() == ConnectionState.CLOSED
        || (client.line.transport().state() == ConnectionState.CLOSED
            && client.match.world().tick() - idleTick > tickRate * QUIET_SECONDS);
  }

  private @Nullable String unrest(Player player) {
    long tick = client.match.world().tick();
    long queuedBytes = player.stats().queuedMessageBytes() + client.inspection().queuedBytes();
    if (queuedBytes < leastQueuedBytes) {
      leastQueuedBytes = queuedBytes;
      queueShrankTick = tick;
    }
    if (client.tally.serverTick - idleTick < tickRate * QUIET_SECONDS) {
      return "has reconciled nothing after tick " + client.tally.serverTick;
    }
    if (leastQueuedBytes > 0 && tick - queueShrankTick < tickRate * STEADY_QUEUE_SECONDS) {
      return "has " + queuedBytes + " bytes of messages under way";
    }
    return null;
  }

  private boolean isTroubled() {
    TickReport trouble = client.tally.lastTrouble;
    return trouble != null
        && client.tally.serverTick - trouble.serverTick() < tickRate * QUIET_SECONDS;
  }

  private String trouble() {
    TickReport trouble = client.tally.lastTrouble;
    return "still mispredicts on a quiet network: "
        + (trouble == null ? "" : OutcomeCounts.describe(trouble));
  }
}
