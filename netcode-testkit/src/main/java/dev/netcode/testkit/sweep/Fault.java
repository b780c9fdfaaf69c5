package dev.netcode.testkit.sweep;

import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Link;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One thing that goes wrong for a while.
 *
 * @param number its place in its seed's list, which names it in a reproduction
 * @param seat the number of the player whom it strikes, unless it strikes the server
 * @param direction the one way that it strikes a link, or null for both
 * @param amount its size, in the unit that its kind's wording gives
 */
record Fault(
    int number,
    Kind kind,
    int seat,
    @Nullable Direction direction,
    long startMillis,
    long endMillis,
    int amount) {
  private static final int BURST_DATAGRAMS = 5;
  private static final int REORDERING_HOLD_MILLIS = 120;
  private static final int QUEUE_BYTES = 24_000;
  private static final int CLIMB_STEP_MILLIS = 50;

  /** Faults of a link apply in this order, so those that replace it come first. */
  enum Kind {
    PRESET("the %s link"),
    ROUND_TRIP("a round trip of %s ms"),
    LATENCY("a latency of %s ms"),
    CLIMB("a delay that climbs by %s ms"),
    JITTER("%s ms of jitter"),
    LOSS("%s%% loss"),
    BURSTS("%s%% loss in bursts"),
    REORDERING("%s%% reordered"),
    DUPLICATION("%s%% duplicated"),
    BANDWIDTH("a cap of %s kbit/s"),
    OUTAGE("an outage"),
    FRAME_RATE("%s frames a second"),
    CLIENT_DRIFT("a clock off by %+d ppm"),
    CLIENT_STALL("a stall"),
    LEAVE("leaves, then joins again"),
    CRASH("crashes, then joins again"),
    LATE_JOIN("has yet to join"),
    SERVER_DRIFT("a clock off by %+d ppm"),
    SERVER_STALL("a stall");

    private final String wording;

    Kind(String wording) {
      this.wording = wording;
    }
  }

  boolean strikesServer() {
    return kind == Kind.SERVER_DRIFT || kind == Kind.SERVER_STALL;
  }

  boolean isActiveAt(long millis) {
    return startMillis <= millis && millis < endMillis;
  }

  /** Returns the moments at which this fault starts, changes and ends. */
  List<Long> moments() {
    long stepMillis = kind == Kind.CLIMB ? CLIMB_STEP_MILLIS : Math.max(1, endMillis - startMillis);
    List<Long> moments = new ArrayList<>(List.of(endMillis));
    for (long millis = startMillis; millis < endMillis; millis += stepMillis) {
      moments.add(millis);
    }
    return moments;
  }

  /** Returns the route as this fault leaves it at a moment. */
  Route applyTo(Route route, long nowMillis) {
    Duration span = Duration.ofMillis(Math.abs(amount));
    double share = amount / 100.0;
    return switch (kind) {
      case PRESET -> Route.preset(Route.PRESET_NAMES.get(amount));
      case ROUND_TRIP -> Route.roundTrip(span);
      case LATENCY -> change(route, link -> link.withLatency(span));
      case CLIMB -> {
        Duration added =
            span.multipliedBy(nowMillis - startMillis).dividedBy(endMillis - startMillis);
        yield change(route, link -> link.withLatency(link.medianDelay().plus(added)));
      }
      case JITTER -> change(route, link -> link.withJitter(span));
      case LOSS -> change(route, link -> link.withLoss(share));
      case BURSTS -> change(route, link -> link.withBurstLoss(share, BURST_DATAGRAMS));
      case REORDERING ->
          change(
              route, link -> link.withReordering(share, Duration.ofMillis(REORDERING_HOLD_MILLIS)));
      case DUPLICATION -> change(route, link -> link.withDuplication(share));
      case BANDWIDTH -> change(route, link -> link.withBandwidth(amount * 1000L, QUEUE_BYTES));
      case OUTAGE -> change(route, link -> link.withLoss(1));
      default -> route;
    };
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "#%d %s, %.3f s to %.3f s: %s%s",
        number,
        strikesServer() ? "server" : "seat " + seat,
        startMillis / 1000.0,
        endMillis / 1000.0,
        String.format(
            Locale.ROOT,
            kind.wording,
            kind == Kind.PRESET ? Route.PRESET_NAMES.get(amount) : amount),
        direction == null ? "" : ", " + direction.name().toLowerCase(Locale.ROOT) + " only");
  }

  private Route change(Route route, UnaryOperator<Link> change) {
    if (direction == null) {
      return route.withBoth(change);
    }
    return direction == Direction.UP ? route.withUp(change) : route.withDown(change);
  }
}
