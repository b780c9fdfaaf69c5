package dev.netcode.lab;

import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import java.util.List;

/** A shooting gallery: thin targets dodge from side to side in front of a gun at the origin. */
final class Gallery {
  static final int TARGETS = 8;
  static final float TARGET_RADIUS = 0.2f;

  private static final float SPEED = 10;
  private static final float HALF_WIDTH = 15;
  private static final float DODGES_PER_SECOND = 3;

  /** The gun fires along the line to {@code aim}. The number tells the shots apart. */
  record Trigger(@Press boolean fire, Vec2 aim, int number) {}

  record Gun(int shots) {}

  record Target(@Position @Quantized(step = 0.01) Vec2 position, boolean leftward) {}

  record Shot(Vec2 aim, int number) {}

  static final Game<Trigger> GAME =
      Game.builder("gallery", Trigger.class)
          .entity(Gun.class, () -> Gallery::shoot)
          .autonomous(Target.class, () -> Gallery::dodge)
          .event(Shot.class)
          .build();

  private Gallery() {}

  /** Returns the first target on the line of a shot, or none. */
  static EntityId hit(Vec2 aim, List<? extends Entity<Target>> targets) {
    Vec2 direction = aim.normalized();
    EntityId first = EntityId.NONE;
    float nearest = Float.POSITIVE_INFINITY;
    for (Entity<Target> target : targets) {
      Vec2 position = target.state().position();
      float along = direction.dot(position);
      if (along > 0 && along < nearest && Math.abs(direction.cross(position)) <= TARGET_RADIUS) {
        first = target.id();
        nearest = along;
      }
    }
    return first;
  }

  private static Gun shoot(Gun gun, Trigger trigger, Step step) {
    if (!trigger.fire()) {
      return gun;
    }
    step.emit(new Shot(trigger.aim(), trigger.number()));
    return new Gun(gun.shots() + 1);
  }

  private static Target dodge(Target target, Step step) {
    float x = target.position().x();
    boolean turning = step.random().nextFloat() < DODGES_PER_SECOND * step.dt();
    boolean leftward = Math.abs(x) > HALF_WIDTH ? x > 0 : target.leftward() != turning;
    return new Target(
        target.position().withX(x + (leftward ? -SPEED : SPEED) * step.dt()), leftward);
  }
}
