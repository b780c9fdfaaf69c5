package dev.netcode.testkit;

import dev.netcode.server.Player;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Link;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Ends a match's faults, and runs it until every client has converged or the time is up. */
final class Drain<I> {
  // Longer than a connection takes to resume or to time out.
  private static final Duration LIMIT = Duration.ofSeconds(45);
  private static final Duration LEAD = Duration.ofMillis(150);
  private static final double LONGEST_FRAME_NANOS = 100e6;

  private final Match<I> match;

  Drain(Match<I> match) {
    this.match = match;
  }

  void run() {
    match.scheduler.stallServerUntil(0);
    match.clients().forEach(this::endFaults);
    List<Convergence> clients = match.clients().stream().map(Convergence::new).toList();
    long endNanos = match.nowNanos() + LIMIT.toNanos();
    match.audits.forEach(Audit::draining);
    match.history.draining = true;
    try {
      for (String problem = look(clients); problem != null; problem = look(clients)) {
        if (match.nowNanos() >= endNanos) {
          throw match.failures.raise("The match did not converge after draining: " + problem);
        }
      }
    } finally {
      match.history.draining = false;
    }
  }

  /** Runs to the next snapshot, and returns what the first client that is not done yet lacks. */
  private @Nullable String look(List<Convergence> clients) {
    long snapshot = snapshot();
    match.scheduler.advance(Duration.ofSeconds(1), () -> snapshot() != snapshot);
    Map<Long, Player> players = new HashMap<>();
    match.world().players().forEach(player -> players.put(player.id(), player));
    String first = null;
    for (Convergence client : clients) {
      String problem = client.problem(players);
      first = first == null ? problem : first;
    }
    for (Audit<I> audit : match.audits) {
      first = first == null ? audit.unsettled() : first;
    }
    return first;
  }

  private long snapshot() {
    return match.world().tick() / match.game().ticksPerSnapshot();
  }

  private void endFaults(MatchClient<I> client) {
    client.hold(match.game().blankInput()).cut(Duration.ZERO).setRoute(calmRoute(client));
    client.line.endOwnFaults();
    client.frameNanos = Math.min(client.frameNanos, LONGEST_FRAME_NANOS);
    match.scheduler.move(
        client, Math.min(client.nextFrameNanos, (double) match.nowNanos() + client.frameNanos));
  }

  /** Keeps the latency if it can, because a client's clock takes time to follow a sudden drop. */
  private Route calmRoute(MatchClient<I> client) {
    Duration up = client.route().link(Direction.UP).medianDelay();
    Duration down = client.route().link(Direction.DOWN).medianDelay();
    Duration history =
        Duration.ofSeconds(client.inspection().historyTicks()).dividedBy(match.game().tickRate());
    return up.plus(down).plus(LEAD).compareTo(history) > 0
        ? Route.PERFECT
        : new Route(Link.PERFECT.withLatency(up), Link.PERFECT.withLatency(down));
  }
}
