package dev.netcode.benchmarks.game;

import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;

/** Steering, friction, sprinting, jumping and walls, in square rooms that stand in a row. */
public final class Running implements Motor<Runner, Move> {
  /** Covers one whole room from anywhere in it, and nothing of the next. */
  public static final float ROOM_VIEW_RADIUS = 70;

  private static final float ROOM_SPACING = 200;
  private static final float HALF_ROOM = 20;
  private static final float WALK_SPEED = 6;
  private static final float SPRINT_SPEED = 10;
  private static final float JUMP_SPEED = 6;
  private static final float GRAVITY = 20;
  private static final float GROUND_GRIP = 10;
  private static final float AIR_GRIP = 1;
  private static final float STAMINA_PER_SECOND = 0.25f;

  /** Starts the declaration of a game with runners and a snapshot every tick, 60 a second. */
  public static Game.Builder<Move> game() {
    return Game.builder("benchmark", Move.class)
        .tickRate(60)
        .snapshotRate(60)
        .entity(Runner.class, Running::new);
  }

  /** Returns the middle of a room. */
  public static Vec3 room(int index) {
    return new Vec3(index * ROOM_SPACING, 0, 0);
  }

  @Override
  public Runner simulate(Runner runner, Move move, Step step) {
    return advance(runner, move, step.dt());
  }

  /** Returns the state a moment later. */
  public static Runner advance(Runner runner, Move move, float seconds) {
    boolean sprinting = move.sprint() && runner.stamina() > 0;
    boolean jumping = move.jump() && runner.grounded();
    float sine = (float) StrictMath.sin(StrictMath.toRadians(move.yaw()));
    float cosine = (float) StrictMath.cos(StrictMath.toRadians(move.yaw()));
    Vec3 wish =
        new Vec3(
            sine * move.forward() + cosine * move.strafe(),
            0,
            cosine * move.forward() - sine * move.strafe());
    Vec3 velocity =
        runner
            .velocity()
            .lerp(
                wish.times(sprinting ? SPRINT_SPEED : WALK_SPEED),
                seconds * (runner.grounded() ? GROUND_GRIP : AIR_GRIP))
            .withY(jumping ? JUMP_SPEED : runner.velocity().y() - GRAVITY * seconds);
    Vec3 free = runner.position().plus(velocity.times(seconds));
    float middle = Math.round(free.x() / ROOM_SPACING) * ROOM_SPACING;
    Vec3 position =
        new Vec3(
            clamp(free.x(), middle - HALF_ROOM, middle + HALF_ROOM),
            Math.max(0, free.y()),
            clamp(free.z(), -HALF_ROOM, HALF_ROOM));
    float effort = (move.sprint() ? -1 : 1) * STAMINA_PER_SECOND * seconds;
    return new Runner(
        position,
        new Vec3(
            position.x() == free.x() ? velocity.x() : -velocity.x(),
            position.y() == free.y() ? velocity.y() : 0,
            position.z() == free.z() ? velocity.z() : -velocity.z()),
        move.yaw(),
        move.pitch(),
        clamp(runner.stamina() + effort, 0, 1),
        runner.health(),
        runner.jumps() + (jumping ? 1 : 0),
        position.y() == 0);
  }

  private static float clamp(float value, float least, float most) {
    return Math.max(least, Math.min(value, most));
  }
}
