package dev.netcode.testkit.sweep;

import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.sweep.Fault.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Draws a seed's faults. A change here changes what every printed reproduction means. */
final class FaultPicker {
  private static final int MAX_FAULTS_PER_SEAT = 6;
  private static final int[] FRAME_RATES = {5, 12, 20, 30, 45, 75, 144, 240};
  // Longer than the default history, than the window of baselines, and than the silence timeout.
  private static final int LONG_DELAY_MILLIS = 3_000;
  private static final int LONG_OUTAGE_MILLIS = 12_000;

  private final SplittableRandom random;
  private final int seats;
  private final long calmMillis;
  private final List<Fault> faults = new ArrayList<>();

  private FaultPicker(long seed, int seats, long calmMillis) {
    this.seats = seats;
    this.calmMillis = calmMillis;
    // The match and the game draw from the plain seed.
    random = new SplittableRandom(seed).split();
  }

  /** Returns faults that are all over by {@code calmMillis}. */
  static List<Fault> pick(long seed, int seats, long calmMillis) {
    return new FaultPicker(seed, seats, calmMillis).pickAll();
  }

  private List<Fault> pickAll() {
    for (int seat = 0; seat < seats; seat++) {
      add(random.nextBoolean() ? Kind.PRESET : Kind.ROUND_TRIP, seat, 0, calmMillis);
    }
    // Each seed uses only some kinds of fault, so that it has more faults of each of those.
    List<Kind> kinds =
        Arrays.stream(Kind.values())
            .filter(kind -> kind != Kind.CLIMB && random.nextBoolean())
            .toList();
    int count = kinds.isEmpty() ? 0 : 1 + random.nextInt(MAX_FAULTS_PER_SEAT * seats);
    for (int index = 0; index < count; index++) {
      Kind kind = kinds.get(random.nextInt(kinds.size()));
      long length = Math.min(calmMillis, lengthMillis(kind));
      long start = kind == Kind.LATE_JOIN ? 0 : random.nextLong(calmMillis - length + 1);
      add(kind, random.nextInt(seats), start, start + length);
    }
    // An upload fills the queue of an uplink. It comes last, so the other faults keep their
    // numbers.
    if (random.nextInt(4) == 0) {
      long length = Math.min(calmMillis, spread(1_000, 8_000));
      long start = random.nextLong(calmMillis - length + 1);
      faults.add(
          new Fault(
              faults.size(),
              Kind.CLIMB,
              random.nextInt(seats),
              Direction.UP,
              start,
              start + length,
              spread(100, 600)));
    }
    return List.copyOf(faults);
  }

  private void add(Kind kind, int seat, long startMillis, long endMillis) {
    boolean oneWay =
        switch (kind) {
          case LATENCY -> true;
          case JITTER, LOSS, BURSTS, REORDERING, DUPLICATION, BANDWIDTH, OUTAGE ->
              random.nextBoolean();
          default -> false;
        };
    Direction direction = !oneWay ? null : random.nextBoolean() ? Direction.UP : Direction.DOWN;
    faults.add(
        new Fault(faults.size(), kind, seat, direction, startMillis, endMillis, amount(kind)));
  }

  private long lengthMillis(Kind kind) {
    return switch (kind) {
      case OUTAGE -> random.nextInt(8) == 0 ? LONG_OUTAGE_MILLIS : spread(30, 4_000);
      case CLIENT_STALL, SERVER_STALL, LEAVE, CRASH -> spread(30, 4_000);
      default -> 1 + random.nextLong(calmMillis);
    };
  }

  private int amount(Kind kind) {
    return switch (kind) {
      case PRESET -> random.nextInt(Route.PRESET_NAMES.size());
      case ROUND_TRIP -> random.nextInt(300);
      case LATENCY -> spread(50, LONG_DELAY_MILLIS);
      case JITTER -> spread(5, 100);
      case LOSS, BURSTS, REORDERING -> spread(1, 50);
      case DUPLICATION -> spread(5, 100);
      case BANDWIDTH -> spread(48, 1_000);
      case FRAME_RATE -> FRAME_RATES[random.nextInt(FRAME_RATES.length)];
      case CLIENT_DRIFT, SERVER_DRIFT -> random.nextInt(-5_000, 5_001);
      default -> 0;
    };
  }

  /** Draws each order of magnitude equally often. */
  private int spread(int least, int most) {
    return (int) Math.round(least * StrictMath.pow((double) most / least, random.nextDouble()));
  }
}
