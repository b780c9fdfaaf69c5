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
 * Plays each predicted event once, however often its tick is replayed, and confirms or cancels it
 * when the server's events arrive. Two events match if their entities have the same {@linkplain
 * dev.netcode.simulation.SpawnOrigin origin}, they differ only in floating-point fields, and their
 * ticks are close.
 */
public final class EventLedger {
  /** The most events of a server that wait on a client. Only a forged stream comes near it. */
  public static final int MAX_WAITING = 1 << 16;

  // Reached only in a long outage. The oldest are then cancelled.
  private static final int MAX_ENTRIES = 1 << 16;

  private final RecordTypes types;
  private final EventMatchWindow window;
  private final Listener listener;
  private final List<TrackedEvent> entries = new ArrayList<>();
  private final IdTable<List<TrackedEvent>> entriesByOrigin = new IdTable<>();
  private final List<TrackedEvent> fresh = new ArrayList<>();
  private final List<TrackedEvent> heard = new ArrayList<>();
  private long staleSinceTick = Long.MAX_VALUE;

  public EventLedger(Catalog<?> catalog, Listener listener) {
    this.listener = listener;
    types = catalog.events();
    window = new EventMatchWindow(catalog.tickRate());
  }

  void predicted(Object event, long entity, long origin, long tick) {
    TrackedEvent tracked =
        new TrackedEvent(new Emitted<>(event, new EntityId(entity), tick, true), origin);
    tracked.earliestTick = staleSinceTick;
    fresh.add(tracked);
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
      fresh.removeIf(tracked -> tracked.tick > tick);
    }
    for (int index = 0; index < entries.size(); index++) {
      TrackedEvent tracked = entries.get(index);
      tracked.undone |= tracked.tick > tick;
    }
  }

  /** Notes that the clock jumped, so that the next tick is the one after this. */
  void jumpTo(long tick) {
    rewind(tick);
    for (TrackedEvent tracked : entries) {
      tracked.earliestTick = Math.min(tracked.earliestTick, tick);
      // An event from far beyond the new present must not stand in for one that is predicted when
      // the clock gets there again.
      if (tracked.tick > tick + window.lateTicks) {
        tracked.tick = tick + window.lateTicks;
        tracked.abandoned = true;
      }
    }
  }

  /** Plays what was emitted since the last call, unless it has been played. */
  void publish(long reconciledTick) {
    if (!fresh.isEmpty()) {
      match(fresh, false);
      for (TrackedEvent tracked : fresh) {
        if (tracked.match == null) {
          add(tracked);
          listener.played(tracked.emitted);
        }
      }
      fresh.clear();
    }
    // A confirmed event stays for as long as a replay might emit it again.
    for (int index = 0; index < entries.size(); index++) {
      TrackedEvent tracked = entries.get(index);
      tracked.closed = tracked.confirmed && tracked.tick <= reconciledTick;
    }
    removeClosed();
  }

  /** Takes an event of the server's for the next {@link #settle}, unless too many are waiting. */
  public boolean heard(Emitted<?> emitted, long origin, Runnable ifUnforeseen) {
    if (heard.size() == MAX_WAITING) {
      return false;
    }
    TrackedEvent tracked = new TrackedEvent(emitted, originOf(emitted.entity(), origin));
    tracked.ifUnforeseen = ifUnforeseen;
    heard.add(tracked);
    return true;
  }

  /** Returns the earliest tick at which an event of the server's could confirm a prediction. */
  public long oldestAwaitedTick() {
    long oldest = Long.MAX_VALUE;
    for (TrackedEvent tracked : entries) {
      if (!tracked.confirmed) {
        oldest = Math.min(oldest, Math.min(tracked.tick - window.lateTicks, tracked.earliestTick));
      }
    }
    return oldest;
  }

  /** Confirms what was heard, and cancels what the server can no longer confirm. */
  public void settle(long allHeardThroughTick) {
    if (!heard.isEmpty()) {
      match(heard, true);
      for (TrackedEvent tracked : heard) {
        if (tracked.match != null) {
          listener.confirmed(tracked.match.emitted);
        } else if (tracked.ifUnforeseen != null) {
          tracked.ifUnforeseen.run();
        }
      }
      heard.clear();
    }
    for (int index = 0; index < entries.size(); index++) {
      TrackedEvent tracked = entries.get(index);
      tracked.closed =
          entries.size() - index > MAX_ENTRIES
              || (!tracked.confirmed && tracked.tick + window.lateTicks <= allHeardThroughTick);
      if (tracked.closed && !tracked.confirmed) {
        listener.cancelled(tracked.emitted);
      }
    }
    removeClosed();
  }

  /**
   * Returns the origin under which an entity's events were predicted. That of an entity that is
   * predicted by distance or not at all is its id. The server sends the real one only while the
   * client predicts the entity, which may have ceased since the event.
   */
  private long originOf(EntityId entity, long sentOrigin) {
    if (entriesByOrigin.get(entity.value()) == null) {
      if (sentOrigin != entity.value()) {
        return sentOrigin;
      }
      for (int index = 0; index < entries.size(); index++) {
        if (entries.get(index).emitted.entity().equals(entity)) {
          return entries.get(index).origin;
        }
      }
    }
    return entity.value();
  }

  private void add(TrackedEvent tracked) {
    List<TrackedEvent> siblings = entriesByOrigin.get(tracked.origin);
    if (siblings == null) {
      siblings = new ArrayList<>();
      entriesByOrigin.put(tracked.origin, siblings);
    }
    siblings.add(tracked);
    entries.add(tracked);
  }

  private void removeClosed() {
    if (!entries.removeIf(tracked -> tracked.closed)) {
      return;
    }
    for (List<TrackedEvent> siblings : entriesByOrigin.list()) {
      long origin = siblings.get(0).origin;
      siblings.removeIf(tracked -> tracked.closed);
      if (siblings.isEmpty()) {
        entriesByOrigin.remove(origin, siblings);
      }
    }
  }

  /**
   * Matches events of the same tick first, so that one that has shifted cannot take the match of
   * another.
   */
  private void match(List<TrackedEvent> newcomers, boolean fromServer) {
    for (int pass = 0; pass < 2; pass++) {
      for (TrackedEvent newcomer : newcomers) {
        TrackedEvent match =
            newcomer.match != null
                ? null
                : nearest(newcomer, fromServer, pass == 0 ? 1 : EventMatchWindow.FAR);
        if (match != null) {
          newcomer.match = match;
          if (fromServer) {
            match.confirmed = true;
          } else {
            match.undone = false;
            match.tick = newcomer.tick;
          }
        }
      }
    }
  }

  private @Nullable TrackedEvent nearest(TrackedEvent newcomer, boolean fromServer, int rankLimit) {
    List<TrackedEvent> siblings = entriesByOrigin.get(newcomer.origin);
    if (siblings == null) {
      return null;
    }
    TrackedEvent best = null;
    int bestRank = rankLimit;
    for (TrackedEvent tracked : siblings) {
      if (fromServer ? tracked.confirmed : !tracked.undone || tracked.abandoned) {
        continue;
      }
      int rank =
          fromServer
              ? window.confirmed(tracked.tick, newcomer.tick)
              : window.repredicted(tracked.tick, newcomer.tick);
      if (tracked.abandoned
          ? rank != EventMatchWindow.FAR || tracked.mayBeAt(newcomer.tick)
          : rank == EventMatchWindow.FAR && tracked.mayBeAt(newcomer.tick)) {
        rank = EventMatchWindow.LAST_RESORT;
      }
      if (rank < bestRank && types.areAlike(tracked.emitted.event(), newcomer.emitted.event())) {
        best = tracked;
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

  private static final class TrackedEvent {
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
    @Nullable TrackedEvent match;
    @Nullable Runnable ifUnforeseen;

    TrackedEvent(Emitted<?> emitted, long origin) {
      this.emitted = emitted;
      this.origin = origin;
      tick = emitted.tick();
    }

    boolean mayBeAt(long otherTick) {
      // The server may run a press at its first tick, if it hears of the jump too late.
      return otherTick >= earliestTick
          && otherTick <= (abandoned ? Math.max(tick, emitted.tick()) : tick);
    }
  }
}
