package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.game.Entity;
import dev.netcode.history.SampleRing;
import dev.netcode.lab.yard.Happenings.Parcel;
import dev.netcode.report.Correction;
import dev.netcode.report.TickReport;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.PlayerStats;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import dev.netcode.transport.ConnectionState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Keeps the time of a match, and compares what bots pressed and saw with what the server did. */
final class Referee implements MatchObserver<Move> {
  private static final long EXACTING_NANOS = 1_500_000_000;
  private static final long LAST_PRESS_MARGIN_NANOS = 100_000_000;
  // A pose can depend on the samples from before a gap of this length.
  private static final long LONGEST_GAP_NANOS = 4_000_000_000L;
  private static final long STALL_NANOS = 20_000_000;

  final Settings settings;
  private final long endNanos;
  private final List<Press> presses = new ArrayList<>();
  private final Map<Integer, Integer> lastLandedBySeat = new HashMap<>();
  private final Map<Long, Long> missedByPlayer = new HashMap<>();
  private final Map<Long, Long> unsureUntilNanos = new HashMap<>();
  private final Map<MatchClient<Move>, Long> slowAtNanos = new HashMap<>();
  private final Map<MatchClient<Move>, Long> correctedAtTick = new HashMap<>();
  private final Map<MatchClient<Move>, @Nullable EntityView<Runner>> runners = new HashMap<>();
  private final List<Integer> seats = new ArrayList<>();
  private final List<Function<MatchClient<Move>, @Nullable Landing>> pressChecks =
      new ArrayList<>();
  private final SplittableRandom random;
  private LongSupplier clock = () -> 0;
  private long lastTickNanos;
  private boolean serverStalled;
  private @Nullable AssertionError firstFoul;

  /** What to check in the tick in which the server takes a press. */
  interface Landing {
    void check(Player player, Move move);
  }

  Referee(Duration length, Settings settings, SplittableRandom random) {
    this.random = random;
    this.settings = settings;
    endNanos = length.toNanos();
  }

  RandomGenerator splitRandom() {
    return random.split();
  }

  /** Notes the seat of the client that joins next. */
  void seatNext(int seat) {
    seats.add(seat);
  }

  int seatOf(MatchClient<Move> client) {
    return seats.get(client.index());
  }

  /**
   * Says whether a client is in one of the sweep's own seats, connected, with no long queue lately
   * and a budget that holds all that it is sent.
   */
  boolean hasRoomToSpare(MatchClient<Move> client) {
    return client.game().state() == ConnectionState.CONNECTED
        && hasBeenAcknowledging(client)
        && seatOf(client) < Downloads.SEAT
        && (settings.bytesPerSecond() == Settings.AMPLE_BYTES_PER_SECOND
            || (settings.crates() + settings.walkers() + settings.bellsPerSecond() < 20
                && settings.bytesPerSecond() > 12_000));
  }

  /** Says whether no snapshot since a tick has shown a client to be wrong about its runner. */
  boolean hasPredictedRightlySince(MatchClient<Move> client, long tick) {
    return correctedAtTick.getOrDefault(client, Long.MIN_VALUE) < tick - settings.tickRate() / 2;
  }

  /** Adds a check that looks at a client when it presses, and may look again when that lands. */
  void onPress(Function<MatchClient<Move>, @Nullable Landing> check) {
    pressChecks.add(check);
  }

  boolean isPlaying() {
    return clock.getAsLong() < endNanos;
  }

  boolean hasServerStalled() {
    return serverStalled || isServerStalled();
  }

  boolean isCalm() {
    return clock.getAsLong() >= endNanos * 4 / 5;
  }

  /** Says whether the links have been good for so long that nothing may be lost or misdrawn. */
  boolean isExacting() {
    long leftNanos = endNanos - clock.getAsLong();
    return leftNanos < EXACTING_NANOS && leftNanos > LAST_PRESS_MARGIN_NANOS;
  }

  /** Says whether every snapshot that the server remembers could be acknowledged in time. */
  boolean hasBeenAcknowledging(MatchClient<Move> client) {
    Long slowAt = slowAtNanos.get(client);
    return slowAt == null || clock.getAsLong() - slowAt >= rememberedNanos() + LONGEST_GAP_NANOS;
  }

  /** Says whether the server still remembers a snapshot after a round trip. */
  private boolean isRemembered(double roundTripMillis) {
    return roundTripMillis * 1e6 < (double) rememberedNanos();
  }

  /** Fails the match after this frame. Throwing inside a hook would only make a game fault. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  void foul(String format, @Nullable Object... arguments) {
    if (firstFoul == null) {
      firstFoul =
          new AssertionError(
              format.formatted(arguments) + " [at " + clock.getAsLong() / 1_000_000 + " ms]");
    }
  }

  /** Notes a press, and returns its serial number. */
  int pressed(MatchClient<Move> client) {
    Press press = new Press(seatOf(client), isExacting() && client.game().disconnect() == null);
    for (var check : pressChecks) {
      Landing landing = check.apply(client);
      if (landing != null) {
        press.landings.add(landing);
      }
    }
    presses.add(press);
    return presses.size() - 1;
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    clock = match::nowNanos;
    server.onTick(world -> noteTick());
    server.onTick(this::checkInputs).onMessage(Parcel.class, (player, parcel) -> check(parcel));
    // The match itself checks that each note arrives once.
    server.onMessage(Happenings.Note.class, (player, note) -> {});
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    if (!isRemembered(client.game().stats().roundTripMillis())) {
      slowAtNanos.put(client, clock.getAsLong());
    }
    throwFirstFoul();
  }

  void check(Parcel parcel) {
    if (!parcel.isIntact()) {
      foul("A parcel of %d bytes was damaged.", parcel.contents().length);
    }
  }

  void verifyEnd() {
    for (Press press : presses) {
      if (press.mustLand && !press.landed) {
        foul("A press of seat %d was lost on a good link.", press.seat);
      }
    }
    throwFirstFoul();
  }

  void noteCorrections(MatchClient<Move> client, TickReport report) {
    EntityView<Runner> runner = client.game().controlled(Runner.class);
    boolean wrong = runners.put(client, runner) != runner || runner == null || report.misses() > 0;
    for (Correction correction : report.corrections()) {
      wrong |= runner != null && correction.entity().equals(runner.id());
    }
    if (wrong) {
      correctedAtTick.merge(client, report.inputTick(), Math::max);
    }
  }

  private void noteTick() {
    serverStalled |= isServerStalled();
    lastTickNanos = clock.getAsLong();
  }

  private boolean isServerStalled() {
    return clock.getAsLong() - lastTickNanos > 1_000_000_000 / settings.tickRate() + STALL_NANOS;
  }

  private void checkInputs(ServerWorld world) {
    for (Player player : world.players()) {
      Move move = player.input(Move.class);
      if (move.jump() || move.fire()) {
        checkPress(player, move);
      }
    }
  }

  private void checkPress(Player player, Move move) {
    int serial = move.serial();
    int seat = Yard.seatOf(player);
    Press press = serial >= 0 && serial < presses.size() ? presses.get(serial) : null;
    Integer last = lastLandedBySeat.put(seat, serial);
    if (press == null || press.seat != seat || (last != null && last >= serial)) {
      foul(
          "A press of seat %d is repeated, out of order or misaimed: %d after %d.",
          seat, serial, last);
      return;
    }
    press.landed = true;
    if (isAcknowledging(player)) {
      checkBeacon(player);
    }
    press.landings.forEach(landing -> landing.check(player, move));
  }

  /**
   * Says whether the server knows which recent snapshots a client holds. It does not if their
   * acknowledgements were lost in an outage, or took longer than it remembers a snapshot.
   */
  private boolean isAcknowledging(Player player) {
    PlayerStats stats = player.stats();

    Long missedBefore = missedByPlayer.put(player.id(), stats.inputsMissed());
    if (stats.inputsMissed() - (missedBefore == null ? 0 : missedBefore)
        > settings.tickRate() / 4) {
      unsureUntilNanos.put(player.id(), clock.getAsLong() + rememberedNanos());
    }
    return isRemembered(stats.roundTripMillis())
        && clock.getAsLong() >= unsureUntilNanos.getOrDefault(player.id(), 0L);
  }

  private long rememberedNanos() {
    return 1_000_000_000L
        * SampleRing.SPAN
        * settings.rules().ticksPerSnapshot()
        / settings.tickRate();
  }

  private void checkBeacon(Player player) {
    for (Entity<Beacon> beacon : player.rewind(Beacon.class)) {
      if (!beacon.state().isAtASite()) {
        foul("A rewind blended across a teleport: %s.", beacon.state());
      }
    }
  }

  private void throwFirstFoul() {
    if (firstFoul != null) {
      throw firstFoul;
    }
  }

  private static final class Press {
    final int seat;
    final boolean mustLand;
    final List<Landing> landings = new ArrayList<>();
    boolean landed;

    Press(int seat, boolean mustLand) {
      this.seat = seat;
      this.mustLand = mustLand;
    }
  }
}
