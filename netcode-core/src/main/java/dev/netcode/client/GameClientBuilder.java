package dev.netcode.client;

import static dev.netcode.simulation.HooksByType.append;

import dev.netcode.game.Game;
import dev.netcode.game.GameFault;
import dev.netcode.protocol.SendLimits;
import dev.netcode.report.Emitted;
import dev.netcode.report.TickReport;
import dev.netcode.report.Transfer;
import dev.netcode.simulation.HooksByType;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.MatchNames;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Sets up clients. Hooks add up, and run inside {@link GameClient#update} in the order given. What
 * one throws is logged and passed to {@link #onFault}, and the update goes on.
 *
 * @param <I> the input record
 */
public final class GameClientBuilder<I> {
  private static final int MIN_HISTORY_TICKS = 4;
  private static final int MAX_HISTORY_TICKS = 4096;
  private static final Duration MAX_EXTRA_LEAD = Duration.ofMillis(250);

  private final Game<I> game;
  private final ClientSettings settings;

  GameClientBuilder(Game<I> game, ClientSettings settings) {
    this.game = game;
    this.settings = settings;
  }

  /** Returns the game. */
  public Game<I> game() {
    return game;
  }

  /** Returns a builder with the same settings and hooks, which can be changed on its own. */
  public GameClientBuilder<I> copy() {
    return new GameClientBuilder<>(game, settings.copy());
  }

  /**
   * Names the match to join on a host that runs several. Letter case and spaces around it do not
   * matter. A ticket for a match needs no name here, and a single server ignores it.
   *
   * @param name 1 to 64 ASCII letters, digits and the characters {@code . _ -}
   */
  public GameClientBuilder<I> match(String name) {
    settings.match = MatchNames.normalize(name);
    return this;
  }

  /**
   * Sets how many ticks of inputs and states are kept for replay, from 4 to 4,096. A snapshot that
   * is older than that causes a reset. The default is two seconds' worth.
   */
  public GameClientBuilder<I> historyTicks(int ticks) {
    if (ticks < MIN_HISTORY_TICKS || ticks > MAX_HISTORY_TICKS) {
      throw new IllegalArgumentException(
          String.format(
              "The history is %d ticks. Use %d to %d.",
              ticks, MIN_HISTORY_TICKS, MAX_HISTORY_TICKS));
    }
    settings.historyTicks = ticks;
    return this;
  }

  /**
   * Runs ahead by up to 250 ms more than the link calls for, so that a sudden pause of that length,
   * in the client or on the way, makes no input late. Others see this player's moves that much
   * later, and replays are that much longer. The default is zero.
   */
  public GameClientBuilder<I> extraLead(Duration lead) {
    if (lead.isNegative() || lead.compareTo(MAX_EXTRA_LEAD) > 0) {
      throw new IllegalArgumentException("The extra lead is " + lead + ". Use 0 to 250 ms.");
    }
    settings.extraLeadNanos = lead.toNanos();
    return this;
  }

  /** Sets the time in which half of a correction fades from the screen. The default is 50 ms. */
  public GameClientBuilder<I> smoothingHalfLife(Duration halfLife) {
    if (halfLife.isNegative() || halfLife.isZero()) {
      throw new IllegalArgumentException(
          "The half-life must be positive. To switch smoothing off, use snapDistance(0).");
    }
    settings.smoothingHalfLifeNanos = halfLife.toNanos();
    return this;
  }

  /**
   * Sets the size, in world units, above which a correction snaps instead of fading. The default is
   * 5, which suits metres. Raise it for a world in pixels.
   */
  public GameClientBuilder<I> snapDistance(double distance) {
    if (!(distance >= 0)) {
      throw new IllegalArgumentException("The snap distance is " + distance + ". Use 0 or more.");
    }
    settings.snapDistance = distance;
    return this;
  }

  /** Caps what is sent, headers included. Inputs always go. The default is 256,000. */
  public GameClientBuilder<I> bytesPerSecond(int limit) {
    settings.bytesPerSecond = SendLimits.checkedBytesPerSecond(limit);
    return this;
  }

  /**
   * Sets how long a client that has reached the server waits for its game to answer, from a second
   * to a day. The default is 30 seconds. A client of a server in the same process waits for ever.
   */
  public GameClientBuilder<I> joinTimeout(Duration limit) {
    settings.joinTimeoutNanos = checkedTimeoutNanos("join", limit);
    return this;
  }

  /**
   * Sets how long a player stays while {@link GameClient#isServerStalled the server is stalled},
   * from a second to a day. It should outlast the server's longest level load. The default is two
   * minutes. A client of a server in the same process stays for ever.
   */
  public GameClientBuilder<I> stallTimeout(Duration limit) {
    settings.stallTimeoutNanos = checkedTimeoutNanos("stall", limit);
    return this;
  }

  /** Has {@link GameClient#bytesByUse()} count each field apart, which slows decoding a little. */
  public GameClientBuilder<I> measureFields() {
    settings.measuringFields = true;
    return this;
  }

  /**
   * Has the client acknowledge snapshots without decoding any entity but the one that it controls.
   * The server does the same work for it, so one machine can run many more such clients in a load
   * test.
   */
  public GameClientBuilder<I> ignoreOtherEntities() {
    settings.decodingEntities = false;
    return this;
  }

  /** Adds a listener for every tick, with its outcome and corrections. */
  public GameClientBuilder<I> onTick(Consumer<TickReport> hook) {
    settings.onTick = append(settings.onTick, hook);
    return this;
  }

  /** Adds a hook for each entity of a kind, in the first frame that draws it. */
  @SuppressWarnings("unchecked") // Hooks are filed by kind.
  public <S> GameClientBuilder<I> onAppear(Class<S> kind, Consumer<EntityView<S>> hook) {
    game.catalog().kind(kind);
    settings.onAppear = settings.onAppear.with(kind, entity -> hook.accept((EntityView<S>) entity));
    return this;
  }

  /** Adds a hook for each entity of a kind, in the first frame that no longer draws it. */
  @SuppressWarnings("unchecked") // Hooks are filed by kind.
  public <S> GameClientBuilder<I> onDisappear(
      Class<S> kind, BiConsumer<EntityView<S>, Departure> hook) {
    game.catalog().kind(kind);
    settings.onDisappear =
        settings.onDisappear.with(
            kind, entity -> hook.accept((EntityView<S>) entity, entity.departure()));
    return this;
  }

  /**
   * Adds a hook that gets each event of a type once: at once if this client predicts its entity,
   * and otherwise when the drawing of that entity reaches it. Here, as in the other hooks, the type
   * may be a sealed interface or one of its cases.
   */
  public <E> GameClientBuilder<I> onEvent(Class<E> type, Consumer<Emitted<E>> hook) {
    settings.onEvent = withEventHook(settings.onEvent, type, hook);
    return this;
  }

  /** Adds a hook for predicted events that the server turned out to emit too. */
  public <E> GameClientBuilder<I> onConfirm(Class<E> type, Consumer<Emitted<E>> hook) {
    settings.onConfirm = withEventHook(settings.onConfirm, type, hook);
    return this;
  }

  /** Adds a hook for predicted events that the server turned out not to emit. */
  public <E> GameClientBuilder<I> onCancel(Class<E> type, Consumer<Emitted<E>> hook) {
    settings.onCancel = withEventHook(settings.onCancel, type, hook);
    return this;
  }

  /** Adds a hook for the server's messages of a type, which may be a sealed interface. */
  public <M> GameClientBuilder<I> onMessage(Class<M> type, Consumer<M> hook) {
    settings.onMessage =
        settings.onMessage.withEach(
            game.catalog().messages().casesOf(type), message -> hook.accept(type.cast(message)));
    return this;
  }

  /** Adds a listener for every message that is sent or received, whatever its type. */
  public GameClientBuilder<I> onTransfer(Consumer<Transfer> hook) {
    settings.onTransfer = append(settings.onTransfer, hook);
    return this;
  }

  /** Adds a hook for when the server or the network ends the connection, or refuses it. */
  public GameClientBuilder<I> onDisconnect(Consumer<Disconnect> hook) {
    settings.onDisconnect = append(settings.onDisconnect, hook);
    return this;
  }

  /** Adds a hook for exceptions from the game's motors and hooks. */
  public GameClientBuilder<I> onFault(Consumer<GameFault> hook) {
    settings.onFault = append(settings.onFault, hook);
    return this;
  }

  /** Makes a client, which owns the transport from now on and closes it even if this fails. */
  public GameClient<I> build(ClientTransport transport) {
    ClientSettings fixed = settings.copy();
    ClientHooks hooks = new ClientHooks(fixed, game.tickRate());
    try {
      return new GameClient<>(game.catalog(), fixed, transport, hooks);
    } catch (RuntimeException | Error failure) {
      hooks.faults.closeMotors(hooks.tick);
      transport.close();
      throw failure;
    }
  }

  private static long checkedTimeoutNanos(String name, Duration limit) {
    if (limit.compareTo(Duration.ofSeconds(1)) < 0 || limit.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException(
          "The " + name + " timeout is " + limit + ". Use 1 second to 24 hours.");
    }
    return limit.toNanos();
  }

  @SuppressWarnings("unchecked") // Hooks are filed by type.
  private <E> HooksByType<Emitted<?>> withEventHook(
      HooksByType<Emitted<?>> hooks, Class<E> type, Consumer<Emitted<E>> hook) {
    return hooks.withEach(
        game.catalog().events().casesOf(type), emitted -> hook.accept((Emitted<E>) emitted));
  }
}
