package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.lab.yard.Happenings.Jumped;
import dev.netcode.lab.yard.Happenings.Knock;
import dev.netcode.lab.yard.Happenings.Parcel;
import dev.netcode.report.Emitted;
import dev.netcode.report.TickReport;
import dev.netcode.testkit.MatchClient;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks what one client is shown, for as long as its connection lasts. */
final class ClientCheck {
  private final int seat;
  private final Referee referee;
  private final Map<Jump, Emitted<Jumped>> jumpsPlayed = new HashMap<>();
  private final Map<EntityId, Crate> lastCheckedById = new HashMap<>();
  private @Nullable GameClient<Move> view;
  private @Nullable MatchClient<Move> client;

  ClientCheck(int seat, Referee referee, GameClientBuilder<Move> builder) {
    this.seat = seat;
    this.referee = referee;
    builder
        .onTick(this::look)
        .onAppear(Crate.class, this::check)
        .onMessage(Parcel.class, referee::check)
        .onEvent(Knock.class, this::checkKnock)
        .onEvent(Jumped.class, this::checkJump)
        .onCancel(Jumped.class, jump -> jumpsPlayed.remove(Jump.of(jump)));
  }

  void watch(MatchClient<Move> client) {
    view = client.game();
    this.client = client;
  }

  private void look(TickReport report) {
    if (view == null || client == null) {
      return;
    }
    referee.noteCorrections(client, report);
    for (EntityView<Runner> runner : view.entities(Runner.class)) {
      checkSecret(runner, runner.authoritative().secret());
      if (!runner.isPredicted() && !Yard.isVisible(runner.authoritative(), seat)) {
        referee.foul("Seat %d was sent the cloaked %s.", seat, runner);
      }
    }
    for (EntityView<Cart> cart : view.entities(Cart.class)) {
      checkSecret(cart, cart.authoritative().secret());
    }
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
    Emitted<Jumped> first = jumpsPlayed.put(Jump.of(jump), jump);
    if (first != null) {
      referee.foul("Seat %d played one jump twice: %s, then %s.", seat, first, jump);
    }
  }

  /** After a hand-over, a replay rightly has another body make the same jump. */
  private record Jump(EntityId entity, int presser, int serial) {
    static Jump of(Emitted<Jumped> jump) {
      return new Jump(jump.entity(), jump.event().presser(), jump.event().serial());
    }
  }
}
