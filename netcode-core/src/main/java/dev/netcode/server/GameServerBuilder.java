package dev.netcode.server;

import static dev.netcode.simulation.HooksByType.append;

import dev.netcode.game.Game;
import dev.netcode.game.GameFault;
import dev.netcode.history.SampleRing;
import dev.netcode.protocol.SendLimits;
import dev.netcode.report.Emitted;
import dev.netcode.report.Transfer;
import dev.netcode.simulation.FaultReporter;
import dev.netcode.transport.Admission;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.ServerTransport;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Sets up servers. Hooks add up, and run in the order given. An update runs, in this order:
 *
 * <ol>
 *   <li>{@link #onJoin}, {@link #onRejoin} and {@link #onMessage}, as the network brought them,
 *       then {@link #onReady} and {@link #onLeave};
 *   <li>for each tick that is due: the motors, {@link #onEvent}, {@link #onTick}, {@link #onLeave}
 *       for those kicked meanwhile, and the snapshot if one is due.
 * </ol>
 *
 * <p>What a hook throws is logged and passed to {@link #onFault}, and the server goes on. If it was
 * a join, rejoin, ready or message hook, that player is disconnected.
 *
 * @param <I> the input record
 */
public final class GameServerBuilder<I> {
  private static final long MAX_FIRST_TICK = 1L << 39;

  private final Game<I> game;
  private final ServerSettings settings;

  GameServerBuilder(Game<I> game, ServerSettings settings) {
    this.game = game;
    this.settings = settings;
  }

  /** Returns the game. */
  public Game<I> game() {
    return game;
  }

  /** Returns a builder with the same settings and hooks, which can be changed on its own. */
  public GameServerBuilder<I> copy() {
    return new GameServerBuilder<>(game, settings.copy());
  }

  /** Adds a hook that sets up the world, once, inside {@link #build}. What it throws is thrown. */
  public GameServerBuilder<I> onStart(Consumer<ServerWorld> hook) {
    settings.onStart = append(settings.onStart, hook);
    return this;
  }

  /** Adds a hook for the end of each tick, after the motors and before the snapshot. */
  public GameServerBuilder<I> onTick(Consumer<ServerWorld> hook) {
    settings.onTick = append(settings.onTick, hook);
    return this;
  }

  /**
   * Adds a hook that gets the nanoseconds that each tick took, for a histogram or a watchdog.
   * Reading the network counts toward an update's first tick, and flushing toward its last.
   */
  public GameServerBuilder<I> onTickTime(LongConsumer hook) {
    settings.onTickTime = append(settings.onTickTime, hook::accept);
    return this;
  }

  /** Adds a hook for each new player, before they are sent anything. */
  public GameServerBuilder<I> onJoin(Consumer<Player> hook) {
    settings.onJoin = append(settings.onJoin, hook);
    return this;
  }

  /**
   * Keeps a player and their entities for a client that joins again under their identity, as after
   * a crash, and adds a hook for that. The new client knows nothing, and messages that were queued
   * for the old one are gone, so send it what {@link #onJoin} sends. Without such a hook, the old
   * player leaves and a new one joins.
   *
   * @param wait how long a player is kept once their connection has timed out, up to a day.
   *     Meanwhile they are reconnecting and hold their place. The last call sets it.
   */
  public GameServerBuilder<I> onRejoin(Duration wait, Consumer<Player> hook) {
    require(
        !wait.isNegative() && wait.compareTo(Duration.ofDays(1)) <= 0,
        "The wait for a rejoin is " + wait + ". Use 0 to 24 hours.");
    settings.rejoinNanos = wait.toNanos();
    settings.onRejoin = append(settings.onRejoin, hook);
    return this;
  }

  /**
   * Adds a hook for when a client holds all that was in its first view and is sending inputs. It
   * runs again after each {@link #onRejoin}.
   */
  public GameServerBuilder<I> onReady(Consumer<Player> hook) {
    settings.onReady = append(settings.onReady, hook);
    return this;
  }

  /** Adds a hook for each player's end, even when the server closes. Their entities still exist. */
  public GameServerBuilder<I> onLeave(BiConsumer<Player, Disconnect> hook) {
    settings.onLeave =
        append(
            settings.onLeave, player -> hook.accept(player, Objects.requireNonNull(player.ending)));
    return this;
  }

  /**
   * Adds a hook that gets each event of a type that a motor emits, once, with its entity. The type
   * may be a sealed interface.
   */
  public <E> GameServerBuilder<I> onEvent(Class<E> type, BiConsumer<ServerEntity<?>, E> hook) {
    settings.onEvent =
        settings.onEvent.withEach(
            game.catalog().events().casesOf(type),
            emission -> hook.accept(emission.source(), type.cast(emission.event())));
    return this;
  }

  /**
   * Adds a hook for players' messages of a type, which may be a sealed interface. Their fields are
   * within bounds, but untrusted.
   */
  public <M> GameServerBuilder<I> onMessage(Class<M> type, BiConsumer<Player, M> hook) {
    settings.onMessage =
        settings.onMessage.withEach(
            game.catalog().messages().casesOf(type),
            received -> hook.accept(received.sender(), type.cast(received.message())));
    return this;
  }

  /**
   * Adds a listener for every event, whether a motor or server code emits it. It runs in the midst
   * of a tick, and must change nothing.
   */
  public GameServerBuilder<I> onEmit(Consumer<Emitted<?>> hook) {
    settings.onEmit = append(settings.onEmit, hook);
    return this;
  }

  /** Adds a listener for every message that is sent to or received from a player. */
  public GameServerBuilder<I> onTransfer(BiConsumer<Player, Transfer> hook) {
    settings.onTransfer =
        append(settings.onTransfer, seen -> hook.accept(seen.getKey(), seen.getValue()));
    return this;
  }

  /** Adds a hook for exceptions from the game's motors and hooks. */
  public GameServerBuilder<I> onFault(Consumer<GameFault> hook) {
    settings.onFault = append(settings.onFault, hook);
    return this;
  }

  /** Sets who may join. It has 10 seconds to answer. By default everyone may. */
  public GameServerBuilder<I> admission(Admission admission) {
    settings.admission = admission;
    return this;
  }

  /** Sets how many may play at once. The default is 64. */
  public GameServerBuilder<I> maxPlayers(int players) {
    require(players > 0, "The most players is " + players + ". Use 1 or more.");
    settings.maxPlayers = players;
    return this;
  }

  /**
   * Sends a player only the entities within a distance of what they control or watch, with those
   * that are theirs and those with no position. An entity stays until it is a tenth farther. By
   * default everyone gets everything.
   */
  public GameServerBuilder<I> interestRadius(float radius) {
    require(
        radius >= 1e-6 && radius <= 1e15,
        "The interest radius is " + radius + ". Use a positive, finite distance.");
    settings.interestRadius = radius;
    return this;
  }

  /**
   * Hides entities, and their events, from players. The filter is asked about each entity in range
   * but the player's own, at every snapshot and whenever that entity emits. It must change nothing.
   */
  public GameServerBuilder<I> visibility(BiPredicate<Player, ServerEntity<?>> filter) {
    settings.visibility = filter;
    return this;
  }

  /** Sets how often a kind is sent, relative to others, when not all fits. The default is 1. */
  public GameServerBuilder<I> priority(Class<?> kind, float weight) {
    game.catalog().kind(kind);
    require(
        weight >= 0.001f && weight <= 1000, "The priority is " + weight + ". Use 0.001 to 1000.");
    Map<Class<?>, Float> priorities = new HashMap<>(settings.priorities);
    priorities.put(kind, weight);
    settings.priorities = priorities;
    return this;
  }

  /**
   * Caps what each player is sent, headers included. Less is sent while the link is congested, but
   * a player's own state always goes. The default is 256,000.
   */
  public GameServerBuilder<I> bytesPerSecond(int limit) {
    settings.bytesPerSecond = SendLimits.checkedBytesPerSecond(limit);
    return this;
  }

  /**
   * Sets how fast each player's messages are taken, in bursts of up to two seconds' worth. Reliable
   * ones beyond that wait at the client. Unreliable ones have the same rate to themselves, and are
   * dropped beyond it. Messages of over 8 KiB have eight times the bytes to themselves, unless a
   * hook passes them on. The default is 300 messages and 32,000 bytes.
   */
  public GameServerBuilder<I> messageRate(int messagesPerSecond, int bytesPerSecond) {
    require(
        messagesPerSecond > 0 && bytesPerSecond > 0,
        "The rate is "
            + messagesPerSecond
            + " messages and "
            + bytesPerSecond
            + " bytes. Use 1 or more of each.");
    settings.messagesPerSecond = messagesPerSecond;
    settings.messageBytesPerSecond = bytesPerSecond;
    return this;
  }

  /** Caps {@link Player#rewind}, at up to 62 snapshots. The default is 500 ms, or that if less. */
  public GameServerBuilder<I> maxRewind(Duration cap) {
    require(
        !cap.isNegative() && cap.compareTo(Duration.ofNanos(longestRewindNanos(game))) <= 0,
        String.format(
            "The rewind cap is %s. Use 0 to %d ms at this snapshot rate.",
            cap, longestRewindNanos(game) / 1_000_000));
    settings.maxRewindNanos = cap.toNanos();
    return this;
  }

  /**
   * Codes entities only against snapshots that the client has acknowledged. That takes up to twice
   * the bits, but a lost datagram never spoils another.
   */
  public GameServerBuilder<I> acknowledgedBaselinesOnly() {
    settings.chains = false;
    return this;
  }

  /** Varies {@link dev.netcode.game.Step#random()} from match to match. The default is 0. */
  public GameServerBuilder<I> seed(long seed) {
    settings.seed = seed;
    return this;
  }

  /** Sets the tick at which the world starts, as for a saved one. The default is 0. */
  public GameServerBuilder<I> firstTick(long tick) {
    require(tick >= 0 && tick <= MAX_FIRST_TICK, "The first tick is " + tick + ". Use 0 to 2^39.");
    settings.firstTick = tick;
    return this;
  }

  /** Makes a server, which owns the transport from now on and closes it even if this fails. */
  public GameServer<I> build(ServerTransport transport) {
    FaultReporter faults = new FaultReporter(game.tickRate(), settings.onFault);
    try {
      return new GameServer<>(game.catalog(), settings.copy(), transport, faults);
    } catch (RuntimeException | Error failure) {
      faults.closeMotors(settings.firstTick);
      transport.close();
      throw failure;
    }
  }

  /** Makes the server of a host's match. The first hook gets its faults too. */
  GameServer<I> buildHosted(
      ServerTransport transport, String match, long originNanos, Consumer<GameFault> onFault) {
    GameServerBuilder<I> hosted = copy().onFault(onFault);
    hosted.settings.match = match;
    hosted.settings.originNanos = originNanos;
    return hosted.build(transport);
  }

  static long longestRewindNanos(Game<?> game) {
    return (long) game.catalog().toNanos((SampleRing.SPAN - 2.0) * game.ticksPerSnapshot());
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
