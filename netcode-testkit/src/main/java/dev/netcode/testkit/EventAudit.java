package dev.netcode.testkit;

import dev.netcode.bridge.GameModel;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.report.Emitted;
import dev.netcode.server.GameServerBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * No client plays an event more often than the server emitted it, and each predicted event is
 * confirmed or cancelled exactly once.
 */
final class EventAudit<I> implements Audit<I> {
  // A client that is further behind than this goes unchecked.
  private static final int MAX_REMEMBERED = 20_000;

  private final Map<Key, Count> emitted = new LinkedHashMap<>();
  private final List<Ledger> ledgers = new ArrayList<>();
  private long forgottenTick = Long.MIN_VALUE;

  @Override
  public void serverStarting(Match<I> match, GameServerBuilder<I> server) {
    server.onEmit(this::remember);
  }

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    Ledger ledger = new Ledger(client);
    ledgers.add(ledger);
    for (Class<?> type : new GameModel<>(builder.game()).eventTypes()) {
      builder.onEvent(type, ledger::played);
      builder.onConfirm(type, ledger::settled);
      builder.onCancel(type, ledger::settled);
    }
  }

  @Override
  public void draining() {
    ledgers.forEach(ledger -> ledger.awaited.addAll(ledger.open));
  }

  @Override
  public @Nullable String unsettled() {
    for (Ledger ledger : ledgers) {
      if (!ledger.awaited.isEmpty() && ledger.client.isOpen()) {
        return "%s neither confirmed nor cancelled %s"
            .formatted(ledger.client, ledger.awaited.iterator().next());
      }
    }
    return null;
  }

  private void remember(Emitted<?> event) {
    emitted.computeIfAbsent(Key.of(event), unused -> new Count()).onServer++;
    if (emitted.size() > MAX_REMEMBERED) {
      Iterator<Key> oldest = emitted.keySet().iterator();
      forgottenTick = oldest.next().tick();
      oldest.remove();
    }
  }

  /** It leaves the value out, because a record that holds an array has no useful equality. */
  private record Key(Class<?> type, EntityId entity, long tick) {
    static Key of(Emitted<?> emitted) {
      return new Key(emitted.event().getClass(), emitted.entity(), emitted.tick());
    }
  }

  private static final class Count {
    int onServer;
    private int[] byClient = {};

    /** Counts a play, and says whether the server emitted that many. */
    boolean play(int client) {
      if (client >= byClient.length) {
        byClient = Arrays.copyOf(byClient, 2 * client + 1);
      }
      return ++byClient[client] <= onServer;
    }
  }

  private final class Ledger {
    final MatchClient<I> client;
    final Set<Emitted<?>> open = Collections.newSetFromMap(new IdentityHashMap<>());
    final Set<Emitted<?>> awaited = Collections.newSetFromMap(new IdentityHashMap<>());

    Ledger(MatchClient<I> client) {
      this.client = client;
    }

    void played(Emitted<?> event) {
      if (event.predicted()) {
        require(open.add(event), "played a predicted event twice", event);
      } else if (event.tick() > forgottenTick) {
        Count count = emitted.get(Key.of(event));
        require(
            count != null && count.play(client.index()),
            "played an event more often than the server emitted it",
            event);
      }
    }

    void settled(Emitted<?> event) {
      require(open.remove(event), "settled an event that was not pending", event);
      awaited.remove(event);
    }

    private void require(boolean holds, String otherwise, Emitted<?> event) {
      if (!holds) {
        client.match.reportFailure(client + " " + otherwise + ": " + event);
      }
    }
  }
}
