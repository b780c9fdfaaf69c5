package dev.netcode.prediction;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.field.EntityId;
import dev.netcode.history.IdTable;
import dev.netcode.report.Emitted;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plays each predicted event once, however often its tick is replayed, and settles it against the
 * server's. Two events are the same if they are alike, have one origin and are near in time.
 */
public final class EventLedger {
  /** The most events of a server that wait on a client. Only a forged stream comes near it. */
  public static final int MAX_WAITING = 1 << 16;

  // Reached only in a long outage. The oldest are then cancelled.
  private static final int MAX_ENTRIES = 1 << 16;

  private final RecordTypes types;
  private final EventMatchWindow nearness;
  private final Listener listener;
  private final List<Entry> entries = new ArrayList<>();
  private final IdTable<List<Entry>> entriesByOrigin = new IdTable<>();
  private final List<Entry> fresh = new ArrayList<>();
  private final List<Entry> heard = new ArrayList<>();
  private long staleSinceTick = Long.MAX_VALUE;

  public EventLedger(Catalog<?> catalog, Listener listener) {
    this.listener = listener;
    types = catalog.events();
    nearness = new EventMatchWindow(catalog.tickRate());
  }

  void predicted(Object event, long entity, long origin, long tick) {
    Entry entry = new Entry(new Emitted<>(event, new EntityId(entity), tick, true), origin);
    entry.earliestTick = staleSinceTick;
    fresh.add(entry);
  }

  /**
   * Notes that the states being simulated are really those of an earlier tick, as after a reset. So
   * the server may emit what they emit at any tick from that one on.
   */
  void simulatingFrom(long staleTick) {
    staleSinceTick = staleTick;
  }

  /** Notes that the states being simulated are those of their own tick again. */
  void simulatingOnTime() {
    staleSinceTick = Long.MAX_VALUE;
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
    for (Entry entry : entries) {
      entry.earliestTick = Math.min(entry.earliestTick, tick);
      // What was played far ahead is not what the game will emit when it gets there again.
      if (entry.tick > tick + nearness.lateTicks) {
        entry.tick = tick + nearness.lateTicks;
        entry.abandoned = true;
      }
    }
  }

  /** Plays what was emitted since the last call, unless it has been played. */
  void publish(long reconciledTick) {
    if (!fresh.isEmpty()) {
      match(fresh, false);
      for (Entry entry : fresh) {
        if (entry.twin == null) {
          add(entry);
          listener.played(entry.emitted);
        }
      }
      fresh.clear();
    }
    // A confirmed event stays for as long as a replay might emit it again.
    for (int index = 0; index < entries.size(); index++) {
      Entry entry = entries.get(index);
      entry.closed = entry.confirmed && entry.tick <= reconciledTick;
    }
    removeClosed();
  }

  /** Takes an event of the server's for the next {@link #settle}, unless too many are waiting. */
  public boolean heard(Emitted<?> emitted, long origin, Runnable ifUnforeseen) {
    if (heard.size() == MAX_WAITING) {
      return false;
    }
    Entry entry =
        new Entry(
            emitted, origin == emitted.entity().value() ? originOf(emitted.entity()) : origin);
    entry.ifUnforeseen = ifUnforeseen;
    heard.add(entry);
    return true;
  }

  /** Returns the earliest tick at which an event of the server's could confirm a prediction. */
  public long oldestAwaitedTick() {
    long oldest = Long.MAX_VALUE;
    for (Entry entry : entries) {
      if (!entry.confirmed) {
        oldest = Math.min(oldest, Math.min(entry.tick - nearness.lateTicks, entry.earliestTick));
      }
    }
    return oldest;
  }

  /** Confirms what was heard, and cancels what the server can no longer confirm. */
  public void settle(long allHeardThroughTick) {
    if (!heard.isEmpty()) {
      match(heard, true);
      for (Entry entry : heard) {
        if (entry.twin != null) {
          listener.confirmed(entry.twin.emitted);
        } else if (entry.ifUnforeseen != null) {
          entry.ifUnforeseen.run();
        }
      }
      heard.clear();
    }
    for (int index = 0; index < entries.size(); index++) {
      Entry entry = entries.get(index);
      entry.closed =
          entries.size() - index > MAX_ENTRIES
              || (!entry.confirmed && entry.tick + nearness.lateTicks <= allHeardThroughTick);
      if (entry.closed && !entry.confirmed) {
        listener.cancelled(entry.emitted);
      }
    }
    removeClosed();
  }

  /**
   * The server tells no origin for an entity that is not this client's, but it may just have been.
   */
  private long originOf(EntityId entity) {
    if (entriesByOrigin.get(entity.value()) == null) {
      for (int index = 0; index < entries.size(); index++) {
        if (entries.get(index).emitted.entity().equals(entity)) {
          return entries.get(index).origin;
        }
      }
    }
    return entity.value();
  }

  private void add(Entry entry) {
    List<Entry> siblings = entriesByOrigin.get(entry.origin);
    if (siblings == null) {
      siblings = new ArrayList<>();
      entriesByOrigin.put(entry.origin, siblings);
    }
    siblings.add(entry);
    entries.add(entry);
  }

  private void removeClosed() {
    if (!entries.removeIf(entry -> entry.closed)) {
      return;
    }
    for (List<Entry> siblings : entriesByOrigin.list()) {
      long origin = siblings.get(0).origin;
      siblings.removeIf(entry -> entry.closed);
      if (siblings.isEmpty()) {
        entriesByOrigin.remove(origin, siblings);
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
                : nearest(newcomer, fromServer, pass == 0 ? 1 : EventMatchWindow.FAR);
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
    List<Entry> siblings = entriesByOrigin.get(newcomer.origin);
    if (siblings == null) {
      return null;
    }
    Entry best = null;
    int bestRank = rankLimit;
    for (Entry entry : siblings) {
      if (fromServer ? entry.confirmed : !entry.undone || entry.abandoned) {
        continue;
      }
      int rank =
          fromServer
              ? nearness.confirmed(entry.tick, newcomer.tick)
              : nearness.repredicted(entry.tick, newcomer.tick);
      if (entry.abandoned
          ? rank != EventMatchWindow.FAR || entry.mayBeAt(newcomer.tick)
          : rank == EventMatchWindow.FAR && entry.mayBeAt(newcomer.tick)) {
        rank = EventMatchWindow.LAST_RESORT;
      }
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
    // It may really happen at any tick from this one up to its own.
    long earliestTick = Long.MAX_VALUE;
    // The clock jumped far back past it. Only a press, which moves with the clock, can confirm it.
    boolean abandoned;
    // Played, but not part of the present prediction.
    boolean undone;
    boolean confirmed;
    boolean closed;
    @Nullable Entry twin;
    @Nullable Runnable ifUnforeseen;

    Entry(Emitted<?> emitted, long origin) {
      this.emitted = emitted;
      this.origin = origin;
      tick = emitted.tick();
    }

    boolean mayBeAt(long otherTick) {
      return otherTick >= earliestTick && otherTick <= tick;
    }
  }
}
