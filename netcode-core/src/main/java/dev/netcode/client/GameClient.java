package dev.netcode.client;

import dev.netcode.acks.Acks;
import dev.netcode.bridge.ClientInspection;
import dev.netcode.catalog.Catalog;
import dev.netcode.field.EntityId;
import dev.netcode.game.Game;
import dev.netcode.messaging.MessageChannel;
import dev.netcode.protocol.ClientSession;
import dev.netcode.protocol.SendLimits;
import dev.netcode.simulation.UpdateGuard;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One player's end of a game. Call {@link #update} once a frame, then draw {@link #entities}. Use
 * it from one thread at a time; only {@link #close} may be called from another.
 *
 * @param <I> the input record
 */
public final class GameClient<I> implements AutoCloseable {
  private static final double NANOS_PER_MILLI = 1e6;

  private final Catalog<I> catalog;
  private final ClientTransport transport;
  private final ClientLoop<I> loop;
  private final ClientSession<I> session;
  private final UpdateGuard guard;
  private final ClientHooks hooks;

  GameClient(
      Catalog<I> catalog, ClientSettings settings, ClientTransport transport, ClientHooks hooks) {
    this.hooks = hooks;
    this.catalog = catalog;
    this.transport = transport;
    guard = new UpdateGuard(this::shutDown);
    loop = new ClientLoop<>(catalog, settings, transport, guard, hooks);
    session = loop.session;
  }

  /** Starts setting up a client. */
  public static <I> GameClientBuilder<I> builder(Game<I> game) {
    ClientSettings settings = new ClientSettings();
    settings.historyTicks = 2 * game.tickRate();
    return new GameClientBuilder<>(game, settings);
  }

  /**
   * Reads the network, predicts the ticks that are due, sends their inputs and runs the hooks. Call
   * it once a frame, at any frame rate, from the start. It never blocks, and does nothing once the
   * connection has ended.
   *
   * @param input what the player is doing in this frame
   */
  public void update(I input) {
    Objects.requireNonNull(input, "The input is null. Pass one in every frame, even an idle one.");
    if (guard.enter()) {
      try {
        loop.update(input);
      } finally {
        guard.leave();
      }
    }
  }

  /** Returns the entities of a kind that are present, in id order, as an immutable list. */
  @SuppressWarnings("unchecked") // The scene files each view under its own kind.
  public <S> List<EntityView<S>> entities(Class<S> kind) {
    guard.checkThread();
    return (List<EntityView<S>>) (List<?>) loop.scene.all(catalog.kind(kind));
  }

  /**
   * Returns an entity, or null if none of that id and kind is present. A spawn's provisional id
   * goes on working once it is confirmed.
   */
  public <S> @Nullable EntityView<S> find(EntityId id, Class<S> kind) {
    return ifOfKind(loop.scene.find(loop.bodies.resolve(id).value()), kind);
  }

  /**
   * Returns the entity that this client controls, or null if it controls none of that kind. Of
   * several it returns the main one, or else that with the lowest id.
   */
  public <S> @Nullable EntityView<S> controlled(Class<S> kind) {
    return ifOfKind(loop.scene.controlled(catalog.kind(kind)), kind);
  }

  /**
   * Returns all the entities of a kind that this client controls, in id order, as an immutable
   * list.
   */
  @SuppressWarnings("unchecked") // The scene compares the kinds.
  public <S> List<EntityView<S>> allControlled(Class<S> kind) {
    guard.checkThread();
    return (List<EntityView<S>>) (List<?>) loop.scene.allControlled(catalog.kind(kind));
  }

  /**
   * Sends a registered message of up to 1 MiB. It arrives once and in order, or the connection
   * ends. It may be sent while still connecting.
   *
   * @throws IllegalStateException if 4 MiB are unacknowledged; see {@link #trySend}
   */
  public void send(Object message) {
    if (!trySend(message) && loop.disconnect == null) {
      throw new IllegalStateException(
          String.format(
              "Messages of %d bytes are still unacknowledged, and the limit is %d. Use trySend, and send the rest later.",
              session.channel.queuedBytes(), SendLimits.MAX_QUEUED_BYTES));
    }
  }

  /**
   * Like {@link #send}, but returns false and sends nothing if the queue has no room or the
   * connection has ended.
   */
  public boolean trySend(Object message) {
    guard.checkThread();
    return session.channel.offer(
        catalog.messages().encode(message, MessageChannel.MAX_MESSAGE_BYTES), 0);
  }

  /** Sends a registered message of up to 1,000 bytes. It arrives at most once, in any order. */
  public void sendUnreliable(Object message) {
    guard.checkThread();
    session.channel.offerUnreliable(
        catalog.messages().encode(message, MessageChannel.MAX_UNRELIABLE_BYTES));
  }

  /** Returns the state. It is connecting until the server has admitted this client. */
  public ConnectionState state() {
    if (loop.disconnect != null) {
      return ConnectionState.CLOSED;
    }
    if (!loop.isPlaying()) {
      return ConnectionState.CONNECTING;
    }
    // An end is shown only once an update has learnt its reason.
    return transport.state() == ConnectionState.RECONNECTING
        ? ConnectionState.RECONNECTING
        : ConnectionState.CONNECTED;
  }

  /**
   * Says whether, as of the last update, the connection is up but the server's game has sent
   * nothing for a second or more, as while it loads a level. An outage looks the same until the
   * transport notices it and the state becomes reconnecting.
   *
   * @see GameClientBuilder#stallTimeout
   */
  public boolean isServerStalled() {
    return loop.disconnect == null && loop.watch.isStalled();
  }

  /** Returns why the connection ended, or null if it has not. */
  public @Nullable Disconnect disconnect() {
    return loop.disconnect;
  }

  /** Returns the id of this client's player on the server, or -1 while connecting. */
  public long playerId() {
    return session.playerId();
  }

  /** Returns the newest predicted tick. */
  public long tick() {
    return loop.reconciler.tick();
  }

  /** Returns the moment at which entities that are not predicted are drawn, in ticks. */
  public double viewTick() {
    return loop.frame.viewTick;
  }

  /** Returns the state of the link now. */
  public ClientStats stats() {
    Acks acks = session.channel.acks();
    return new ClientStats(
        (double) acks.roundTripNanos() / NANOS_PER_MILLI,
        (double) acks.jitterNanos() / NANOS_PER_MILLI,
        acks.incomingLoss(),
        catalog.toNanos(loop.clocks.prediction.marginTicks()) / NANOS_PER_MILLI,
        loop.clocks.view.delayNanos() / NANOS_PER_MILLI,
        loop.clocks.view.isExtrapolating(),
        session.inputs.lateInputs(),
        loop.reporter.totalCorrections(),
        loop.reporter.totalResets(),
        session.channel.bytesSent(),
        session.inputBytesSent(),
        session.channel.bytesReceived(),
        session.malformedDatagrams(),
        loop.events.inbox.dropped());
  }

  /**
   * Returns what the bytes received so far were spent on. With {@link
   * GameClientBuilder#measureFields()} there is a key for each field, such as {@code
   * Runner.position.x}, or {@code (own state).Runner.position.x} for the controlled entity. The
   * other keys are in brackets, and count what no field does.
   */
  public Map<String, Double> bytesByUse() {
    guard.checkThread();
    return session.bytesByUse();
  }

  /** Switches parts of the presentation off or on. */
  public void draw(Drawing drawing) {
    guard.checkThread();
    loop.frame.predicting = drawing.prediction();
    loop.frame.smoothing = drawing.smoothing();
    loop.frame.interpolating = drawing.interpolation();
    loop.frame.number++;
  }

  /** {@link dev.netcode.bridge.Internals} finds this method by its name. */
  ClientInspection inspection() {
    return new ClientInspector(loop, catalog.ticksPerSnapshot());
  }

  /**
   * Leaves the game, and closes the transport and the motors. If the server has admitted this
   * client, queued reliable messages arrive first. Over a network this waits for them, for up to 10
   * seconds, or about 2 if the server is silent.
   */
  @Override
  public void close() {
    guard.close();
  }

  private void shutDown() {
    if (loop.disconnect == null) {
      loop.disconnect = new Disconnect(Disconnect.Reason.LEFT, "This client was closed.");
    }
    try {
      Farewell farewell = session.farewell();
      if (farewell == null) {
        transport.close();
      } else {
        transport.close(farewell);
      }
    } finally {
      hooks.faults.closeMotors(hooks.tick);
    }
  }

  @SuppressWarnings("unchecked") // The kinds are compared.
  private <S> @Nullable EntityView<S> ifOfKind(@Nullable ClientEntity<?> entity, Class<S> kind) {
    guard.checkThread();
    return catalog.kind(kind) == (entity == null ? null : entity.kind)
        ? (EntityView<S>) entity
        : null;
  }
}
