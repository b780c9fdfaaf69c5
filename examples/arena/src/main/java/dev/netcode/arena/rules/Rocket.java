package dev.netcode.arena.rules;

import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.field.Radians;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;

/**
 * A rocket, which its shooter's client predicts from the moment of the press. A motor changes only
 * its own entity, so a burst rocket lingers for one tick, in which fighters push themselves away.
 *
 * @param burstTick when it burst, or 0 while it flies
 */
public record Rocket(
    @Position @Quantized(step = 0.01) Vec2 position,
    @Radians float heading,
    EntityId shooter,
    long burstTick) {
  public static final float BLAST_RADIUS = 2.6f;

  private static final float SPEED = 15;
  private static final float FUSE_DISTANCE = Fighter.RADIUS + 0.2f;
  private static final float KNOCKBACK_SPEED = 22;

  static Rocket launch(EntityId shooter, Vec2 position, float heading) {
    return new Rocket(position, heading, shooter, 0);
  }

  public boolean hasBurst() {
    return burstTick != 0;
  }

  Rocket fly(Step step) {
    if (hasBurst()) {
      step.remove();
      return this;
    }
    Vec2 next = position.plus(Vec2.ofRadians(heading).times(SPEED * step.dt()));
    if (Level.isClear(position, next) && !touchesEnemy(step)) {
      return new Rocket(next, heading, shooter, 0);
    }
    step.emit(new Blast(position, shooter));
    return new Rocket(position, heading, shooter, step.tick());
  }

  /** Returns the velocity that this rocket adds to a fighter during a tick. */
  Vec2 knockback(Vec2 fighter, long tick) {
    if (!hasBurst() || tick != burstTick + 1) {
      return Vec2.ZERO;
    }
    float strength = new Blast(position, shooter).strengthAt(fighter);
    return fighter.minus(position).normalized().times(KNOCKBACK_SPEED * strength);
  }

  private boolean touchesEnemy(Step step) {
    return step.entities(Fighter.class).stream()
        .filter(fighter -> !fighter.id().equals(shooter) && fighter.state().isAlive())
        .anyMatch(fighter -> fighter.state().position().distance(position) < FUSE_DISTANCE);
  }

  /** The event of a rocket bursting. */
  public record Blast(Vec2 position, EntityId shooter) {
    /** Returns 1 at the centre, falling to 0 at the rim and behind walls. */
    float strengthAt(Vec2 point) {
      return Level.isClear(position, point)
          ? Math.max(0, 1 - point.distance(position) / BLAST_RADIUS)
          : 0;
    }
  }
}
