package dev.netcode.testkit.sweep;

import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.sweep.Fault.Kind;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Runs a match from one change of its faults to the next. */
final class FaultPlayer<I> {
  private static final Route CALM = Route.roundTrip(Duration.ofMillis(40));
  private static final int USUAL_FRAME_RATE = 60;

  private final Match<I> match;
  private final Joiner<I> joiner;
  private final List<Fault> faults;
  private final int seats;
  private final ConnectionCheck<I> connections;
  private final Map<Integer, MatchClient<I>> seated = new HashMap<>();

  FaultPlayer(
      Match<I> match,
      Joiner<I> joiner,
      List<Fault> faults,
      int seats,
      ConnectionCheck<I> connections) {
    this.match = match;
    this.joiner = joiner;
    this.faults = faults.stream().sorted(Comparator.comparing(Fault::kind)).toList();
    this.seats = seats;
    this.connections = connections;
  }

  void play(long endMillis) {
    TreeSet<Long> moments = new TreeSet<>(List.of(endMillis));
    faults.forEach(fault -> moments.addAll(fault.moments()));
    long nowMillis = 0;
    for (long nextMillis : moments.tailSet(0L, false)) {
      apply(nowMillis);
      match.run(Duration.ofMillis(nextMillis - nowMillis));
      nowMillis = nextMillis;
    }
  }

  private void apply(long nowMillis) {
    List<Fault> active = faults.stream().filter(fault -> fault.isActiveAt(nowMillis)).toList();
    match.network().server().clock().setDrift(amount(active, Kind.SERVER_DRIFT, 0) / 1e6);
    Duration stall = remaining(active, Kind.SERVER_STALL, nowMillis);
    if (!stall.isZero()) {
      match.stallServer(stall);
    }
    for (int seat = 0; seat < seats; seat++) {
      apply(seat, ofSeat(active, seat), nowMillis);
    }
  }

  private void apply(int seat, List<Fault> active, long nowMillis) {
    if (has(active, Kind.LEAVE) || has(active, Kind.CRASH) || has(active, Kind.LATE_JOIN)) {
      unseat(seat, has(active, Kind.CRASH));
      return;
    }
    Route route = CALM;
    for (Fault fault : active) {
      route = fault.applyTo(route, nowMillis);
    }
    MatchClient<I> client = seated.get(seat);
    if (client == null) {
      client = joiner.join(match, seat, route);
      seated.put(seat, client);
      connections.joined(client, ofSeat(faults, seat));
    }
    client.link().setRoute(route);
    client.link().clock().setDrift(amount(active, Kind.CLIENT_DRIFT, 0) / 1e6);
    client.frameRate(amount(active, Kind.FRAME_RATE, USUAL_FRAME_RATE));
    client.stall(remaining(active, Kind.CLIENT_STALL, nowMillis));
  }

  private void unseat(int seat, boolean crashing) {
    MatchClient<I> client = seated.remove(seat);
    if (client != null) {
      if (crashing) {
        client.link().vanish();
      }
      client.game().close();
      client.hold(match.game().blankInput()).frameRate(1);
    }
  }

  private static List<Fault> ofSeat(List<Fault> faults, int seat) {
    return faults.stream().filter(fault -> !fault.strikesServer() && fault.seat() == seat).toList();
  }

  private static boolean has(List<Fault> active, Kind kind) {
    return active.stream().anyMatch(fault -> fault.kind() == kind);
  }

  private static int amount(List<Fault> active, Kind kind, int otherwise) {
    return active.stream()
        .filter(fault -> fault.kind() == kind)
        .mapToInt(Fault::amount)
        .findFirst()
        .orElse(otherwise);
  }

  private static Duration remaining(List<Fault> active, Kind kind, long nowMillis) {
    return Duration.ofMillis(
        active.stream()
            .filter(fault -> fault.kind() == kind)
            .mapToLong(fault -> fault.endMillis() - nowMillis)
            .max()
            .orElse(0));
  }
}
