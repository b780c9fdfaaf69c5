package dev.netcode.server;

import dev.netcode.catalog.ControlMode;
import dev.netcode.catalog.EntityKind;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Decides which entities each player's input controls, and passes that input to them. A player who
 * controls any has one main entity, whose state is checked against the client's checksums. The
 * states of the additional ones travel as those of owned entities do.
 */
final class ControlAssignments {
  // A late input is reported for this share of a second, so that a lost snapshot does not hide it.
  private static final int CAUSE_SECOND_DIVISOR = 8;

  private final EntityStore entities;
  private final UnaryOperator<Object> neutralInput;

  ControlAssignments(EntityStore entities, UnaryOperator<Object> neutralInput) {
    this.entities = entities;
    this.neutralInput = neutralInput;
  }

  static void requireTakesInput(EntityKind<?> kind) {
    if (kind.controlMode() != ControlMode.INPUT) {
      throw new IllegalArgumentException(
          String.format(
              "%1$s takes no input, so nobody can control it. Register it with .entity(%1$s.class, motor).",
              kind.name()));
    }
  }

  static void requireRoom(Player player) {
    if (1 + player.additional.size() == Player.MAX_CONTROLLED) {
      throw new IllegalStateException(
          String.format(
              "Player %d controls the limit of %d entities. Release one first.",
              player.id(), Player.MAX_CONTROLLED));
    }
  }

  /** Takes a player's input for the next tick, and gives it to all that they control. */
  void applyInput(Player player) {
    long tick = entities.tick + 1;
    Object input = player.session().takeInput(tick);
    if (player.controlled != null) {
      applyInput(player, player.controlled, input);
    }
    for (int rank = 0; rank < player.additional.size(); rank++) {
      ServerBody<?> body = player.additional.at(rank);
      applyInput(player, body, input);
      // Its owner is sent its row in every snapshot.
      entities.replicator.changed(body);
    }
    if (player.additional.size() > 0 && !player.session().inputs().wasOnTime()) {
      // The input may have mattered only to an additional entity.
      player
          .session()
          .controlled()
          .sendCausesThrough(
              tick
                  + entities.catalog.ticksPerSnapshot()
                  + entities.catalog.tickRate() / CAUSE_SECOND_DIVISOR);
    }
  }

  private void applyInput(Player player, ServerBody<?> body, Object input) {
    entities.setInput(body, input);
    body.press(player.id(), player.session().inputs().press());
  }

  /** Gives a player's input to one entity alone, or to none, taking it from whoever had either. */
  void replace(Player player, @Nullable ServerBody<?> body) {
    entities.guard.checkThread();
    if (body != null) {
      requireControllable(body);
    }
    player.additional.list().forEach(this::release);
    release(player.controlled);
    if (body != null) {
      body.hasBeenControlledAlone = true;
      add(player, body);
    }
  }

  /** Gives a player's input to one more entity, taking that from whoever controlled it. */
  void add(Player player, ServerBody<?> body) {
    entities.guard.checkThread();
    requireControllable(body);
    if (body.controller == player) {
      return;
    }
    requireRoom(player);
    release(body);
    if (body.owner != null && body.owner.ending != null) {
      // The owner is leaving, and the entity would be removed with them.
      entities.changeOwner(body, player);
    }
    // Changing how an entity is keyed loses the spawns of presses on their way, so each that may
    // share an input is keyed by its id from the start.
    if (!body.hasBeenControlledAlone
        || sharesKeys(body, player.controlled)
        || player.additional.list().stream().anyMatch(other -> sharesKeys(body, other))) {
      body.keyById();
    }
    body.controller = player;
    entities.recordingHooks.controlled(body);
    if (player.controlled == null) {
      makeMain(player, body);
    } else {
      player.additional.put(body.id().value(), body);
      entities.reassign(body);
    }
  }

  /** Takes an entity from whoever controls it, and leaves it with a neutral input. */
  void release(@Nullable ServerBody<?> body) {
    if (body == null || body.controller == null) {
      return;
    }
    forget(body);
    body.controller = null;
    entities.recordingHooks.controlled(body);
    Object lastInput = body.input();
    entities.setInput(body, lastInput == null ? null : neutralInput.apply(lastInput));
    entities.reassign(body);
  }

  /**
   * Takes an entity off its controller's list. The oldest additional entity succeeds a main one.
   */
  void forget(ServerBody<?> body) {
    Player player = body.controller;
    if (player == null || player.additional.remove(body.id().value(), body)) {
      return;
    }
    player.controlled = null;
    if (player.additional.size() > 0) {
      ServerBody<?> successor = player.additional.at(0);
      player.additional.remove(successor.id().value(), successor);
      makeMain(player, successor);
    }
  }

  private static boolean sharesKeys(ServerBody<?> body, @Nullable ServerBody<?> other) {
    return other != null && other.kind() == body.kind() && !other.isKeyedById();
  }

  private void makeMain(Player player, ServerBody<?> body) {
    player.controlled = body;
    player.viewpoint.followWhileOwn(body);
    player.session().controlled().serverChanged(entities.effectiveTick());
    entities.reassign(body);
  }

  private static void requireControllable(ServerBody<?> body) {
    requireTakesInput(body.kind());
    if (body.isRemoved()) {
      throw new IllegalArgumentException(
          body + " has been removed. Spawn a new entity to control.");
    }
  }
}
