package dev.netcode.testkit;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.report.Transfer;
import dev.netcode.server.GameServerBuilder;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reliable messages arrive once, whole and in order, and unreliable ones at most once. */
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
  }

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    Flow up = new Flow(client, "from");
    Flow down = new Flow(client, "to");
    byAddress.put(client.link().address(), new Connection(up, down));
    builder.onTransfer(transfer -> note(transfer, up, down));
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
    }
    return null;
  }

  private static void note(Transfer transfer, Flow outgoing, Flow incoming) {
    switch (transfer.stage()) {
      case SENT_RELIABLY -> outgoing.reliable.add(transfer);
      case SENT_UNRELIABLY -> outgoing.allow(transfer.encoded());
      case RECEIVED -> incoming.received(transfer);
    }
  }

  private record Connection(Flow up, Flow down) {}

  private static final class Flow {
    // Far more than the library queues, so those that are forgotten were lost.
    private static final int MAX_UNRELIABLE = 20_000;

    final MatchClient<?> client;
    final ArrayDeque<Transfer> reliable = new ArrayDeque<>();
    int awaited;
    private final String preposition;
    private final Map<ByteBuffer, Integer> unreliable = new LinkedHashMap<>();

    Flow(MatchClient<?> client, String preposition) {
      this.client = client;
      this.preposition = preposition;
    }

    void awaitAll() {
      awaited = reliable.size();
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
