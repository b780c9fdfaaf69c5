package dev.netcode.testkit;

import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.audit.MatchAudits;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Link;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Lets time pass for one match, and drains it. */
final class Scheduler<I> implements MatchAudits.MatchAccess {
  // Longer than a connection takes to resume or to time out.
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(45);
  // What a client needs of its history beyond the round trip.
  private static final Duration LEAD = Duration.ofMillis(150);
  private static final double LONGEST_FRAME_NANOS = 100e6;

  private final Match<I> match;

  Scheduler(Match<I> match) {
    this.match = match;
  }

  @Override
  public ServerWorld world() {
    return match.world();
  }

  @Override
  public long nowNanos() {
    return match.nowNanos();
  }

  @Override
  public void reportFailure(String message) {
    match.reportFailure(message);
  }

  /** Says whether the condition came to hold in time. */
  boolean advance(Duration length, BooleanSupplier done) {
    try {
      return match.updates.advance(length, done);
    } catch (AssertionError failure) {
      throw match.failures.adopt(failure);
    }
  }

  /** Ends the faults, and runs until every client has converged or the time is up. */
  void drain() {
    match.updates.stallServerUntil(0);
    match.clients().forEach(this::endFaults);
    long endNanos = match.nowNanos() + DRAIN_LIMIT.toNanos();
    match.audits.beginDrain();
    try {
      while (true) {
        long snapshot = snapshot();
        advance(Duration.ofSeconds(1), () -> snapshot() != snapshot);
        String problem = match.audits.unsettled();
        if (problem == null) {
          return;
        }
        if (match.nowNanos() >= endNanos) {
          throw match.failures.raise("The match did not converge after draining: " + problem);
        }
      }
    } finally {
      match.audits.history.setDraining(false);
    }
  }

  private long snapshot() {
    return match.world().tick() / match.game().ticksPerSnapshot();
  }

  private void endFaults(MatchClient<I> client) {
    client.hold(match.game().blankInput()).cut(Duration.ZERO).setRoute(calmRoute(client));
    client.line.endOwnFaults();
    client.frameNanos = Math.min(client.frameNanos, LONGEST_FRAME_NANOS);
    match.updates.move(
        client, Math.min(client.nextFrameNanos, (double) match.nowNanos() + client.frameNanos));
  }

  /** Keeps the latency if it can, because a client's clock takes time to follow a sudden drop. */
  private Route calmRoute(MatchClient<I> client) {
    Duration up = client.route().link(Direction.UP).medianDelay();
    Duration down = client.route().link(Direction.DOWN).medianDelay();
    Duration history =
        Duration.ofSeconds(client.audited().inspection().historyTicks())
            .dividedBy(match.game().tickRate());
    return up.plus(down).plus(LEAD).compareTo(history) > 0
        ? Route.PERFECT
        : new Route(Link.PERFECT.withLatency(up), Link.PERFECT.withLatency(down));
  }
}
