package dev.netcode.arena.rules;

import dev.netcode.field.Position;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;

/** A ferry over the lava. Its place follows from the tick, so every client predicts it exactly. */
public record Platform(@Position Vec2 position) {
  private static final Vec2 HALF_SIZE = new Vec2(1.2f, 1.2f);
  private static final int PERIOD_TICKS = 7 * Rules.TICK_RATE;

  static Platform at(long tick) {
    float swing = Vec2.ofRadians((float) (2 * Math.PI * (tick % PERIOD_TICKS) / PERIOD_TICKS)).y();
    float reach = Level.LAVA.halfSize().x() - HALF_SIZE.x();
    return new Platform(Level.LAVA.centre().plus(new Vec2(reach * swing, 0)));
  }

  public Box box() {
    return new Box(position, HALF_SIZE);
  }

  Platform shuttle(Step step) {
    return at(step.tick());
  }

  Vec2 moveDuring(long tick) {
    return at(tick).position.minus(position);
  }
}
