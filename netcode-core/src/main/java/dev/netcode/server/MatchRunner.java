package dev.netcode.server;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sets up, updates and closes one match's server, on whichever worker has it. Nothing that game
 * code throws gets out.
 */
final class MatchRunner {
  static final long NEVER = Long.MAX_VALUE;

  private static final int MAX_ACTIONS = 4096;

  final String name;
  final HostedMatch handle = new HostedMatch(this);
  final MatchTransport transport;
  final ProblemReporter.Limiter reports = new ProblemReporter.Limiter();

  /** The stranger who had it opened, or null. */
  final @Nullable Object opener;

  volatile long emptyLimitNanos = NEVER;
  volatile boolean draining;
  volatile boolean closing;
  volatile boolean ended;
  volatile @Nullable GameServer<?> server;

  // An update leaves these for the host's thread.
  long dueNanos;
  long tickNanos;
  boolean hasPlayers;
  @Nullable Disconnect ending;

  private final TickPhases phases;
  private final ProblemReporter problems;
  private final List<BiConsumer<HostedMatch, GameServerBuilder<?>>> onOpen;
  private final List<Consumer<ServerWorld>> actions = new ArrayList<>();
  private volatile boolean hasActions;
  private volatile ServerStats lastStats = ServerStats.NONE;
  private @Nullable Function<HostedMatch, @Nullable GameServerBuilder<?>> factory;
  private int phase = -1;

  MatchRunner(
      String name,
      MatchTransport transport,
      @Nullable Object opener,
      TickPhases phases,
      ProblemReporter problems,
      List<BiConsumer<HostedMatch, GameServerBuilder<?>>> onOpen) {
    this.name = name;
    this.transport = transport;
    this.opener = opener;
    this.phases = phases;
    this.problems = problems;
    this.onOpen = onOpen;
    dueNanos = transport.nanoTime();
  }

  static Disconnect unknown(String name) {
    return new Disconnect(Reason.REFUSED, "There is no match named " + name + ".");
  }

  /** Makes the server now, and throws what its start throws. */
  void start(GameServerBuilder<?> original) {
    GameServerBuilder<?> builder = original.copy();
    onOpen.forEach(hook -> hook.accept(handle, builder));
    tickNanos = (long) builder.game().catalog().toNanos(1);
    phase = phases.take();
    try {
      GameServer<?> built =
          builder.buildHosted(
              transport,
              name,
              phases.lastStart(phase, builder.game().tickRate(), transport.nanoTime()),
              fault ->
                  problems.report(
                      this, MatchProblem.Kind.FAULT, "had a fault. " + fault.getMessage(), fault));
      dueNanos = built.nextTickNanos();
      server = built;
    } finally {
      if (server == null) {
        releasePhase();
      }
    }
  }

  /** Leaves making the server to the first update, so that a slow start holds up nobody. */
  void startLater(Function<HostedMatch, @Nullable GameServerBuilder<?>> newFactory) {
    factory = newFactory;
  }

  void submit(Consumer<ServerWorld> action) {
    synchronized (actions) {
      if (actions.size() == MAX_ACTIONS) {
        throw new IllegalStateException(
            handle
                + " has "
                + MAX_ACTIONS
                + " actions waiting. Submit fewer, or close it if it has stopped updating.");
      }
      if (!ended) {
        actions.add(action);
        hasActions = true;
      }
    }
  }

  ServerStats stats() {
    GameServer<?> running = server;
    return running == null ? lastStats : running.stats();
  }

  void update() {
    try {
      if (factory != null) {
        GameServerBuilder<?> builder = factory.apply(handle);
        factory = null;
        if (builder != null) {
          start(builder);
        }
      }
      GameServer<?> running = server;
      if (running == null) {
        ending = unknown(name);
      } else {
        step(running);
      }
    } catch (Throwable thrown) {
      ending = new Disconnect(Reason.ERROR, "The match failed.");
      problems.report(this, MatchProblem.Kind.FAILED, "failed, and has ended.", thrown);
      closeAfterFailure();
    }
  }

  /** Lets go of everything, since the game may keep the handle for ever. */
  void retire() {
    lastStats = stats().retired();
    server = null;
    factory = null;
    synchronized (actions) {
      ended = true;
      actions.clear();
    }
    releasePhase();
  }

  private void step(GameServer<?> running) {
    if (draining) {
      running.drain();
    }
    if (hasActions) {
      runActions(running.world());
    }
    running.update();
    boolean closeWanted = closing;
    // Another thread may have submitted an action and then asked for the close during this update.
    if (closeWanted && hasActions && !running.isClosed()) {
      runActions(running.world());
    }
    if (closeWanted || running.isClosed() || running.isDrained()) {
      running.close();
      ending = new Disconnect(Reason.SERVER_CLOSED, "The match has ended.");
    }
    hasPlayers = running.world().players.size() > 0;
    dueNanos = running.nextTickNanos();
  }

  private void runActions(ServerWorld world) {
    List<Consumer<ServerWorld>> taken;
    synchronized (actions) {
      taken = List.copyOf(actions);
      actions.clear();
      hasActions = false;
    }
    world.entities.faults.call("An action for " + handle, taken, world, world.tick());
  }

  private void closeAfterFailure() {
    GameServer<?> running = server;
    try {
      if (running != null) {
        running.close();
      }
    } catch (Throwable thrown) {
      problems.report(this, MatchProblem.Kind.FAULT, "could not close.", thrown);
    }
  }

  private void releasePhase() {
    if (phase >= 0) {
      phases.release(phase);
      phase = -1;
    }
  }
}
