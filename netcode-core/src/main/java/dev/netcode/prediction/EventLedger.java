package dev.netcode.prediction;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.field.EntityId;
import dev.netcode.report.Emitted;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays each predicted event once, however often its tick is replayed, and settles it against the
 * server's. Two events are the same if they are alike, have one origin and are near in time.
 */
public final class EventLedger {
  /** The most events of a server that wait on a client. Only a forged stream comes near it. */
  public static final int MAX_WAITING = 1 << 16;

  // Reached only in a long outage. The oldest are then cancelled.
  private static final int MAX_ENTRIES = 2048;

  private final RecordTypes types;
  private final Nearness nearness;
  private final Listener listener;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Entry> fresh = new ArrayList<>();
  private final List<Entry> heard = new ArrayList<>();

  public EventLedger(Catalog<?> catalog, Listener listener) {
    this.listener = listener;
    types = catalog.events();
    nearness = new Nearness(catalog.tickRate());
  }

  void predicted(Object event, long entity, long origin, long tick) {
    fresh.add(new Entry(new Emitted<>(event, new EntityId(entity), tick, true), origin));
  }

  /** Notes that the ticks after this one are about to be simulated again. */
  void rewind(long tick) {
    if (!fresh.isEmpty()) {
      fresh.removeIf(entry -> entry.tick > tick);
    }
    for (int index = 0; index < entries.size(); index++) {
      Entry entry = entries.get(index);
      entry.undone |= entry.tick > tick;
    }
  }

  /** Notes that the clock jumped, so that the next tick is the one after this. */
  void jumpTo(long tick) {
    rewind(tick);
    entries.forEach(entry -> entry.jumpedBackTo = Math.min(entry.jumpedBackTo, tick));
  }

  /** Plays what was emitted since the last call, unless it has been played. */
  void publish(long reconciledTick) {
    if (!fresh.isEmpty()) {
      match(fresh, false);
      for (Entry entry : fresh) {
        if (entry.twin == null) {
          entries.add(entry);
          listener.played(entry.emitted);
        }
      }
      fresh.clear();
    }
    // A confirmed event stays for as long as a replay might emit it again.
    for (int index = entries.size() - 1; index >= 0; index--) {
      if (entries.get(index).confirmed && entries.get(index).tick <= reconciledTick) {
        entries.remove(index);
      }
    }
  }

  /** Takes an event of the server's, for the next {@link #settle}. */
  public void heard(Emitted<?> emitted, long origin, Consumer<Emitted<?>> ifUnforeseen) {
    if (heard.size() == MAX_WAITING) {
      return;
    }
    Entry entry = new Entry(emitted, origin);
    entry.ifUnforeseen = ifUnforeseen;
    heard.add(entry);
  }

  /** Confirms what was heard, and cancels what the server can no longer confirm. */
  public void settle(long allHeardThroughTick) {
    if (!heard.isEmpty()) {
      match(heard, true);
      for (Entry entry : heard) {
        if (entry.twin != null) {
          listener.confirmed(entry.twin.emitted);
        } else if (entry.ifUnforeseen != null) {
          entry.ifUnforeseen.accept(entry.emitted);
        }
      }
      heard.clear();
    }
    for (int index = 0; index < entries.size(); index++) {
      Entry entry = entries.get(index);
      if (entries.size() > MAX_ENTRIES
          || (!entry.confirmed && entry.tick + nearness.lateTicks <= allHeardThroughTick)) {
        entries.remove(index--);
        if (!entry.confirmed) {
          listener.cancelled(entry.emitted);
        }
      }
    }
  }

  /** Pairs those of the same tick first, so that a shifted event cannot take another's twin. */
  private void match(List<Entry> newcomers, boolean fromServer) {
    for (int pass = 0; pass < 2; pass++) {
      for (Entry newcomer : newcomers) {
        Entry twin =
            newcomer.twin != null
                ? null
                : nearest(newcomer, fromServer, pass == 0 ? 1 : Nearness.FAR);
        if (twin != null) {
          newcomer.twin = twin;
          if (fromServer) {
            twin.confirmed = true;
          } else {
            twin.undone = false;
            twin.tick = newcomer.tick;
          }
        }
      }
    }
  }

  private @Nullable Entry nearest(Entry newcomer, boolean fromServer, int rankLimit) {
    Entry best = null;
    int bestRank = rankLimit;
    for (Entry entry : entries) {
      if (entry.origin != newcomer.origin || (fromServer ? entry.confirmed : !entry.undone)) {
        continue;
      }
      int rank =
          fromServer
              ? nearness.confirmedAfterJump(entry.tick, entry.jumpedBackTo, newcomer.tick)
              : nearness.repredicted(entry.tick, newcomer.tick);
      if (rank < bestRank && types.areAlike(entry.emitted.event(), newcomer.emitted.event())) {
        best = entry;
        bestRank = rank;
      }
    }
    return best;
  }

  /** Learns the fate of predicted events. */
  public interface Listener {
    void played(Emitted<?> emitted);

    void confirmed(Emitted<?> emitted);

    void cancelled(Emitted<?> emitted);
  }

  private static final class Entry {
    final Emitted<?> emitted;
    final long origin;
    long tick;
    long jumpedBackTo = Long.MAX_VALUE;
    // Played, but not part of the present prediction.
    boolean undone;
    boolean confirmed;
    @Nullable Entry twin;
    @Nullable Consumer<Emitted<?>> ifUnforeseen;

    Entry(Emitted<?> emitted, long origin) {
      this.emitted = emitted;
      this.origin = origin;
      tick = emitted.tick();
    }
  }
}
