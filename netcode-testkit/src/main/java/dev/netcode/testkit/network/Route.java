package dev.netcode.testkit.network;

import static java.time.Duration.ofMillis;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * Both directions between a client and the server. Durations given here are for the round trip and
 * are split evenly; shares apply to each direction in full. The presets are typical figures, not
 * measurements, and print their values.
 *
 * @param up from the client to the server
 * @param down from the server to the client
 */
public record Route(Link up, Link down) {
  /** Delivers everything at once. */
  public static final Route PERFECT = symmetric(Link.PERFECT);

  /** A wired local network: a round trip of 1 ms. */
  public static final Route LAN = roundTrip(ofMillis(1)).withJitter(Duration.ofNanos(200_000));

  /** A wired home line: a round trip of 30 ms, steady, with rare loss. */
  public static final Route BROADBAND =
      roundTrip(ofMillis(30)).withJitter(ofMillis(4)).withLoss(0.001).limitedToMegabits(10, 50);

  /** A home line behind busy Wi-Fi: a round trip of 40 ms, uneven, with short bursts of loss. */
  public static final Route WIFI =
      roundTrip(ofMillis(40))
          .withJitter(ofMillis(20))
          .withBurstLoss(0.01, 3)
          .limitedToMegabits(10, 30);

  /** A mobile network: a round trip of 70 ms, uneven, with some loss and reordering. */
  public static final Route LTE =
      roundTrip(ofMillis(70))
          .withJitter(ofMillis(30))
          .withBurstLoss(0.01, 2)
          .withReordering(0.002)
          .limitedToMegabits(3, 12);

  /** A geostationary satellite: a round trip of 600 ms. */
  public static final Route SATELLITE =
      roundTrip(ofMillis(600)).withJitter(ofMillis(40)).withLoss(0.01).limitedToMegabits(2, 15);

  /** The names that {@link #preset} knows. */
  public static final List<String> PRESET_NAMES =
      List.of("LAN", "broadband", "Wi-Fi", "LTE", "satellite");

  /** Returns a route with this link in both directions. Each still draws its own faults. */
  public static Route symmetric(Link link) {
    return new Route(link, link);
  }

  /** Returns a clean route with this round trip. */
  public static Route roundTrip(Duration roundTrip) {
    return symmetric(Link.PERFECT.withLatency(half("the round trip", roundTrip)));
  }

  /**
   * Returns a route that replays recorded round trips. A recording does not tell which way a packet
   * was lost, so a lost sample loses both directions while it is in force.
   */
  public static Route roundTrip(DelayTrace roundTrips) {
    return symmetric(Link.PERFECT.withDelayTrace(roundTrips.halved()));
  }

  /** Returns one of {@link #PRESET_NAMES}. Letter case, hyphens and spaces do not matter. */
  public static Route preset(String name) {
    return switch (name.toLowerCase(Locale.ROOT).replaceAll("[-_\\s]", "")) {
      case "lan" -> LAN;
      case "broadband" -> BROADBAND;
      case "wifi" -> WIFI;
      case "lte" -> LTE;
      case "satellite" -> SATELLITE;
      default ->
          throw new IllegalArgumentException(
              "no preset is named '" + name + "'; use one of " + String.join(", ", PRESET_NAMES));
    };
  }

  /** Lets the round trip vary by up to this much either way; see {@link Link#withJitter}. */
  public Route withJitter(Duration jitter) {
    return withBoth(link -> link.withJitter(half("jitter", jitter)));
  }

  /** Applies {@link Link#withLoss} to each direction. */
  public Route withLoss(double share) {
    return withBoth(link -> link.withLoss(share));
  }

  /** Applies {@link Link#withBurstLoss} to each direction. */
  public Route withBurstLoss(double share, double meanLength) {
    return withBoth(link -> link.withBurstLoss(share, meanLength));
  }

  /** Applies {@link Link#withReordering(double)} to each direction. */
  public Route withReordering(double share) {
    return withBoth(link -> link.withReordering(share));
  }

  /** Applies {@link Link#withDuplication} to each direction. */
  public Route withDuplication(double share) {
    return withBoth(link -> link.withDuplication(share));
  }

  /** Applies {@link Link#withOutage} to each direction. */
  public Route withOutage(Duration start, Duration length) {
    return withBoth(link -> link.withOutage(start, length));
  }

  /** Changes the link from the client to the server. */
  public Route withUp(UnaryOperator<Link> change) {
    return new Route(change.apply(up), down);
  }

  /** Changes the link from the server to the client. */
  public Route withDown(UnaryOperator<Link> change) {
    return new Route(up, change.apply(down));
  }

  /** Changes both links. */
  public Route withBoth(UnaryOperator<Link> change) {
    return withUp(change).withDown(change);
  }

  /** Returns the link of one direction. */
  public Link link(Direction direction) {
    return direction == Direction.UP ? up : down;
  }

  @Override
  public String toString() {
    return up.equals(down) ? "each way: " + up : "up: " + up + "; down: " + down;
  }

  private Route limitedToMegabits(int upMegabits, int downMegabits) {
    int queueBytes = 128 * 1024;
    return new Route(
        up.withBandwidth(upMegabits * 1_000_000L, queueBytes),
        down.withBandwidth(downMegabits * 1_000_000L, queueBytes));
  }

  private static Duration half(String name, Duration duration) {
    return Duration.ofNanos(Quantities.nanos(name, duration) / 2);
  }
}
