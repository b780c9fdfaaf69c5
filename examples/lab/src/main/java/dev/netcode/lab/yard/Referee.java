package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.game.Entity;
import dev.netcode.lab.yard.Happenings.Parcel;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps the time of a match, and compares what bots pressed and saw with what the server did. */
final class Referee implements MatchObserver<Move> {
  private static final long EXACTING_NANOS = 1_500_000_000;
  private static final long LAST_PRESS_MARGIN_NANOS = 100_000_000;
  private static final int MAX_SURPLUS_REPLACED = 5;
  private static final int ENOUGH_BYTES_PER_SECOND = 40_000;
  // The view travels in 32nds of a tick.
  private static final float REWIND_TOLERANCE = Lift.METRES_PER_TICK / 16;

  final Settings settings;
  private final long endNanos;
  private final List<Press> presses = new ArrayList<>();
  private final Map<Integer, Integer> lastLandedBySeat = new HashMap<>();
  private LongSupplier clock = () -> 0;
  private int rocketsKept;
  private int rocketsReplaced;
  private @Nullable AssertionError firstFoul;

  Referee(Duration length, Settings settings) {
    this.settings = settings;
    endNanos = length.toNanos();
  }

  boolean isPlaying() {
    return clock.getAsLong() < endNanos;
  }

  boolean isCalm() {
    return clock.getAsLong() >= endNanos * 4 / 5;
  }

  /** Says whether the links have been good for so long that nothing may be lost or misdrawn. */
  boolean isExacting() {
    long leftNanos = endNanos - clock.getAsLong();
    return leftNanos < EXACTING_NANOS && leftNanos > LAST_PRESS_MARGIN_NANOS;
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
  int pressed(int seat, GameClient<Move> view) {
    List<EntityView<Lift>> lifts = view.entities(Lift.class);
    boolean exacting = isExacting() && view.disconnect() == null;
    Vec3 lift = exacting && !lifts.isEmpty() ? lifts.get(0).rendered().position() : null;
    presses.add(new Press(seat, exacting, lift));
    return presses.size() - 1;
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    clock = match::nowNanos;
    server.onTick(this::checkInputs).onMessage(Parcel.class, (player, parcel) -> check(parcel));
    // The match itself checks that each note arrives once.
    server.onMessage(Happenings.Note.class, (player, note) -> {});
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    throwFirstFoul();
  }

  void check(Parcel parcel) {
    if (!parcel.isIntact()) {
      foul("A parcel of %d bytes was damaged.", parcel.contents().length);
    }
  }

  /** Notes a rocket that got the server's id. On a bad link its view may rightly be replaced. */
  void rocketConfirmed(boolean keptItsView) {
    if (isCalm()) {
      rocketsKept += keptItsView ? 1 : 0;
      rocketsReplaced += keptItsView ? 0 : 1;
    }
  }

  void verifyEnd() {
    if (rocketsReplaced > rocketsKept + MAX_SURPLUS_REPLACED) {
      foul(
          "On good links %d predicted rockets were replaced, and only %d kept their views.",
          rocketsReplaced, rocketsKept);
    }
    for (Press press : presses) {
      if (press.mustLand && !press.landed) {
        foul("A press of seat %d was lost on a good link.", press.seat);
      }
    }
    throwFirstFoul();
  }

  private void checkInputs(ServerWorld world) {
    for (Player player : world.players()) {
      Move move = player.input(Move.class);
      if (move.jump() || move.fire()) {
        checkPress(player, move.serial());
      }
    }
  }

  private void checkPress(Player player, int serial) {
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
    for (Entity<Beacon> beacon : player.rewind(Beacon.class)) {
      if (!beacon.state().isAtASite()) {
        foul("A rewind blended across a teleport: %s.", beacon.state());
      }
    }
    // A client that is short of bandwidth draws from older snapshots than a rewind assumes.
    if (press.liftSeen != null
        && settings.crates() == Settings.FEW_CRATES
        && player.stats().budgetBytesPerSecond() >= ENOUGH_BYTES_PER_SECOND) {
      List<Entity<Lift>> lifts = player.rewind(Lift.class);
      if (lifts.size() != 1
          || lifts.get(0).state().position().distance(press.liftSeen) > REWIND_TOLERANCE) {
        foul("A rewind differs from what seat %d saw: %s, not %s.", seat, lifts, press.liftSeen);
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
    final @Nullable Vec3 liftSeen;
    boolean landed;

    Press(int seat, boolean mustLand, @Nullable Vec3 liftSeen) {
      this.seat = seat;
      this.mustLand = mustLand;
      this.liftSeen = liftSeen;
    }
  }
}
