package dev.netcode.lab.yard;

import dev.netcode.field.Position;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;

/**
 * What every client predicts and nobody owns. A bounce chips off a smaller ball.
 *
 * @param ticksLeft until it rests or, if it is a chip, vanishes
 */
record Ball(@Position Vec3 position, Vec3 velocity, short ticksLeft, boolean chip) {
  private static final int TICKS_PER_BOUNCE = 40;

  Ball simulate(Step step) {
    if (ticksLeft == 0) {
      if (chip) {
        step.remove();
      }
      return this;
    }
    Vec3 newVelocity = velocity;
    if (!chip && step.random().nextInt(TICKS_PER_BOUNCE) == 0) {
      newVelocity = position.times(-step.random().nextFloat());
      step.emit(new Happenings.Bounced(position));
      step.spawn(new Ball(position, velocity, (short) step.random().nextInt(20), true));
    }
    return new Ball(
        position.plus(newVelocity.times(step.dt())), newVelocity, (short) (ticksLeft - 1), chip);
  }
}
