package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.lab.yard.Happenings.Bell;
import dev.netcode.lab.yard.Happenings.Jumped;
import dev.netcode.lab.yard.Happenings.Knock;
import dev.netcode.lab.yard.Happenings.Parcel;
import dev.netcode.report.Emitted;
import dev.netcode.report.TickReport;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks what one client is shown, for as long as its connection lasts. */
final class Witness {
  private final int seat;
  private final Referee referee;
  private final BitSet bells = new BitSet();
  private final Map<Jump, Emitted<Jumped>> jumpsPlayed = new HashMap<>();
  private final Map<EntityId, Crate> lastCheckedById = new HashMap<>();
  private final Map<Integer, Flight> flightsBySerial = new HashMap<>();
  private final BitSet rocketsFlying = new BitSet();
  private @Nullable GameClient<Move> view;

  Witness(int seat, Referee referee, GameClientBuilder<Move> builder) {
    this.seat = seat;
    this.referee = referee;
    builder
        .onTick(this::look)
        .onAppear(Crate.class, this::check)
        .onMessage(Parcel.class, referee::check)
        .onEvent(Bell.class, bell -> bells.set(bell.event().number()))
        .onEvent(Knock.class, this::checkKnock)
        .onEvent(Jumped.class, this::checkJump)
        .onCancel(Jumped.class, jump -> jumpsPlayed.remove(new Jump(jump.entity(), jump.event())));
  }

  void watch(MatchClient<Move> client) {
    view = client.game();
  }

  void verifyEnd(Match<Move> match) {
    if (view == null || view.disconnect() != null || bells.isEmpty()) {
      return;
    }
    int rung = match.world().entities(Score.class).get(0).state().bells();
    int missed = rung + 1 - bells.nextSetBit(0) - bells.cardinality();
    if (missed > view.stats().droppedEvents()) {
      referee.foul(
          "Seat %d never heard bell %d, and did not count it as dropped.",
          seat, bells.nextClearBit(bells.nextSetBit(0)));
    }
  }

  private void look(TickReport report) {
    if (view == null) {
      return;
    }
    for (EntityView<Runner> runner : view.entities(Runner.class)) {
      checkSecret(runner, runner.authoritative().secret());
      if (!runner.isPredicted() && !Yard.isVisible(runner.authoritative(), seat)) {
        referee.foul("Seat %d was sent the cloaked %s.", seat, runner);
      }
    }
    for (EntityView<Cart> cart : view.entities(Cart.class)) {
      checkSecret(cart, cart.authoritative().secret());
    }
    checkRockets(view.entities(Rocket.class));
    for (EntityView<Beacon> beacon : view.entities(Beacon.class)) {
      if (!beacon.rendered().isAtASite()) {
        referee.foul("Seat %d drew across a teleport: %s.", seat, beacon.rendered());
      }
    }
    // One crate a tick: a wrong one stays wrong for long, and checking takes time.
    List<EntityView<Crate>> crates = view.entities(Crate.class);
    if (!crates.isEmpty()) {
      check(crates.get(Math.floorMod(report.inputTick(), crates.size())));
    }
  }

  private void checkRockets(List<EntityView<Rocket>> rockets) {
    rocketsFlying.clear();
    for (EntityView<Rocket> view : rockets) {
      Rocket rocket = view.authoritative();
      checkSecret(view, rocket.secret());
      if (view.isPredicted()) {
        if (rocketsFlying.get(rocket.serial())) {
          referee.foul(
              "Seat %d has two copies of a rocket: serial %d among %s.",
              seat, rocket.serial(), rockets);
        }
        rocketsFlying.set(rocket.serial());
        follow(view, rocket.serial());
      }
    }
  }

  /** Tells the referee whether the server's rocket took over the view of the predicted one. */
  private void follow(EntityView<Rocket> view, int serial) {
    Flight last = flightsBySerial.put(serial, new Flight(view, view.id()));
    if (last != null && !last.id().equals(view.id())) {
      referee.rocketConfirmed(view.equals(last.view()));
    }
  }

  private void check(EntityView<Crate> view) {
    Crate crate = view.authoritative();
    if (crate.equals(lastCheckedById.put(view.id(), crate))) {
      return;
    }
    if (!crate.isGenuine()) {
      referee.foul("Seat %d decoded a state that the server never had: %s.", seat, crate);
    } else if (!crate.seenBy().includes(seat)) {
      referee.foul("Seat %d was sent the hidden %s.", seat, view);
    }
  }

  private void checkSecret(EntityView<?> entity, int secret) {
    if (secret != 0 && secret != Yard.secretOf(seat)) {
      referee.foul("Seat %d was sent another player's secret in %s.", seat, entity);
    }
  }

  private void checkKnock(Emitted<Knock> knock) {
    if (!Crate.teamOf(knock.event().crate()).includes(seat)) {
      referee.foul("Seat %d heard a hidden crate.", seat);
    }
  }

  private void checkJump(Emitted<Jumped> jump) {
    Emitted<Jumped> first = jumpsPlayed.put(new Jump(jump.entity(), jump.event()), jump);
    if (first != null) {
      referee.foul("Seat %d played one jump twice: %s, then %s.", seat, first, jump);
    }
  }

  /** After a hand-over, a replay rightly has another body make the same jump. */
  private record Jump(EntityId entity, Jumped event) {}

  private record Flight(EntityView<Rocket> view, EntityId id) {}
}
