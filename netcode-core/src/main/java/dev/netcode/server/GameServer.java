package dev.netcode.server;

import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.Catalog;
import dev.netcode.field.EntityId;
import dev.netcode.game.Game;
import dev.netcode.input.HeldInput;
import dev.netcode.input.SharedInputState;
import dev.netcode.prediction.ExactStateCodec;
import dev.netcode.protocol.Hello;
import dev.netcode.protocol.SendLimits;
import dev.netcode.protocol.ServerSession;
import dev.netcode.simulation.FaultReporter;
import dev.netcode.simulation.UpdateGuard;
import dev.netcode.timing.ServerClock;
import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The authority of one match. Call {@link #run}, or {@link #update} from a loop of your own, on one
 * thread at a time. Any thread may call {@link #stats}, {@link #drain} and {@link #close}.
 *
 * @param <I> the input record
 */
public final class GameServer<I> implements AutoCloseable {
  // While catching up, only the newest few snapshots are worth their cost.
  private static final int MAX_SNAPSHOTS_PER_UPDATE = 2;

  private final Catalog<I> catalog;
  private final ServerSettings settings;
  private final ServerTransport transport;
  private final UpdateGuard guard = new UpdateGuard(this::shutDown);
  private final ServerMeters meters = new ServerMeters();
  private final SendOrder sendOrder = new SendOrder();
  private final FaultReporter faults;
  private final EntityStore entities;
  private final ServerWorld world;
  private final ServerClock clock;
  private final PlayerRegistry<I> registry;
  private final PendingConnections pendingConnections;
  private final Function<Connection, Receiver> acceptor;

  GameServer(
      Catalog<I> catalog,
      ServerSettings settings,
      ServerTransport transport,
      FaultReporter faults) {
    this.catalog = catalog;
    this.settings = settings;
    this.transport = transport;
    this.faults = faults;
    UnaryOperator<I> neutral = neutralInput();
    entities =
        new EntityStore(
            catalog,
            settings,
            last -> neutral.apply(catalog.input().type().cast(last)),
            faults,
            guard);
    world = entities.serverWorld;
    settings.onStart.forEach(hook -> hook.accept(world));
    entities.ids.start();
    clock =
        new ServerClock(
            catalog.tickRate(),
            settings.firstTick,
            settings.originNanos != null ? settings.originNanos : transport.nanoTime());
    Hello hello = new Hello(catalog);
    SendLimits limits =
        new SendLimits(
            transport.maxPayloadBytes(), settings.bytesPerSecond, SendLimits.MAX_QUEUED_BYTES);
    registry =
        new PlayerRegistry<>(
            world,
            settings,
            new ServerSession.Shared<>(
                catalog,
                hello,
                limits,
                new SharedInputState<>(
                    catalog.input(), catalog.tickRate(), neutral, entities.provisionalIds::resolve),
                new ExactStateCodec(catalog),
                new BitWriter()),
            clock,
            meters);
    pendingConnections =
        new PendingConnections(
            new ServerEntrance(registry, hello, settings.match, entities), settings.admission);
    acceptor = pendingConnections::accept;
  }

  /** Starts setting up a server. */
  public static <I> GameServerBuilder<I> builder(Game<I> game) {
    ServerSettings settings = new ServerSettings();
    settings.maxRewindNanos =
        Math.min(settings.maxRewindNanos, GameServerBuilder.longestRewindNanos(game));
    return new GameServerBuilder<>(game, settings);
  }

  /** Returns the entities and players. */
  public ServerWorld world() {
    return world;
  }

  /**
   * Updates at the tick rate until the server is closed, the thread is interrupted, or the last
   * player has left after {@link #drain}.
   */
  public void run() {
    if (!guard.enter()) {
      return;
    }
    try {
      while (!guard.isClosing() && !Thread.currentThread().isInterrupted()) {
        step();
        if (isDrained()) {
          return;
        }
        transport.waitUntil(nextTickNanos());
      }
    } finally {
      guard.leave();
    }
  }

  /**
   * Reads the network, runs the ticks that are due and sends their snapshots. It never blocks, and
   * does nothing once the server is closed. Call it at {@link #nextTickNanos}, or more often.
   */
  public void update() {
    if (guard.enter()) {
      try {
        step();
      } finally {
        guard.leave();
      }
    }
  }

  /** Returns when the next tick is due, on the transport's clock. */
  public long nextTickNanos() {
    return clock.nanosAt(entities.tick + 1);
  }

  /** Returns the present moment in ticks. Tick {@code n} is due when this reaches {@code n}. */
  public double clockTick() {
    return clock.ticksAt(transport.nanoTime());
  }

  /** Does {@link ServerWorld#drain}. */
  public void drain() {
    world.drain();
  }

  /**
   * Returns the figures as of the last tick. Sums over players lag by a tick for each 64 of them.
   */
  public ServerStats stats() {
    return meters.read(faults.count(), transport.drops(), pendingConnections);
  }

  /**
   * Runs the leave hooks, tells every client, and closes the transport and the motors. Over a
   * network it waits for queued reliable messages to arrive, for up to 10 seconds. From another
   * thread, such as a shutdown hook, it waits for the tick in progress. From a hook it takes effect
   * after the update.
   */
  @Override
  public void close() {
    guard.close();
  }

  boolean isDrained() {
    return world.isDraining() && world.players.size() == 0;
  }

  boolean isClosed() {
    return guard.isClosing();
  }

  private void step() {
    long startNanos = transport.nanoTime();
    // The clock is read first. After a stall it drops time, and arrivals must be dated by the
    // corrected clock.
    int due = clock.dueTicks(startNanos, entities.tick);
    pendingConnections.update(startNanos);
    transport.poll(acceptor);
    registry.update(startNanos);
    registry.removeLeavers();
    long tickStartNanos = startNanos;
    for (int left = due; left > 0; left--) {
      runTick(left <= MAX_SNAPSHOTS_PER_UPDATE * catalog.ticksPerSnapshot());
      if (left > 1) {
        tickStartNanos = reportTickTime(tickStartNanos);
      }
    }
    transport.flush();
    if (due > 0) {
      meters.publish(world.players.list(), entities.count);
      meters.timed(
          due, transport.nanoTime() - startNanos, catalog.toNanos(due), clock.droppedTicks());
      reportTickTime(tickStartNanos);
    }
  }

  /** Returns when the next tick starts. */
  private long reportTickTime(long startNanos) {
    if (!settings.onTickTime.isEmpty()) {
      long busyNanos = transport.nanoTime() - startNanos;
      faults.call("The onTickTime hook", settings.onTickTime, busyNanos, entities.tick);
    }
    return transport.nanoTime();
  }

  private void runTick(boolean sending) {
    List<Player> players = world.players.list();
    for (int index = 0; index < players.size(); index++) {
      entities.control.applyInput(players.get(index));
    }
    entities.runTick();
    faults.call("The onTick hook", settings.onTick, world, entities.tick);
    registry.removeLeavers();
    entities.endTick();
    if (entities.tick % catalog.ticksPerSnapshot() == 0) {
      long snapshot = entities.tick / catalog.ticksPerSnapshot();
      entities.replicator.beginSnapshot(snapshot);
      if (sending) {
        sendSnapshot(snapshot);
      }
    }
  }

  private void sendSnapshot(long snapshot) {
    long nowNanos = transport.nanoTime();
    List<Player> players = world.players.list();
    sendOrder.sort(players);
    for (int turn = 0; turn < players.size(); turn++) {
      Player player = players.get(sendOrder.indexAt(turn));
      player.session().look();
      if (player.state() == ConnectionState.CONNECTED) {
        player.session().sendSnapshot(snapshot, player.controlled, nowNanos);
      }
    }
    entities.replicator.endSnapshot(players.size());
  }

  /**
   * Returns the game's rule for a missing input, wrapped so that it cannot throw or return a press.
   */
  private UnaryOperator<I> neutralInput() {
    UnaryOperator<I> usual =
        guarded(
            "The input's constructor, which must accept a neutral input,",
            SharedInputState.defaultNeutral(catalog.input()),
            last -> catalog.input().blank());
    UnaryOperator<I> custom = catalog.neutralInput();
    if (custom == null) {
      return usual;
    }
    HeldInput<I> held = new HeldInput<>(catalog.input());
    return guarded("The neutralInput rule", last -> held.withoutPresses(custom.apply(last)), usual);
  }

  private UnaryOperator<I> guarded(
      String culprit, UnaryOperator<I> rule, UnaryOperator<I> fallback) {
    return last -> {
      try {
        return rule.apply(last);
      } catch (Throwable thrown) {
        faults.report(culprit, EntityId.NONE, world().tick(), thrown);
        return fallback.apply(last);
      }
    };
  }

  private void shutDown() {
    try {
      Disconnect why = new Disconnect(Disconnect.Reason.SERVER_CLOSED, "The server has shut down.");
      // A client may have sent its last messages and closed since the last update, as a host does.
      pendingConnections.close();
      transport.poll(acceptor);
      world.players.list().forEach(player -> player.end(why));
      registry.removeLeavers();
      meters.publish(world.players.list(), entities.count);
    } finally {
      try {
        transport.close();
      } finally {
        faults.closeMotors(entities.tick);
        entities.recordingHooks.finish();
      }
    }
  }
}
