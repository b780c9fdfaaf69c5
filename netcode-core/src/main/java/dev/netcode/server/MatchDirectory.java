package dev.netcode.server;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.ServerTransport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A host's matches by name, and the limits on opening more. Thread-safe. */
final class MatchDirectory {
  private final GameHostBuilder settings;
  private final ServerTransport transport;
  private final ProblemReporter problems;
  private final TickPhases phases;
  private final byte[] scratch;
  private final Map<String, MatchRunner> byName = new HashMap<>();
  private final Set<MatchRunner> live = new LinkedHashSet<>();
  private final Map<Object, Integer> countsByOpener = new HashMap<>();
  private final List<MatchRunner> unscheduled = new ArrayList<>();
  private ServerStats retired = ServerStats.NONE;
  private long ended;
  private boolean draining;
  private boolean closing;

  MatchDirectory(GameHostBuilder settings, ServerTransport transport, ProblemReporter problems) {
    this.settings = settings;
    this.transport = transport;
    this.problems = problems;
    phases = new TickPhases(transport.nanoTime());
    scratch = new byte[transport.maxPayloadBytes()];
  }

  /**
   * Opens a match on the caller's thread. Its start runs outside the lock, since it may be slow.
   */
  MatchRunner open(String name, GameServerBuilder<?> builder) {
    requireRoomFor(name);
    MatchRunner match = newMatch(name, null);
    match.start(builder);
    try {
      synchronized (this) {
        requireRoomFor(name);
        add(match);
      }
    } catch (IllegalStateException lostARace) {
      match.closing = true;
      match.update();
      match.retire();
      throw lostARace;
    }
    return match;
  }

  /**
   * Returns a client's match, opening it on demand, or tells the consumer why not and returns null.
   *
   * @param stranger where the client is, or null if the admission chose the match
   */
  synchronized @Nullable MatchRunner route(
      String name, @Nullable Object stranger, Consumer<Disconnect> refusal) {
    MatchRunner match = find(name);
    if (match != null) {
      return match;
    }
    var factory = settings.factory;
    Disconnect noRoom = whyNoRoom();
    if (factory == null || noRoom != null) {
      refusal.accept(factory == null || noRoom == null ? MatchRunner.unknown(name) : noRoom);
    } else if (stranger != null
        && countsByOpener.getOrDefault(stranger, 0) >= settings.maxMatchesPerAddress) {
      refusal.accept(
          new Disconnect(
              Reason.FULL,
              "One address may open " + settings.maxMatchesPerAddress + " matches at a time."));
    } else {
      match = newMatch(name, stranger);
      match.emptyLimitNanos = settings.emptyLimitNanos;
      match.startLater(factory);
      add(match);
    }
    return match;
  }

  synchronized @Nullable MatchRunner find(String name) {
    return byName.get(name);
  }

  synchronized List<MatchRunner> all() {
    return List.copyOf(live);
  }

  /** Hands over the matches that have been opened since the last call. */
  synchronized void takeNew(Consumer<MatchRunner> scheduler) {
    unscheduled.forEach(scheduler);
    unscheduled.clear();
  }

  /** Frees the name of a match that is about to end. */
  synchronized void unlist(MatchRunner match) {
    byName.remove(match.name, match);
  }

  /** Forgets a match that has ended, and keeps its counts. */
  synchronized void remove(MatchRunner match) {
    match.retire();
    unlist(match);
    live.remove(match);
    if (match.opener != null) {
      countsByOpener.computeIfPresent(
          match.opener, (opener, count) -> count == 1 ? null : count - 1);
    }
    retired = retired.plus(match.stats());
    ended++;
  }

  synchronized void drain() {
    draining = true;
    live.forEach(match -> match.draining = true);
  }

  synchronized void close() {
    closing = true;
    live.forEach(match -> match.closing = true);
  }

  synchronized boolean isDraining() {
    return draining || closing;
  }

  /** Says whether no match is left, and none will come. */
  synchronized boolean isFinished() {
    return isDraining() && live.isEmpty();
  }

  HostStats stats(Map<String, Long> drops) {
    List<MatchRunner> open;
    ServerStats totals;
    long endedSoFar;
    int free;
    synchronized (this) {
      open = all();
      totals = retired;
      endedSoFar = ended;
      free = isDraining() ? 0 : settings.maxMatches - open.size();
    }
    for (MatchRunner match : open) {
      totals = totals.plus(match.stats());
    }
    return new HostStats(
        open.size(), free, endedSoFar, problems.counts(), totals.plus(ServerStats.ofDrops(drops)));
  }

  private synchronized void requireRoomFor(String name) {
    Disconnect noRoom = whyNoRoom();
    if (noRoom != null || byName.containsKey(name)) {
      throw new IllegalStateException(
          "Match "
              + name
              + " cannot be opened. "
              + (noRoom != null
                  ? noRoom.detail()
                  : "One of that name is open. Choose another name."));
    }
  }

  private @Nullable Disconnect whyNoRoom() {
    if (isDraining()) {
      return new Disconnect(
          Reason.SERVER_CLOSED, "The host is closing, and opens no more matches.");
    }
    return live.size() < settings.maxMatches
        ? null
        : new Disconnect(
            Reason.FULL, "The host has its limit of " + settings.maxMatches + " matches.");
  }

  private MatchRunner newMatch(String name, @Nullable Object opener) {
    return new MatchRunner(
        name, new MatchTransport(transport, scratch), opener, phases, problems, settings.onOpen);
  }

  private void add(MatchRunner match) {
    byName.put(match.name, match);
    live.add(match);
    unscheduled.add(match);
    if (match.opener != null) {
      countsByOpener.merge(match.opener, 1, Integer::sum);
    }
  }
}
