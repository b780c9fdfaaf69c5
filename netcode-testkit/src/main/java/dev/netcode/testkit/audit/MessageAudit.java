package dev.netcode.testkit.audit;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.report.Transfer;
import dev.netcode.server.Player;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Farewell;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reliable messages arrive once, whole and in order, and before a kick or a close unless that had
 * to give up on them. Unreliable ones arrive at most once.
 */
final class MessageAudit implements ClientAudit {
  private final AuditedClient client;
  private final Flow up;
  private final Flow down;

  MessageAudit(AuditedClient client, GameClientBuilder<?> builder) {
    this.client = client;
    up = new Flow(client, "from");
    down = new Flow(client, "to");
    builder.onTransfer(message -> note(message, up, down));
  }

  @Override
  public void serverTransferred(Transfer message) {
    note(message, down, up);
  }

  @Override
  public void playerLeft(Disconnect why) {
    if (why.reason() == Reason.LEFT && hasLeft() && client.game().playerId() >= 0) {
      up.verifyClose();
    }
    up.ended = true;
  }

  // An end that knows its peer to be out of reach closes without sending its last messages.
  @Override
  public void serverTicked(Player player) {
    if (player.state() == ConnectionState.RECONNECTING
        || client.transport.state() == ConnectionState.RECONNECTING) {
      up.outageNanos = client.nowNanos();
      down.outageNanos = up.outageNanos;
    }
  }

  @Override
  public void frameEnded(Object input) {
    Disconnect why = client.game().disconnect();
    if (why != null && (why.reason() == Reason.KICKED || why.reason() == Reason.SERVER_CLOSED)) {
      down.verifyClose();
    }
  }

  @Override
  public void draining() {
    up.awaitAll();
    down.awaitAll();
  }

  @Override
  public @Nullable String unsettled() {
    Flow flow = up.awaited > 0 ? up : down;
    if (flow.awaited > 0 && client.isOpen()) {
      return "a reliable " + flow.name(flow.reliable.element()) + " has not arrived";
    }
    return up.awaited > 0 && !up.ended && hasLeft() && up.mayBeParting()
        ? "the last " + up.name(up.reliable.element()) + " has not arrived"
        : null;
  }

  private boolean hasLeft() {
    Disconnect why = client.game().disconnect();
    return why != null && why.reason() == Reason.LEFT;
  }

  private static void note(Transfer transfer, Flow outgoing, Flow incoming) {
    switch (transfer.stage()) {
      case SENT_RELIABLY -> outgoing.expect(transfer);
      case SENT_UNRELIABLY -> outgoing.allow(transfer.encoded());
      case RECEIVED -> incoming.received(transfer);
    }
  }

  /** The messages that are under way in one direction. */
  private static final class Flow {
    // Far more than the library queues, so those that are forgotten were lost.
    private static final int MAX_UNRELIABLE = 20_000;
    // A farewell never gives up this soon, even by a clock that runs fast.
    private static final long PROMPT_CLOSE_NANOS = 1_500_000_000;

    final AuditedClient client;
    final ArrayDeque<Transfer> reliable = new ArrayDeque<>();
    int awaited;
    boolean ended;
    long outageNanos = -PROMPT_CLOSE_NANOS;
    private long sentNanos;
    private long drainNanos;
    private final String preposition;
    private final Map<ByteBuffer, Integer> unreliable = new LinkedHashMap<>();

    Flow(AuditedClient client, String preposition) {
      this.client = client;
      this.preposition = preposition;
    }

    void awaitAll() {
      awaited = reliable.size();
      drainNanos = client.nowNanos();
    }

    boolean mayBeParting() {
      return client.nowNanos() - drainNanos < Farewell.DEADLINE_NANOS;
    }

    void expect(Transfer message) {
      reliable.add(message);
      sentNanos = client.nowNanos();
    }

    /** Learns that the receiving end has heard of the sender's close. */
    void verifyClose() {
      long nowNanos = client.nowNanos();
      if (!ended
          && !reliable.isEmpty()
          && nowNanos - sentNanos < PROMPT_CLOSE_NANOS
          && nowNanos - outageNanos >= PROMPT_CLOSE_NANOS) {
        client.fail("A close overtook a reliable " + name(reliable.element()));
      }
      ended = true;
    }

    void allow(ByteBuffer message) {
      unreliable.merge(message, 1, Integer::sum);
      if (unreliable.size() > MAX_UNRELIABLE) {
        unreliable.remove(unreliable.keySet().iterator().next());
      }
    }

    void received(Transfer message) {
      if (!reliable.isEmpty() && reliable.element().encoded().equals(message.encoded())) {
        reliable.remove();
        awaited = Math.max(0, awaited - 1);
      } else if (unreliable.containsKey(message.encoded())) {
        unreliable.computeIfPresent(message.encoded(), (key, left) -> left > 1 ? left - 1 : null);
      } else {
        client.fail("A message arrived twice, out of order or changed: a " + name(message));
      }
    }

    String name(Transfer message) {
      return "%s of %d bytes %s %s"
          .formatted(
              message.type().getSimpleName(), message.encoded().remaining(), preposition, client);
    }
  }
}
