package dev.netcode.testkit;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.report.Transfer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Farewell;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reliable messages arrive once, whole and in order, and before a kick or a close unless that had
 * to give up on them. Unreliable ones arrive at most once.
 */
final class MessageAudit<I> implements Audit<I> {
  private final Map<String, Connection> byAddress = new LinkedHashMap<>();

  @Override
  public void serverStarting(Match<I> match, GameServerBuilder<I> server) {
    server.onTransfer(
        (player, transfer) -> {
          Connection connection = byAddress.get(player.address());
          if (connection != null) {
            note(transfer, connection.down(), connection.up());
          }
        });
    server.onTick(world -> world.players().forEach(this::noteOutage));
    server.onLeave(
        (player, why) -> {
          Connection connection = byAddress.get(player.address());
          if (connection != null) {
            GameClient<?> client = connection.up().client.game();
            if (why.reason() == Reason.LEFT && hasLeft(client) && client.playerId() >= 0) {
              connection.up().verifyClose();
            }
            connection.up().ended = true;
          }
        });
  }

  /** An end that knows its peer to be out of reach closes without a farewell. */
  private void noteOutage(Player player) {
    Connection connection = byAddress.get(player.address());
    if (connection != null
        && (player.state() == ConnectionState.RECONNECTING
            || connection.up().client.link().state() == ConnectionState.RECONNECTING)) {
      connection.up().outageNanos = connection.up().client.match.nowNanos();
      connection.down().outageNanos = connection.up().outageNanos;
    }
  }

  private static boolean hasLeft(GameClient<?> client) {
    Disconnect why = client.disconnect();
    return why != null && why.reason() == Reason.LEFT;
  }

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    Flow up = new Flow(client, "from");
    Flow down = new Flow(client, "to");
    byAddress.put(client.link().address(), new Connection(up, down));
    builder.onTransfer(transfer -> note(transfer, up, down));
  }

  @Override
  public void frameEnded(MatchClient<I> client, I input) {
    Disconnect why = client.game().disconnect();
    if (why != null && (why.reason() == Reason.KICKED || why.reason() == Reason.SERVER_CLOSED)) {
      Objects.requireNonNull(byAddress.get(client.link().address())).down().verifyClose();
    }
  }

  @Override
  public void draining() {
    for (Connection connection : byAddress.values()) {
      connection.up().awaitAll();
      connection.down().awaitAll();
    }
  }

  @Override
  public @Nullable String unsettled() {
    for (Connection connection : byAddress.values()) {
      Flow flow = connection.up().awaited > 0 ? connection.up() : connection.down();
      if (flow.awaited > 0 && flow.client.isOpen()) {
        return "a reliable " + flow.name(flow.reliable.element()) + " has not arrived";
      }
      Flow up = connection.up();
      if (up.awaited > 0 && !up.ended && hasLeft(up.client.game()) && up.mayBeParting()) {
        return "the last " + up.name(up.reliable.element()) + " has not arrived";
      }
    }
    return null;
  }

  private static void note(Transfer transfer, Flow outgoing, Flow incoming) {
    switch (transfer.stage()) {
      case SENT_RELIABLY -> outgoing.expect(transfer);
      case SENT_UNRELIABLY -> outgoing.allow(transfer.encoded());
      case RECEIVED -> incoming.received(transfer);
    }
  }

  private record Connection(Flow up, Flow down) {}

  private static final class Flow {
    // Far more than the library queues, so those that are forgotten were lost.
    private static final int MAX_UNRELIABLE = 20_000;
    // A farewell never gives up this soon, even by a clock that runs fast.
    private static final long PROMPT_CLOSE_NANOS = 1_500_000_000;

    final MatchClient<?> client;
    final ArrayDeque<Transfer> reliable = new ArrayDeque<>();
    int awaited;
    boolean ended;
    long outageNanos = -PROMPT_CLOSE_NANOS;
    private long sentNanos;
    private long drainNanos;
    private final String preposition;
    private final Map<ByteBuffer, Integer> unreliable = new LinkedHashMap<>();

    Flow(MatchClient<?> client, String preposition) {
      this.client = client;
      this.preposition = preposition;
    }

    void awaitAll() {
      awaited = reliable.size();
      drainNanos = client.match.nowNanos();
    }

    boolean mayBeParting() {
      return client.match.nowNanos() - drainNanos < Farewell.DEADLINE_NANOS;
    }

    void expect(Transfer message) {
      reliable.add(message);
      sentNanos = client.match.nowNanos();
    }

    /** Learns that the receiving end has heard of the sender's close. */
    void verifyClose() {
      long nowNanos = client.match.nowNanos();
      if (!ended
          && !reliable.isEmpty()
          && nowNanos - sentNanos < PROMPT_CLOSE_NANOS
          && nowNanos - outageNanos >= PROMPT_CLOSE_NANOS) {
        client.match.reportFailure("A close overtook a reliable " + name(reliable.element()));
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
        client.match.reportFailure(
            "A message arrived twice, out of order or changed: a " + name(message));
      }
    }

    String name(Transfer message) {
      return "%s of %d bytes %s %s"
          .formatted(
              message.type().getSimpleName(), message.encoded().remaining(), preposition, client);
    }
  }
}
