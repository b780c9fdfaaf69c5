package dev.netcode.server;

import dev.netcode.bits.MalformedException;
import dev.netcode.messaging.MessageRateLimit;
import dev.netcode.messaging.MessageSink;
import dev.netcode.messaging.ReliableStream;
import dev.netcode.protocol.ServerSession;
import dev.netcode.report.Transfer;
import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One connection of a player. It passes datagrams to the session and messages to the hooks, and
 * knows whether the client is ready or lost. A player who rejoins gets a new one.
 */
final class PlayerConnection implements Receiver, MessageSink {
  /** Higher for a connection that was made later. */
  final long serial;

  private final PlayerRegistry<?> registry;
  private final Player player;
  private final EntityStore entities;
  private final MessageRateLimit rateLimit;
  private final IncomingMessages incoming;
  // Null once the player has left.
  private @Nullable Connection transport;
  private String lastAddress = "";
  private ServerSession<?> session;
  private boolean ready;
  // Why the client or the network ended the connection. The player may not have left yet.
  private @Nullable Disconnect lost;
  private boolean awaitsRejoin;
  private boolean lossNoticed;
  private long lostNanos;
  private long deliveringAtNanos;

  PlayerConnection(PlayerRegistry<?> registry, Player player, Connection transport, long serial) {
    this.registry = registry;
    this.player = player;
    this.transport = transport;
    this.serial = serial;
    entities = player.world().entities;
    ServerSettings settings = registry.settings;
    rateLimit = new MessageRateLimit(settings.messagesPerSecond, settings.messageBytesPerSecond);
    incoming = new IncomingMessages(entities.catalog.messages(), entities.provisionalIds::resolve);
    session = registry.newSession(transport::send, player.viewpoint, player.id());
    session.limitRate(rateLimit);
    if (!settings.onTransfer.isEmpty()) {
      session
          .channel()
          .observeTransfers(
              entities.catalog.messages(),
              transfer ->
                  entities.faults.call(
                      "The onTransfer hook",
                      settings.onTransfer,
                      Map.entry(player, transfer),
                      entities.tick));
    }
  }

  ServerSession<?> session() {
    return session;
  }

  String address() {
    return transport == null ? lastAddress : transport.address();
  }

  ConnectionState state() {
    return awaitsRejoin ? ConnectionState.RECONNECTING : Objects.requireNonNull(transport).state();
  }

  boolean isReady() {
    return ready;
  }

  boolean isLost() {
    return lost != null;
  }

  /** Says whether a new client of the same identity may take this connection's place. */
  boolean canBeReplaced() {
    return lost == null || awaitsRejoin;
  }

  /** Counts a message that a hook sent to another player against this one's rate limit. */
  void chargeFor(Player recipient, int backlogBytes) {
    if (recipient != player) {
      rateLimit.passedOn(backlogBytes);
    }
  }

  /** Delivers waiting messages, and notices that the client is ready or will not come back. */
  void update(long nowNanos) {
    deliverMessages(nowNanos);
    if (lost != null) {
      lostNanos = lossNoticed ? lostNanos : nowNanos;
      lossNoticed = true;
      long waitedNanos = nowNanos - lostNanos;
      boolean staying =
          (hasWaitingMessages() && waitedNanos < Farewell.DEADLINE_NANOS)
              || (awaitsRejoin && waitedNanos < registry.settings.rejoinNanos);
      if (!staying) {
        player.end(lost);
      }
    } else if (!ready
        && player.ending == null
        && session.isPlaying()
        && session.viewer().holdsFirstView()) {
      ready = true;
      registry.ready(player);
    }
  }

  /** Closes it, once the messages that are queued on it have arrived. */
  void close(Disconnect why) {
    Farewell farewell = session.farewell();
    if (farewell == null) {
      Objects.requireNonNull(transport).close(why);
    } else {
      Objects.requireNonNull(transport).close(why, farewell);
    }
  }

  /** Lets the transport's connection, the session and any waiting messages be collected. */
  void release(ServerSession<?> closedSession) {
    lastAddress = address();
    transport = null;
    session = closedSession;
    incoming.clear();
  }

  @Override
  public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
    if (transport == null) {
      return;
    }
    try {
      session.read(
          registry.in.wrap(bytes, offset, length),
          arrivalNanos,
          registry.clock.ticksAt(arrivalNanos),
          entities.tick);
    } catch (MalformedException dropped) {
      registry.meters.malformed++;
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
      registry.meters.malformed++;
    }
  }

  @Override
  public void closed(Disconnect why) {
    if (player.connection() == this && player.ending == null) {
      session.channel().end();
      lost = why;
      awaitsRejoin = why.reason() == Reason.TIMED_OUT && registry.mayRejoin(player);
      if (!awaitsRejoin && !hasWaitingMessages()) {
        player.end(why);
      }
    }
  }

  private void deliverMessages(long nowNanos) {
    registry.setDelivering(this);
    deliveringAtNanos = nowNanos;
    runMessageHooks();
    session.deliverMessages(this, nowNanos);
    registry.setDelivering(null);
  }

  private boolean hasWaitingMessages() {
    return session.hasWaitingMessages() || !incoming.isEmpty();
  }

  private void runMessageHooks() {
    try {
      for (Object message; (message = incoming.poll(deliveringAtNanos)) != null; ) {
        registry.message(player, message);
      }
    } catch (MalformedException dropped) {
      registry.meters.malformed++;
    }
  }
}
