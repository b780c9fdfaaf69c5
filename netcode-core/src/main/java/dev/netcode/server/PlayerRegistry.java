package dev.netcode.server;

import dev.netcode.bits.BitReader;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.field.EntityId;
import dev.netcode.protocol.ServerSession;
import dev.netcode.replication.ConnectionReplicator;
import dev.netcode.replication.Viewpoint;
import dev.netcode.timing.ServerClock;
import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Adds and removes a server's players, and runs the hooks that concern one player. */
final class PlayerRegistry<I> {
  private static final Disconnect REPLACED =
      new Disconnect(Reason.REPLACED, "The same player joined from elsewhere.");

  private final ServerWorld world;
  private final EntityStore entities;
  final ServerSettings settings;
  private final ServerSession.Shared<I> shared;
  final ServerClock clock;
  final ServerMeters meters;
  private final Map<String, Player> byIdentity = new HashMap<>();
  final BitReader in = new BitReader();
  private final MisuseWarnings warnings;

  // Every player who has left is given this session, which reads and sends nothing, so that their
  // own can be collected.
  private final ServerSession<I> closedSession;
  private @Nullable PlayerConnection delivering;
  private long lastPlayerId;

  PlayerRegistry(
      ServerWorld world,
      ServerSettings settings,
      ServerSession.Shared<I> shared,
      ServerClock clock,
      ServerMeters meters) {
    this.world = world;
    this.settings = settings;
    this.shared = shared;
    this.clock = clock;
    this.meters = meters;
    entities = world.entities;
    warnings = new MisuseWarnings(entities.catalog);
    Viewpoint nobody = new Viewpoint(0, null);
    closedSession = newSession((bytes, length) -> {}, nobody, 0);
    entities.replicator.vacate(nobody);
    closedSession.channel().end();
  }

  /** Returns why an identity cannot join now, or null if it can. */
  @Nullable Disconnect refusal(String identity, long connectionSerial) {
    removeLeavers();
    Player admitted = byIdentity.get(identity);
    if (admitted != null) {
      // A crashed client may be admitted after the one that replaced it, and must not displace that
      // one.
      return admitted.connection().serial > connectionSerial ? REPLACED : null;
    }
    if (world.isDraining()) {
      return new Disconnect(Reason.SERVER_CLOSED, "The server is closing, and takes no newcomers.");
    }
    if (world.players.size() >= settings.maxPlayers) {
      return new Disconnect(
          Reason.FULL, "The server has its limit of " + settings.maxPlayers + " players.");
    }
    return null;
  }

  /** Makes a client a new player, or reconnects it to the player of the same identity. */
  Receiver admit(Connection connection, long connectionSerial, String identity) {
    Player previous = byIdentity.get(identity);
    if (previous != null && mayRejoin(previous) && previous.connection().canBeReplaced()) {
      return rejoin(previous, connection, connectionSerial);
    }
    if (previous != null) {
      previous.end(REPLACED);
      removeLeavers();
    }
    long id = ++lastPlayerId;
    Player player =
        new Player(
            this,
            world,
            id,
            identity,
            settings,
            joiner -> new PlayerConnection(this, joiner, connection, connectionSerial));
    world.players.put(id, player);
    if (!identity.isEmpty()) {
      byIdentity.put(identity, player);
    }
    callFor(player, "onJoin", settings.onJoin, player);
    return player.connection();
  }

  private Receiver rejoin(Player player, Connection connection, long connectionSerial) {
    player.connection().close(REPLACED);
    meters.retire(player.session());
    player.reconnect(new PlayerConnection(this, player, connection, connectionSerial));
    callFor(player, "onRejoin", settings.onRejoin, player);
    return player.connection();
  }

  boolean mayRejoin(Player player) {
    return !settings.onRejoin.isEmpty() && !player.identity().isEmpty();
  }

  /**
   * Delivers waiting messages, runs the ready hooks, and ends the players whose connection has not
   * come back in time.
   */
  void update(long nowNanos) {
    List<Player> players = world.players.list();
    for (int index = 0; index < players.size(); index++) {
      if (players.get(index).ending == null) {
        players.get(index).connection().update(nowNanos);
      }
    }
  }

  void ready(Player player) {
    callFor(player, "onReady", settings.onReady, player);
    warnings.ready(player);
  }

  void message(Player sender, Object message) {
    var hooks = settings.onMessage.of(RecordTypes.classOf(message));
    if (hooks.isEmpty()) {
      warnings.unheard(RecordTypes.classOf(message));
    }
    callFor(sender, "onMessage", hooks, new ServerSettings.ReceivedMessage(sender, message));
  }

  /** Says whose messages are being delivered to the hooks, or that nobody's are. */
  void setDelivering(@Nullable PlayerConnection connection) {
    delivering = connection;
  }

  /**
   * Notes that a message was queued. If another player's message hook sent it, it counts against
   * that player's rate limit.
   */
  void sentTo(Player recipient, int backlogBytes) {
    if (delivering != null) {
      delivering.chargeFor(recipient, backlogBytes);
    }
  }

  void removeLeavers() {
    List<Player> players = world.players.list();
    for (int index = 0; index < players.size(); index++) {
      Player player = players.get(index);
      if (player.ending != null) {
        world.players.remove(player.id(), player);

        byIdentity.remove(player.identity(), player);
        entities.faults.call(
            "The onLeave hook for " + player, settings.onLeave, player, entities.tick);
        player.gone = true;
        entities.abandon(player);
        meters.retire(player.session());
        player.dropConnection(closedSession);
      }
    }
  }

  ServerSession<I> newSession(ObjIntConsumer<byte[]> sender, Viewpoint viewpoint, long playerId) {
    return new ServerSession<>(
        shared,
        sender,
        playerId,
        new ConnectionReplicator(entities.replicator, viewpoint, settings.chains));
  }

  private <T> void callFor(Player player, String hook, List<Consumer<T>> hooks, T subject) {
    for (int index = 0; index < hooks.size() && player.ending == null; index++) {
      try {
        hooks.get(index).accept(subject);
      } catch (Throwable thrown) {
        EntityId entity = player.controlled == null ? EntityId.NONE : player.controlled.id();
        entities.faults.report(
            "The " + hook + " hook for " + player, entity, entities.tick, thrown);
        player.end(new Disconnect(Reason.ERROR, "The server failed while serving this player."));
      }
    }
  }
}
