package dev.netcode.lab.faults;

import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.lab.faults.Level.Axis;
import dev.netcode.math.Vec3;
import java.util.List;

/** Runs, sprints, jumps and falls, and slides along whatever is in the way. */
final class KinematicMotor implements Motor<Runner, Move> {
  static final float WALK_SPEED = 5;
  static final float SPRINT_SPEED = 8;
  private static final float GROUND_ACCELERATION = 40;
  private static final float AIR_ACCELERATION = 8;
  private static final float FRICTION = 25;
  private static final float GRAVITY = 20;
  private static final float JUMP_SPEED = 7;
  private static final List<Axis> SWEEP_ORDER = List.of(Axis.X, Axis.Z, Axis.Y);

  private final Level level = new Level();

  @Override
  public Runner simulate(Runner runner, Move move, Step step) {
    float dt = step.dt();
    float rise = move.jump() && runner.grounded() ? JUMP_SPEED : runner.velocity().y();
    Vec3 velocity = steered(runner, move, dt).withY(rise - GRAVITY * dt);
    Vec3 position = runner.position();
    boolean grounded = false;
    // An obstacle stops the motion along one axis only, and what is left is the slide.
    for (Axis axis : SWEEP_ORDER) {
      float distance = axis.of(velocity) * dt;
      float reached = level.sweep(position, axis, distance);
      if (reached != axis.of(position) + distance) {
        grounded = axis == Axis.Y && distance < 0;
        velocity = axis.set(velocity, 0);
      }
      position = axis.set(position, reached);
    }
    return new Runner(position, velocity, move.yaw(), grounded);
  }

  /** Returns the level velocity, moved toward what the player wants. */
  private static Vec3 steered(Runner runner, Move move, float dt) {
    double radians = StrictMath.toRadians(move.yaw());
    float sin = (float) StrictMath.sin(radians);
    float cos = (float) StrictMath.cos(radians);
    Vec3 wish =
        new Vec3(
            move.forward() * sin + move.strafe() * cos,
            0,
            move.forward() * cos - move.strafe() * sin);
    float effort = wish.length();
    float speed = move.sprint() ? SPRINT_SPEED : WALK_SPEED;
    float onGround = effort > 0 ? GROUND_ACCELERATION : FRICTION;
    float inAir = effort > 0 ? AIR_ACCELERATION : 0;
    float reach = (runner.grounded() ? onGround : inAir) * dt;
    Vec3 velocity = runner.velocity().withY(0);
    Vec3 target = wish.times(speed / Math.max(1, effort));
    float gap = velocity.distance(target);
    return gap <= reach ? target : velocity.lerp(target, reach / gap);
  }
}
