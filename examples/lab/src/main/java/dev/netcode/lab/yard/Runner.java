package dev.netcode.lab.yard;

import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.field.RidesOn;
import dev.netcode.field.Tolerance;
import dev.netcode.game.Entity;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;

/** A player on foot. The z axis points up. */
record Runner(
    @Position @Quantized(step = 0.01) Vec3 position,
    @Tolerance(0.001) float rise,
    @Degrees float yaw,
    @RidesOn EntityId platform,
    Gear gear,
    @OwnerOnly int secret) {
  private static final float SPEED = 6;
  private static final float JUMP_SPEED = 4;
  private static final float GRAVITY = 16;
  private static final int JUMPS_PER_TURRET = 16;

  /** What only the server changes. The other team may not see a cloaked runner. */
  record Gear(Team team, boolean cloaked, boolean jammed) {}

  static Runner at(Vec3 position, int seat) {
    Gear gear = new Gear(Team.of(seat), false, false);
    return new Runner(position, 0, 0, EntityId.NONE, gear, Yard.secretOf(seat));
  }

  Runner simulate(Move move, Step step) {
    float speed = SPEED * (move.sprint() ? 1.5f : 1) * step.dt();
    float newRise = move.jump() ? JUMP_SPEED : rise - GRAVITY * step.dt();
    Vec3 moved =
        position.plus(
            new Vec3(move.stick().x() * speed, move.stick().y() * speed, newRise * step.dt()));
    EntityId under = EntityId.NONE;
    if (moved.z() <= 0) {
      moved = moved.withZ(0);
      newRise = 0;
      if (Math.abs(moved.y()) < Lift.HALF_WIDTH) {
        under = liftUnder(moved, step);
        moved = under.isNone() ? moved : moved.plus(Lift.shift(step.tick()));
      }
    }
    if (Math.abs(moved.x()) > Yard.HALF_WIDTH) {
      moved = moved.withX(-0.9f * moved.x());
      step.teleport();
    }
    if (move.jump()) {
      step.emit(Happenings.Jumped.of(secret, move));
      if (move.serial() % JUMPS_PER_TURRET == 0) {
        step.spawn(new Turrets.Turret(moved));
      }
    }
    if (move.fire() && !gear.jammed()) {
      Rocket.fire(moved, move, secret, step);
    }
    return new Runner(moved, newRise, move.stick().x() * 200, under, gear, secret);
  }

  Runner with(Vec3 newPosition) {
    return new Runner(newPosition, rise, yaw, EntityId.NONE, gear, secret);
  }

  Runner with(Gear newGear) {
    return new Runner(position, rise, yaw, platform, newGear, secret);
  }

  Runner withSecret(int newSecret) {
    return new Runner(position, rise, yaw, platform, gear, newSecret);
  }

  private static EntityId liftUnder(Vec3 feet, Step step) {
    for (Entity<Lift> lift : step.entities(Lift.class)) {
      if (Math.abs(lift.state().position().x() - feet.x()) < Lift.HALF_WIDTH) {
        return lift.id();
      }
    }
    return EntityId.NONE;
  }
}
