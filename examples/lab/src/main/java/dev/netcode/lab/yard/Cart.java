package dev.netcode.lab.yard;

import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Radians;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;

/** A vehicle that passes from player to player, and that every client predicts. */
record Cart(@Position Vec2 position, @Radians double heading, @OwnerOnly int secret) {
  Cart simulate(Move move, Step step) {
    if (move.jump()) {
      step.emit(Happenings.Jumped.of(secret, move));
    }
    if (move.fire()) {
      Rocket.fire(Yard.onGround(position), move, secret, step);
    }
    if (move.throttle() == 0) {
      return this;
    }
    Vec2 moved = position.plus(move.stick().times(8 * move.throttle() * step.dt()));
    return new Cart(moved, heading + move.stick().y() * step.dt(), secret);
  }
}
