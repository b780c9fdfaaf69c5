package dev.netcode.server;

import dev.netcode.bridge.PlayerInspection;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.ControlMode;
import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.history.IdTable;
import dev.netcode.input.ViewClaim;
import dev.netcode.math.Vec3;
import dev.netcode.protocol.MessageStamp;
import dev.netcode.protocol.PacketChannel;
import dev.netcode.protocol.SendLimits;
import dev.netcode.protocol.ServerSession;
import dev.netcode.replication.ReplicatedEntity;
import dev.netcode.replication.Viewpoint;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Someone who has joined. The object stays the same if their connection resumes, or if they join
 * again in a game that has a {@link GameServerBuilder#onRejoin} hook. Once they have left it keeps
 * only its last figures, and what is sent to it is dropped.
 */
public final class Player {
  /** The most entities that one player controls at once. */
  public static final int MAX_CONTROLLED = 16;

  private static final double NANOS_PER_MILLI = 1e6;

  private final PlayerRegistry<?> registry;
  private final ServerWorld world;
  private final long id;
  private final String identity;
  private final RewindLimit rewindLimit;
  final Viewpoint viewpoint;
  final IdTable<ServerBody<?>> owned = new IdTable<>();
  private PlayerConnection connection;

  // The main controlled entity, and the others. Only ControlAssignments changes them.
  @Nullable ServerBody<?> controlled;
  final IdTable<ServerBody<?>> additional = new IdTable<>();

  @Nullable Disconnect ending;

  private @Nullable PlayerStats lastStats;
  private @Nullable Object lastInput;

  boolean gone;

  Player(
      PlayerRegistry<?> registry,
      ServerWorld world,
      long id,
      String identity,
      ServerSettings settings,
      Function<Player, PlayerConnection> connector) {
    this.registry = registry;
    this.world = world;
    this.id = id;
    this.identity = identity;

    rewindLimit = new RewindLimit(world.entities.catalog, settings.maxRewindNanos);
    BiPredicate<Player, ServerEntity<?>> filter = settings.visibility;
    viewpoint = new Viewpoint(id, filter == null ? null : entity -> isVisible(entity, filter));
    connection = connector.apply(this);
  }

  /** Returns a number from 1 up that this server gives nobody else. The client knows it too. */
  public long id() {
    return id;
  }

  /** Returns who the admission said this is, or the empty string on a server without one. */
  public String identity() {
    return identity;
  }

  /** Returns where the client is now, for logs. */
  public String address() {
    return connection.address();
  }

  /** Returns the state of the connection. */
  public ConnectionState state() {
    if (ending != null) {
      return ConnectionState.CLOSED;
    }
    return connection.state();
  }

  /** Returns the world that this player is in. */
  public ServerWorld world() {
    return world;
  }

  /**
   * Adds an entity that belongs to this player: their client predicts it and gets its owner-only
   * fields, and it is removed when they leave. If its kind takes input, they now control it and no
   * other.
   *
   * @throws IllegalStateException if the player has left
   */
  public <S> ServerEntity<S> spawn(S state) {
    requirePresent();
    ServerBody<S> body = world.entities.spawn(state, this);
    if (body.kind().controlMode() == ControlMode.INPUT) {
      control(body);
    }
    return body;
  }

  /**
   * Like {@link #spawn}, but this player controls the new entity besides those that they control
   * already, as {@link #controlAdditional} has it.
   *
   * @throws IllegalArgumentException if its kind takes no input
   * @throws IllegalStateException if the player has left, or controls {@value #MAX_CONTROLLED}
   *     already
   */
  public <S> ServerEntity<S> spawnAdditional(S state) {
    requirePresent();
    ControlAssignments.requireTakesInput(world.entities.catalog.kindOf(state));
    ControlAssignments.requireRoom(this);
    ServerBody<S> body = world.entities.spawn(state, this);
    controlAdditional(body);
    return body;
  }

  /**
   * Has this player's input drive an entity, and their view follow it while it is theirs. Whatever
   * they controlled before stays in the world with a neutral input. Whoever controlled this one
   * loses it.
   *
   * @param entity an entity of a kind that takes input, or null to control none
   */
  public void control(@Nullable ServerEntity<?> entity) {
    requirePresent();
    world.entities.control.replace(this, entity == null ? null : body(entity));
  }

  /**
   * Has this player's input control one more entity, as for a second pad or a squad. Each gets the
   * whole input, and their client predicts each and is sent what is near each. The first that they
   * controlled is their main entity. When they lose that one, the one with the lowest id takes its
   * place.
   *
   * @throws IllegalStateException if the player has left, or controls {@value #MAX_CONTROLLED}
   *     already
   */
  public void controlAdditional(ServerEntity<?> entity) {
    requirePresent();
    world.entities.control.add(this, body(entity));
  }

  /**
   * Ends this player's control of one entity, if they have it. The entity stays in the world with a
   * neutral input, and keeps its owner.
   */
  public void release(ServerEntity<?> entity) {
    world.entities.guard.checkThread();
    ServerBody<?> body = body(entity);
    if (body.controller == this && !body.isRemoved()) {
      world.entities.control.release(body);
    }
  }

  /**
   * Returns the entity that this player controls, or null if they control none of that kind. Of
   * several it returns the main one, or else that with the lowest id.
   */
  @SuppressWarnings("unchecked") // The kinds are compared.
  public <S> @Nullable ServerEntity<S> controlled(Class<S> kind) {
    EntityKind<S> wanted = world.entities.catalog.kind(kind);
    if (controlled != null && controlled.kind() == wanted) {
      return (ServerEntity<S>) controlled;
    }
    for (int rank = 0; rank < additional.size(); rank++) {
      if (additional.at(rank).kind() == wanted) {
        return (ServerEntity<S>) additional.at(rank);
      }
    }
    return null;
  }

  /**
   * Returns all the entities of a kind that this player controls, in id order, as an immutable
   * list.
   */
  @SuppressWarnings("unchecked") // The kinds are compared.
  public <S> List<ServerEntity<S>> allControlled(Class<S> kind) {
    world.entities.guard.checkThread();
    EntityKind<S> wanted = world.entities.catalog.kind(kind);
    IdTable<ServerEntity<S>> found = new IdTable<>();
    for (ServerBody<?> body : additional.list()) {
      if (body.kind() == wanted) {
        found.put(body.id().value(), (ServerEntity<S>) body);
      }
    }
    if (controlled != null && controlled.kind() == wanted) {
      found.put(controlled.id().value(), (ServerEntity<S>) controlled);
    }
    return found.list();
  }

  /**
   * Centres this player's interest on an entity, as for a spectator, until they control another.
   */
  public void watch(ServerEntity<?> entity) {
    world.entities.guard.checkThread();
    viewpoint.follow(body(entity));
  }

  /** Centres this player's interest on a point, until they control or watch an entity. */
  public void watch(Vec3 point) {
    watch(point.x(), point.y(), point.z());
  }

  /** Like {@link #watch(Vec3)}, for a game with its own position record. In a plane, z is 0. */
  public void watch(double x, double y, double z) {
    world.entities.guard.checkThread();
    viewpoint.lookFrom(x, y, z);
  }

  /** Returns this player's input of the present tick, whether or not they control an entity. */
  public <I> I input(Class<I> type) {
    return type.cast(lastInput != null ? lastInput : session().inputs().taken());
  }

  /**
   * Returns the entities of a kind as this player saw them when they made the input of the present
   * tick, in id order. The states are copies, rounded and blended as on that client, and the live
   * world is untouched. The entities that they control are as they are now. A claim to have seen an
   * older moment than the link or {@code maxRewind} allows is clamped, and counted in {@link
   * PlayerStats#clampedRewinds}.
   */
  public <S> List<Entity<S>> rewind(Class<S> kind) {
    world.entities.guard.checkThread();
    if (gone) {
      return List.of();
    }
    ViewClaim viewClaim = rewindLimit.allow(session(), world.tick());
    return session()
        .viewer()
        .rewind(
            world.entities.catalog.kind(kind),
            viewClaim,
            session().inputs().firstTickSentAfterView());
  }

  /**
   * Sends a registered message of up to 1 MiB. It arrives once and in order, or the connection
   * ends. A player who leaves 4 MiB unacknowledged is disconnected; see {@link #trySend}.
   */
  public void send(Object message) {
    offerOrDrop(new OutgoingMessage(world.entities, message));
  }

  /**
   * Like {@link #send}, but returns false and sends nothing if the queue has no room or the
   * connection has ended.
   */
  public boolean trySend(Object message) {
    return offer(new OutgoingMessage(world.entities, message));
  }

  /** Sends a registered message of up to 1,000 bytes. It arrives at most once, in any order. */
  public void sendUnreliable(Object message) {
    world.sendUnreliable(List.of(this), message);
  }

  /**
   * Disconnects this player and tells them why. The leave hooks follow within the update. Reliable
   * messages that were sent before arrive first, if they can within 10 seconds. No tick waits for
   * that.
   */
  public void kick(String reason) {
    world.entities.guard.checkThread();
    end(new Disconnect(Disconnect.Reason.KICKED, reason));
  }

  /** Returns the state of this player's link now. */
  public PlayerStats stats() {
    if (lastStats != null) {
      return lastStats;
    }
    PacketChannel channel = session().channel();
    Catalog<?> catalog = world.entities.catalog;
    return new PlayerStats(
        (double) channel.acks().roundTripNanos() / NANOS_PER_MILLI,
        (double) channel.acks().jitterNanos() / NANOS_PER_MILLI,
        channel.acks().incomingLoss(),
        session().inputs().presentInputs(),
        session().inputs().missedInputs(),
        catalog.toNanos(session().inputs().totalWaitTicks()) / NANOS_PER_MILLI,
        channel.budgetBytesPerSecond(),
        channel.queuedBytes(),
        channel.bytesSent(),
        channel.bytesReceived(),
        rewindLimit.clamped());
  }

  /** {@link dev.netcode.bridge.Internals} finds this method by its name. */
  PlayerInspection inspection() {
    return session().viewer();
  }

  @Override
  public String toString() {
    return "player " + id;
  }

  void offerOrDrop(OutgoingMessage message) {
    if (ending == null && !connection.isLost() && !offer(message)) {
      // Its queue is dropped, because a client that is this far behind would not receive it before
      // the close.
      session().channel().end();
      end(
          new Disconnect(
              Disconnect.Reason.LIMIT_EXCEEDED,
              "More than "
                  + SendLimits.MAX_QUEUED_BYTES
                  + " bytes of messages went unacknowledged."));
    }
  }

  /** Closes the connection now. The registry removes the player later, when no hook is running. */
  void end(Disconnect why) {
    if (ending == null) {
      ending = why;
      connection.close(why);
    }
  }

  PlayerConnection connection() {
    return connection;
  }

  ServerSession<?> session() {
    return connection.session();
  }

  /** Replaces the connection with that of a client that has joined again. */
  void reconnect(PlayerConnection newConnection) {
    connection = newConnection;
  }

  /** Drops the connection and the session, because the game may keep this object for ever. */
  void dropConnection(ServerSession<?> closedSession) {
    lastStats = stats();
    lastInput = session().inputs().taken();
    connection.release(closedSession);
  }

  private boolean offer(OutgoingMessage message) {
    if (ending != null) {
      return false;
    }
    int backlogBytes = session().channel().queuedBytes();
    boolean queued =
        session().channel().offer(message.bytesFor(connection.isReady()), MessageStamp.BYTES);
    if (queued) {
      registry.sentTo(this, backlogBytes);
      for (EntityId named : message.named) {
        session().viewer().name(named.value());
      }
    }
    return queued;
  }

  /** Asks the game's filter. If that throws, the entity stays hidden. */
  private boolean isVisible(
      ReplicatedEntity<?> entity, BiPredicate<Player, ServerEntity<?>> filter) {
    try {
      return filter.test(this, (ServerBody<?>) entity);
    } catch (Throwable thrown) {
      world.entities.faults.report(
          "The visibility of " + entity + " to " + this, entity.id(), world.tick(), thrown);
      return false;
    }
  }

  private void requirePresent() {
    if (gone) {
      throw new IllegalStateException("Player " + id + " has left. Forget a player in onLeave.");
    }
  }

  private ServerBody<?> body(ServerEntity<?> entity) {
    if (entity instanceof ServerBody<?> body && body.entities == world.entities) {
      return body;
    }
    throw new IllegalArgumentException(entity + " is not an entity of this player's server.");
  }
}
