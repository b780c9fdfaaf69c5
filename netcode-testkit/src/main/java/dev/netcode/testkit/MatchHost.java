package dev.netcode.testkit;

import dev.netcode.game.Game;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameHostBuilder;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.HostedMatch;
import dev.netcode.server.MatchProblem;
import dev.netcode.testkit.network.VirtualNetwork;
import dev.netcode.transport.MatchNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A game's own {@link GameHost} in virtual time, on the caller's thread. One seed always gives the
 * same run.
 *
 * <p>Clients join through a {@link Match}, which {@link #match} and {@link #open} return, and which
 * makes all its usual checks. The matches share one clock and one network, so running any of them
 * runs them all.
 */
public final class MatchHost implements AutoCloseable {
  final VirtualMatchNetwork network;
  final UpdateQueue updates;
  final SplittableRandom phases;

  private final GameHost host;
  private final List<HostedName> running = new ArrayList<>();
  private final Map<String, HostedName> newest = new HashMap<>();
  private @Nullable MatchProblem failed;
  private boolean expectsFaults;

  private MatchHost(GameHostBuilder builder, long seed) {
    network = new VirtualMatchNetwork(seed);
    phases = new SplittableRandom(seed);
    host =
        builder.copy().onOpen(this::opening).onProblem(this::noteProblem).build(network.server());
    updates = new UpdateQueue(network, host::nextTickNanos, this::update, this::throwPending);
  }

  /** Builds the host. Its builder is copied, so it can be used again. No time has passed yet. */
  public static MatchHost start(GameHostBuilder builder, long seed) {
    return new MatchHost(builder, seed);
  }

  /**
   * Lets a match fail to start, and lets motors and hooks throw in the matches that {@link #match}
   * makes from now on.
   */
  public MatchHost expectFaults() {
    expectsFaults = true;
    return this;
  }

  /** Returns the seed. */
  public long seed() {
    return network().seed();
  }

  /** Returns the game's host, to drain it or read its figures. */
  public GameHost gameHost() {
    return host;
  }

  /** Returns the simulated network. */
  public VirtualNetwork network() {
    return network.network;
  }

  /**
   * Returns the match of a name, without opening it. Its clients ask the host for that name, and
   * the host opens it on demand or refuses them. Once it has ended, the name gives a new match.
   *
   * @throws IllegalArgumentException if the name is in use for another game, or for a match that
   *     was opened before the testkit knew of it
   */
  @SuppressWarnings("unchecked") // The input types are compared first.
  public <I> Match<I> match(String name, Game<I> game) {
    HostedName known = newest.get(MatchNames.normalize(name));
    if (known == null || known.hasEnded()) {
      Match.Builder<I> builder = Match.builder(GameServer.builder(game));
      known = add(name, expectsFaults ? builder.expectFaults() : builder);
    } else if (known.match.game().blankInput().getClass() != game.blankInput().getClass()) {
      throw new IllegalArgumentException(
          "Match "
              + name
              + " plays "
              + known.match.game().name()
              + ". Give that game, or another name.");
    }
    return (Match<I>) known.match;
  }

  /** Opens a match ahead of its players, as {@link GameHost#open} does. */
  public <I> Match<I> open(String name, GameServerBuilder<I> server) {
    return open(name, Match.builder(server));
  }

  /** Opens a match that has observers or other settings. It takes the host's seed. */
  @SuppressWarnings("unchecked") // The match is made from this builder.
  public <I> Match<I> open(String name, Match.Builder<I> builder) {
    HostedName known = newest.get(MatchNames.normalize(name));
    if (known != null && !known.hasEnded()) {
      throw new IllegalStateException("Match " + name + " is in use. Choose another name.");
    }
    HostedName added = add(name, builder);
    try {
      host.open(name, builder.server());
    } catch (RuntimeException | Error refused) {
      running.remove(added);
      newest.remove(added.name);
      throw refused;
    }
    added.noteServer();
    return (Match<I>) added.match;
  }

  /** Lets time pass. */
  public void run(Duration length) {
    updates.advance(length, () -> false);
  }

  /**
   * Lets time pass until a condition holds. It is checked after every update of any endpoint.
   *
   * @throws AssertionError if it does not hold within the limit
   */
  public void runUntil(BooleanSupplier condition, Duration limit) {
    if (!updates.advance(limit, condition)) {
      throw new AssertionError(
          "The condition did not hold within " + limit.toMillis() + " ms (" + this + ")");
    }
  }

  /**
   * Closes every match, and then the host.
   *
   * @throws AssertionError if there is a failure that has not been thrown yet
   */
  @Override
  public void close() {
    try (host) {
      running.forEach(each -> each.match.close());
    }
    throwPending();
  }

  @Override
  public String toString() {
    return "host, seed " + seed();
  }

  private HostedName add(String name, Match.Builder<?> builder) {
    HostedName added = new HostedName(this, MatchNames.normalize(name), builder);
    if (host.find(name) != null) {
      throw new IllegalArgumentException(
          "Match "
              + name
              + " was opened without its checks. Call match() before it opens, or use open().");
    }
    running.add(added);
    newest.put(added.name, added);
    return added;
  }

  private void opening(HostedMatch handle, GameServerBuilder<?> server) {
    HostedName known = newest.get(handle.name());
    if (known != null && known.isWaiting()) {
      known.opening(handle, server);
    } else if (known != null && known.hasNewcomer()) {
      known.match.reportFailure(
          "A client has opened a new match of this name, so it cannot be checked against the one that ended. Wait for the end, and call match() again");
    }
  }

  private void noteProblem(MatchProblem problem) {
    if (failed == null
        && problem.kind() == MatchProblem.Kind.FAILED
        && (!expectsFaults || problem.cause() instanceof AssertionError)) {
      failed = problem;
    }
  }

  private boolean update() {
    host.update();
    running.forEach(HostedName::noteServer);
    for (HostedName over : running.stream().filter(HostedName::isOver).toList()) {
      running.remove(over);
      newest.remove(over.name, over);
      over.match.clients().forEach(updates::remove);
      over.match.close();
    }
    return network.nanosAtServerReading(host.nextTickNanos()) > network.nowNanos();
  }

  private void throwPending() {
    MatchProblem problem = failed;
    if (problem != null) {
      failed = null;
      throw new AssertionError(problem + " (" + this + ")", problem.cause());
    }
    for (int index = 0; index < running.size(); index++) {
      running.get(index).match.failures.throwPending();
    }
  }
}
