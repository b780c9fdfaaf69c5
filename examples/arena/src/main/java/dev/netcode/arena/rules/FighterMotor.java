package dev.netcode.arena.rules;

import dev.netcode.arena.rules.Fighter.Gear;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;

/** All that a client predicts of its fighter: running, dashing, riding, firing and knockback. */
final class FighterMotor implements Motor<Fighter, Controls> {
  private static final float RUN_SPEED = 6.5f;
  private static final float ACCELERATION = 55;
  private static final float DASH_SPEED = 20;

  // Less than a fighter's radius in a tick, so that no blast throws one into a wall.
  private static final float TOP_SPEED = 24;
  private static final int DASH_TICKS = 9;
  private static final int GUN_RELOAD_TICKS = 12;
  private static final int ROCKET_RELOAD_TICKS = 24;

  @Override
  public Fighter simulate(Fighter fighter, Controls controls, Step step) {
    Gear gear = cooled(fighter.gear());
    if (!fighter.isAlive()) {
      return fighter.with(gear);
    }

    Vec2 wish = controls.move().limitedTo(1);
    Vec2 velocity = fighter.velocity();
    if (controls.dash() && gear.dashTicks() == 0) {
      Vec2 heading = wish.length() == 0 ? Vec2.ofRadians(controls.aim()) : wish.normalized();
      velocity = heading.times(DASH_SPEED);
      gear = new Gear(gear.rockets(), gear.reloadTicks(), Gear.DASH_COOLDOWN_TICKS);
    }
    boolean dashing = gear.dashTicks() > Gear.DASH_COOLDOWN_TICKS - DASH_TICKS;
    if (!dashing) {
      velocity = velocity.movedToward(wish.times(RUN_SPEED), ACCELERATION * step.dt());
    }
    for (Entity<Rocket> rocket : step.entities(Rocket.class)) {
      velocity = velocity.plus(rocket.state().knockback(fighter.position(), step.tick()));
    }
    velocity = velocity.limitedTo(TOP_SPEED);

    Vec2 target = fighter.position().plus(velocity.times(step.dt()));
    EntityId riding = EntityId.NONE;
    for (Entity<Platform> platform : step.entities(Platform.class)) {
      if (platform.state().box().contains(fighter.position())) {
        riding = platform.id();
        target = target.plus(platform.state().moveDuring(step.tick()));
      }
    }
    Vec2 position = Level.pushOut(target, Fighter.RADIUS);
    Vec2 wallNormal = position.minus(target);
    if (velocity.dot(wallNormal) < 0) {
      velocity = velocity.projectedOnPlane(wallNormal);
    }

    gear = fire(gear, position, controls, step);
    return new Fighter(
        position,
        velocity,
        controls.aim(),
        riding,
        dashing,
        fighter.health(),
        gear,
        fighter.profile());
  }

  private static Gear cooled(Gear gear) {
    return new Gear(
        gear.rockets(), Math.max(0, gear.reloadTicks() - 1), Math.max(0, gear.dashTicks() - 1));
  }

  private static Gear fire(Gear gear, Vec2 position, Controls controls, Step step) {
    // A rocket cuts the gun's reload short, or holding the trigger would swallow most presses.
    if (controls.rocket() && gear.rockets() > 0 && gear.reloadTicks() < GUN_RELOAD_TICKS) {
      step.spawn(Rocket.launch(step.self(), position, controls.aim()));
      return new Gear(gear.rockets() - 1, ROCKET_RELOAD_TICKS, gear.dashTicks());
    }
    if (controls.gun() && gear.reloadTicks() == 0) {
      step.emit(new Shot(position, controls.aim()));
      return new Gear(gear.rockets(), GUN_RELOAD_TICKS, gear.dashTicks());
    }
    return gear;
  }
}
