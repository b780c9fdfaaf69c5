package dev.netcode.testkit.audit;

import dev.netcode.bridge.GameModel;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.report.Emitted;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * No client plays an event more often than the server emitted it, and each predicted event is
 * confirmed or cancelled exactly once.
 */
final class EventAudit implements ClientAudit {
  private final AuditedClient client;
  private final EmittedEvents emitted;
  private final Set<Emitted<?>> open = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Emitted<?>> awaited = Collections.newSetFromMap(new IdentityHashMap<>());

  EventAudit(
      AuditedClient client, EmittedEvents emitted, GameClientBuilder<?> builder, GameModel<?> own) {
    this.client = client;
    this.emitted = emitted;
    for (Class<?> type : own.eventTypes()) {
      builder.onEvent(type, this::played);
      builder.onConfirm(type, this::settled);
      builder.onCancel(type, this::settled);
    }
  }

  @Override
  public void draining() {
    awaited.addAll(open);
  }

  @Override
  public @Nullable String unsettled() {
    return !awaited.isEmpty() && client.isOpen()
        ? "%s neither confirmed nor cancelled %s".formatted(client, awaited.iterator().next())
        : null;
  }

  /** Counts how often the server emitted each recent event, and how often each client played it. */
  static final class EmittedEvents {
    // A client that is further behind than this goes unchecked.
    private static final int MAX_REMEMBERED = 20_000;

    private final Map<EventKey, Count> counts = new LinkedHashMap<>();
    private long forgottenTick = Long.MIN_VALUE;

    void add(EventKey key) {
      counts.computeIfAbsent(key, unused -> new Count()).onServer++;
      if (counts.size() > MAX_REMEMBERED) {
        Iterator<EventKey> oldest = counts.keySet().iterator();
        forgottenTick = oldest.next().tick();
        oldest.remove();
      }
    }

    boolean play(EventKey key, int client) {
      Count count = counts.get(key);
      return key.tick() <= forgottenTick || (count != null && count.play(client));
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

  private void played(Emitted<?> event) {
    if (event.predicted()) {
      require(open.add(event), "played a predicted event twice", event);
    } else {
      require(
          emitted.play(EventKey.of(event), client.index),
          "played an event more often than the server emitted it",
          event);
    }
  }

  private void settled(Emitted<?> event) {
    require(open.remove(event), "settled an event that was not pending", event);
    awaited.remove(event);
  }

  private void require(boolean holds, String otherwise, Emitted<?> event) {
    if (!holds) {
      client.fail(client + " " + otherwise + ": " + event);
    }
  }
}
