package dev.netcode.lab.yard;

import dev.netcode.field.EntityId;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;

/** A predicted spawn that removes itself, often beyond its player's interest radius. */
record Rocket(
    @Position @Quantized(step = 0.02) Vec3 position,
    @OwnerOnly Vec2 velocity,
    @OwnerOnly short ticksLeft,
    @OwnerOnly Mark mark) {
  private static final float SPEED = 45;
  private static final float MAX_SECONDS = 0.7f;
  private static final int PELLETS = 5;
  private static final int PRESSES_PER_VOLLEY = 6;

  /** What tells a rocket from all others: who fired it from what, with which press. */
  record Mark(int secret, EntityId gun, int serial, byte pellet) {
    /** Says whether it is one of a volley, whose lifetime does not depend on its tick. */
    boolean isPellet() {
      return serial % PRESSES_PER_VOLLEY == 0;
    }
  }

  static void fire(Vec3 from, Move move, int secret, Step step) {
    boolean volley = move.serial() % PRESSES_PER_VOLLEY == 0;
    int maxTicks = Math.round(MAX_SECONDS / step.dt());
    short ticks = (short) (volley ? maxTicks : step.random().nextInt(maxTicks));
    for (byte pellet = 0; pellet < (volley ? PELLETS : 1); pellet++) {
      Vec2 velocity = move.stick().times(SPEED).plus(new Vec2(pellet, 0));
      step.spawn(
          new Rocket(from, velocity, ticks, new Mark(secret, step.self(), move.serial(), pellet)));
    }
  }

  Rocket simulate(Step step) {
    if (ticksLeft == 0) {
      step.remove();
      step.emit(new Happenings.Burst(mark, position));
      return this;
    }
    Vec3 moved = position.plus(Yard.onGround(velocity.times(step.dt())));
    return new Rocket(moved, velocity, (short) (ticksLeft - 1), mark);
  }
}
