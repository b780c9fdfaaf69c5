package dev.netcode.server;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.EntityId;
import dev.netcode.history.IdTable;
import dev.netcode.messaging.MessageRateLimit;
import dev.netcode.messaging.MessageSink;
import dev.netcode.messaging.ReliableStream;
import dev.netcode.protocol.ServerSession;
import dev.netcode.replication.ClientReplicator;
import dev.netcode.replication.Viewpoint;
import dev.netcode.report.Transfer;
import dev.netcode.timing.ServerClock;
import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The players, from joining to leaving, and the hooks that go with that. */
final class PlayerRegistry<I> {
  private static final Disconnect REPLACED =
      new Disconnect(Reason.REPLACED, "The same player joined from elsewhere.");

  private final ServerWorld world;
  private final EntityStore entities;
  private final ServerSettings settings;
  private final ServerSession.Shared<I> shared;
  private final ServerClock clock;
  private final ServerMeters meters;
  private final Map<String, Player> byIdentity = new HashMap<>();
  private final BitReader in = new BitReader();
  private final MisuseWarnings warnings;
  private final IdTable<PlayerConnection> connections = new IdTable<>();
  // Every departed player shares this session, which is never read from and sends nothing.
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
    closedSession = newSession(new NoConnection(""), 0, nobody);
    entities.replicator.vacate(nobody);
    closedSession.channel().end();
  }

  /** Returns why an identity cannot join now, or null if it can. */
  @Nullable Disconnect refusal(String identity, long connectionSerial) {
    removeLeavers();
    Player admitted = byIdentity.get(identity);
    if (admitted != null) {
      // The hello or the verdict of a client that has since died may come after its successor's.
      return admitted.connectionSerial > connectionSerial ? REPLACED : null;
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

  /** Seats a client as a new player, or in the place that its identity still holds. */
  Receiver admit(Connection connection, long connectionSerial, String identity) {
    Player previous = byIdentity.get(identity);
    if (previous != null
        && mayRejoin(previous)
        && (previous.lost == null || previous.awaitsRejoin)) {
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
            connection,
            viewpoint -> newSession(connection, id, viewpoint));
    player.connectionSerial = connectionSerial;
    world.players.put(id, player);
    if (!identity.isEmpty()) {
      byIdentity.put(identity, player);
    }
    PlayerConnection playerConnection = new PlayerConnection(player);
    connections.put(id, playerConnection);
    callFor(player, "onJoin", settings.onJoin, player);
    return playerConnection;
  }

  private Receiver rejoin(Player player, Connection connection, long connectionSerial) {
    player.closeConnection(REPLACED);
    meters.retire(player.session);
    player.connection = connection;
    player.connectionSerial = connectionSerial;
    player.session = newSession(connection, player.id(), player.viewpoint);
    player.ready = false;
    player.lost = null;
    player.awaitsRejoin = false;
    PlayerConnection playerConnection = new PlayerConnection(player);
    connections.put(player.id(), playerConnection);
    callFor(player, "onRejoin", settings.onRejoin, player);
    return playerConnection;
  }

  private void removeConnection(Player player) {
    connections.remove(player.id(), Objects.requireNonNull(connections.get(player.id())));
  }

  private boolean mayRejoin(Player player) {
    return !settings.onRejoin.isEmpty() && !player.identity().isEmpty();
  }

  /**
   * Takes the messages that have waited, runs the ready hooks, and ends the waits that are over.
   */
  void update(long nowNanos) {
    List<PlayerConnection> present = connections.list();
    for (int index = 0; index < present.size(); index++) {
      present.get(index).update(nowNanos);
    }
  }

  /** Charges the player whose message is being taken, if any, for causing one to another. */
  void sentTo(Player recipient, int backlogBytes) {
    if (delivering != null && delivering.player != recipient) {
      delivering.rateLimit.passedOn(backlogBytes);
    }
  }

  void removeLeavers() {
    List<Player> players = world.players.list();
    for (int index = 0; index < players.size(); index++) {
      Player player = players.get(index);
      if (player.ending != null) {
        world.players.remove(player.id(), player);
        removeConnection(player);
        byIdentity.remove(player.identity(), player);
        entities.faults.call(
            "The onLeave hook for " + player, settings.onLeave, player, entities.tick);
        player.gone = true;
        entities.abandon(player);
        meters.retire(player.session);
        player.release(closedSession);
      }
    }
  }

  private ServerSession<I> newSession(Connection connection, long playerId, Viewpoint viewpoint) {
    return new ServerSession<>(
        shared,
        connection,
        playerId,
        new ClientReplicator(entities.replicator, viewpoint, settings.chains));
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

  /** One connection of a seated player. */
  private final class PlayerConnection implements Receiver, MessageSink {
    private final Player player;
    private final ServerSession<?> session;
    private final MessageRateLimit rateLimit =
        new MessageRateLimit(settings.messagesPerSecond, settings.messageBytesPerSecond);
    private final IncomingMessages incoming =
        new IncomingMessages(entities.catalog.messages(), entities.provisionalIds::resolve);
    private long deliveringAtNanos;
    private boolean closeNoticed;
    private long closedNanos;

    PlayerConnection(Player player) {
      this.player = player;
      session = player.session;
      session.limitIntake(rateLimit);
      if (!settings.onTransfer.isEmpty()) {
        session.channel().observeTransfers(entities.catalog.messages(), this::transferred);
      }
    }

    void update(long nowNanos) {
      if (player.ending != null) {
        return;
      }
      deliverMessages(nowNanos);
      if (player.lost != null) {
        leaveIfDone(player.lost, nowNanos);
      } else if (!player.ready
          && player.ending == null
          && session.isPlaying()
          && session.viewer().holdsFirstView()) {
        player.ready = true;
        callFor(player, "onReady", settings.onReady, player);
        warnings.ready(player);
      }
    }

    /** Keeps a player with no connection while their last messages wait, or they may rejoin. */
    private void leaveIfDone(Disconnect why, long nowNanos) {
      if (!closeNoticed) {
        closeNoticed = true;
        closedNanos = nowNanos;
      }
      long waitedNanos = nowNanos - closedNanos;
      boolean staying =
          (hasWaitingMessages() && waitedNanos < Farewell.DEADLINE_NANOS)
              || (player.awaitsRejoin && waitedNanos < settings.rejoinNanos);
      if (!staying) {
        player.end(why);
      }
    }

    private void deliverMessages(long nowNanos) {
      delivering = this;
      deliveringAtNanos = nowNanos;
      runMessageHooks();
      session.deliverMessages(this, nowNanos);
      delivering = null;
    }

    private boolean hasWaitingMessages() {
      return session.hasWaitingMessages() || !incoming.isEmpty();
    }

    private void runMessageHooks() {
      try {
        for (Object message; (message = incoming.poll(deliveringAtNanos)) != null; ) {
          var hooks = settings.onMessage.of(message.getClass());
          if (hooks.isEmpty()) {
            warnings.unheard(message.getClass());
          }
          callFor(player, "onMessage", hooks, new ServerSettings.ReceivedMessage(player, message));
        }
      } catch (MalformedException dropped) {
        meters.malformed++;
      }
    }

    private void transferred(Transfer transfer) {
      entities.faults.call(
          "The onTransfer hook", settings.onTransfer, Map.entry(player, transfer), entities.tick);
    }

    @Override
    public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
      try {
        session.read(
            in.wrap(bytes, offset, length),
            arrivalNanos,
            clock.ticksAt(arrivalNanos),
            entities.tick);
      } catch (MalformedException dropped) {
        meters.malformed++;
      }
      deliverMessages(arrivalNanos);
    }

    @Override
    public void message(ReliableStream stream, byte[] bytes, int offset, int length) {
      try {
        if (stream != ReliableStream.GAME) {
          throw new MalformedException("a client sends no control messages");
        }
        Object message = entities.catalog.messages().decode(bytes, offset, length);
        session.channel().note(Transfer.Stage.RECEIVED, bytes, offset, length);
        incoming.add(message, deliveringAtNanos);
        runMessageHooks();
      } catch (MalformedException dropped) {
        meters.malformed++;
      }
    }

    @Override
    public void closed(Disconnect why) {
      if (player.session == session && player.ending == null) {
        session.channel().end();
        player.lost = why;
        player.awaitsRejoin = why.reason() == Reason.TIMED_OUT && mayRejoin(player);
        if (!player.awaitsRejoin && !hasWaitingMessages()) {
          player.end(why);
        }
      }
    }
  }
}
