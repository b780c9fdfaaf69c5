package dev.netcode.testkit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.report.Transfer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.transport.ConnectionState;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The hooks of the server's reliable messages run in order, when the picture has reached the tick
 * at which each was sent, and within 250 ms of its arrival.
 */
final class MessageTimingAudit<I> implements Audit<I> {
  private static final long MAX_WAIT_NANOS = 250_000_000;
  private static final long AT_ONCE = Long.MIN_VALUE;

  private final Map<String, Inbox> byAddress = new HashMap<>();
  private final List<Inbox> byIndex = new ArrayList<>();

  @Override
  public void serverStarting(Match<I> match, GameServerBuilder<I> server) {
    server.onReady(player -> withInbox(player, inbox -> inbox.ready = true));
    server.onTransfer(
        (player, transfer) ->
            withInbox(player, inbox -> inbox.sent(transfer, player.world().tick())));
  }

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    Inbox inbox = new Inbox(client);
    byAddress.put(client.link().address(), inbox);
    byIndex.add(client.index(), inbox);
    builder.onTransfer(inbox::received);
    for (Class<?> type : new GameModel<>(builder.game()).messageTypes()) {
      builder.onMessage(type, inbox::hooked);
    }
    for (EntityType<?> kind : new GameModel<>(builder.game()).kinds()) {
      builder.onDisappear(kind.type(), (view, why) -> inbox.departed.add(view.id()));
    }
  }

  @Override
  public void frameEnded(MatchClient<I> client, I input) {
    byIndex.get(client.index()).drawn();
  }

  private void withInbox(Player player, Consumer<Inbox> action) {
    Inbox inbox = byAddress.get(player.address());
    if (inbox != null) {
      action.accept(inbox);
    }
  }

  /** A message that arrived between two frames, by the client's clock. */
  private record Arrived(Transfer message, long tick, long afterNanos, long byNanos) {
    @Override
    public String toString() {
      return "a reliable " + message.type().getSimpleName();
    }
  }

  private static final class Inbox {
    final Set<EntityId> departed = new HashSet<>();
    boolean ready;
    private final MatchClient<?> client;

    // A hook does not tell how its message came, so a type that is ever sent unreliably is exempt.
    private final Set<Class<?>> exempt;
    private final Map<Class<?>, ArrayDeque<Long>> sentTicks = new HashMap<>();
    private final ArrayDeque<Arrived> waiting = new ArrayDeque<>();
    private final List<Object> hookedSinceEarly = new ArrayList<>();
    private @Nullable Arrived early;
    private long lastFrameNanos;

    Inbox(MatchClient<?> client) {
      this.client = client;

      exempt = new HashSet<>(client.match.model.immediateMessageTypes());
    }

    void sent(Transfer message, long tick) {
      if (message.stage() == Transfer.Stage.SENT_UNRELIABLY && exempt.add(message.type())) {
        sentTicks.remove(message.type());
      } else if (message.stage() == Transfer.Stage.SENT_RELIABLY
          && !exempt.contains(message.type())) {
        sentTicks
            .computeIfAbsent(message.type(), unused -> new ArrayDeque<>())
            .add(ready ? tick : AT_ONCE);
      }
    }

    void received(Transfer message) {
      ArrayDeque<Long> ticks = sentTicks.get(message.type());
      if (message.stage() == Transfer.Stage.RECEIVED && ticks != null && !ticks.isEmpty()) {
        ClientInspection inspection = client.inspection();
        long tick = ticks.remove();
        boolean draws = inspection.isPlaying() && inspection.decodesEntities();
        waiting.add(new Arrived(message, draws ? tick : AT_ONCE, lastFrameNanos, nowNanos()));
      }
    }

    void hooked(Object message) {
      Arrived first = exempt.contains(message.getClass()) ? null : firstWaiting();
      if (first != null) {
        waiting.remove();
        if (first.message().type() != message.getClass() || overtook(message, first)) {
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

    void drawn() {
      if (early != null && client.game().disconnect() == null && !namedLeaver()) {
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

    /** A message goes early to find an entity that is leaving, and takes earlier ones along. */
    private boolean namedLeaver() {
      return hookedSinceEarly.stream()
          .anyMatch(
              message ->
                  client.match.model.idsInMessage(message).stream().anyMatch(departed::contains));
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
        bytes = ByteBuffer.wrap(client.match.model.encodeMessage(message));
      } catch (IllegalArgumentException changedByTheGame) {
        return false;
      }
      return !bytes.equals(first.message().encoded())
          && waiting.stream().anyMatch(later -> bytes.equals(later.message().encoded()));
    }

    private long nowNanos() {
      return client.line.transport().nanoTime();
    }

    private void fail(String what) {
      client.match.reportFailure(client + " " + what);
    }
  }
}
