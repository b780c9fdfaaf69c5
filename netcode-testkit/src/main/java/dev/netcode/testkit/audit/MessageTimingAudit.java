package dev.netcode.testkit.audit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.GameModel;
import dev.netcode.client.Departure;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.report.Transfer;
import dev.netcode.transport.ConnectionState;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The hooks of the server's reliable messages run in order, when the picture has reached the tick
 * at which each was sent, and within 250 ms of its arrival.
 */
final class MessageTimingAudit implements ClientAudit {
  private static final long MAX_WAIT_NANOS = 250_000_000;
  private static final long AT_ONCE = Long.MIN_VALUE;

  /** A message that arrived between two frames, by the client's clock. */
  private record Arrived(Transfer message, long tick, long afterNanos, long byNanos) {
    @Override
    public String toString() {
      return "a reliable " + message.type().getSimpleName();
    }
  }

  private final Set<EntityId> departed = new HashSet<>();
  private boolean ready;
  private final AuditedClient client;

  // A hook does not tell how its message came, so a type that is ever sent unreliably is exempt.
  private final Set<Class<?>> exempt;
  private final Map<Class<?>, ArrayDeque<Long>> sentTicks = new HashMap<>();
  private final ArrayDeque<Arrived> waiting = new ArrayDeque<>();
  private final List<Object> hookedSinceEarly = new ArrayList<>();
  private @Nullable Arrived early;
  private long lastFrameNanos;

  MessageTimingAudit(AuditedClient client, GameClientBuilder<?> builder, GameModel<?> own) {
    builder.onTransfer(this::received);
    own.messageTypes().forEach(type -> builder.onMessage(type, this::hooked));
    this.client = client;

    exempt = new HashSet<>(client.model.immediateMessageTypes());
  }

  @Override
  public void playerReady() {
    ready = true;
  }

  @Override
  public void disappeared(EntityView<?> view, Departure why) {
    departed.add(view.id());
  }

  @Override
  public void serverTransferred(Transfer message) {
    if (message.stage() == Transfer.Stage.SENT_UNRELIABLY && exempt.add(message.type())) {
      sentTicks.remove(message.type());
    } else if (message.stage() == Transfer.Stage.SENT_RELIABLY
        && !exempt.contains(message.type())) {
      sentTicks
          .computeIfAbsent(message.type(), unused -> new ArrayDeque<>())
          .add(ready ? client.world().tick() : AT_ONCE);
    }
  }

  private void received(Transfer message) {
    ArrayDeque<Long> ticks = sentTicks.get(message.type());
    if (message.stage() == Transfer.Stage.RECEIVED && ticks != null && !ticks.isEmpty()) {
      ClientInspection inspection = client.inspection();
      long tick = ticks.remove();
      boolean draws = inspection.isPlaying() && inspection.decodesEntities();
      waiting.add(new Arrived(message, draws ? tick : AT_ONCE, lastFrameNanos, nowNanos()));
    }
  }

  private void hooked(Object message) {
    Arrived first = exempt.contains(GameModel.classOf(message)) ? null : firstWaiting();
    if (first != null) {
      waiting.remove();
      if (first.message().type() != GameModel.classOf(message) || overtook(message, first)) {
        fail("ran the hook of a later message before that of " + first);
      }
      // It may go early if, with frames as long as this one, the next would come too late.
      boolean outOfTime = 2 * nowNanos() - lastFrameNanos - first.afterNanos() > MAX_WAIT_NANOS;
      if (first.tick() != AT_ONCE
          && client.game().viewTick() < (double) first.tick()
          && !outOfTime) {
        early = first;
        hookedSinceEarly.clear();
      }
    }
    if (early != null) {
      hookedSinceEarly.add(message);
    }
  }

  @Override
  public void frameEnded(Object input) {
    if (early != null && client.game().disconnect() == null && !namedDespawningEntity()) {
      fail(
          "ran the hook of %s at view tick %.2f, before its tick %d"
              .formatted(early, client.game().viewTick(), early.tick()));
    }
    early = null;
    hookedSinceEarly.clear();
    departed.clear();
    lastFrameNanos = nowNanos();
    Arrived first = firstWaiting();
    if (first != null
        && lastFrameNanos - first.byNanos() > MAX_WAIT_NANOS
        && client.game().state() != ConnectionState.CLOSED) {
      fail("has held " + first + " for more than 250 ms");
    }
  }

  /** A hook may run early if its message, or a later one, names an entity that is despawning. */
  private boolean namedDespawningEntity() {
    return hookedSinceEarly.stream()
        .anyMatch(
            message -> client.model.idsInMessage(message).stream().anyMatch(departed::contains));
  }

  private @Nullable Arrived firstWaiting() {
    while (!waiting.isEmpty() && exempt.contains(waiting.element().message().type())) {
      waiting.remove();
    }
    return waiting.peek();
  }

  /** Says whether a message is not the first that arrived, but one of those after it. */
  private boolean overtook(Object message, Arrived first) {
    if (waiting.isEmpty()) {
      return false;
    }
    ByteBuffer bytes;
    try {
      bytes = ByteBuffer.wrap(client.model.encodeMessage(message));
    } catch (IllegalArgumentException changedByTheGame) {
      return false;
    }
    return !bytes.equals(first.message().encoded())
        && waiting.stream().anyMatch(later -> bytes.equals(later.message().encoded()));
  }

  private long nowNanos() {
    return client.transport.nanoTime();
  }

  private void fail(String what) {
    client.fail(client + " " + what);
  }
}
