package dev.netcode.benchmarks.game;

import java.util.SplittableRandom;

/** A player who never stands still, and whose view turns unevenly in every frame. */
public final class Restless {
  private static final float MAX_TURN_DEGREES_PER_SECOND = 240;
  private static final float DECISIONS_PER_SECOND = 2;

  private final SplittableRandom random;
  private final float frameSeconds;
  private float yaw;
  private float pitch;
  private float turn;
  private float strafe;
  private boolean sprint;

  /** Makes one whose frames come at this rate. */
  public Restless(long seed, int framesPerSecond) {
    random = new SplittableRandom(seed);
    frameSeconds = 1f / framesPerSecond;
    yaw = random.nextFloat(360);
    turn = MAX_TURN_DEGREES_PER_SECOND / 2;
  }

  /** Returns the input of the next frame. */
  public Move next() {
    boolean deciding = random.nextFloat() < DECISIONS_PER_SECOND * frameSeconds;
    if (deciding) {
      turn = random.nextFloat(-MAX_TURN_DEGREES_PER_SECOND, MAX_TURN_DEGREES_PER_SECOND);
      strafe = random.nextInt(-1, 2);
      sprint = random.nextBoolean();
    }
    yaw = (yaw + turn * random.nextFloat(0.7f, 1.3f) * frameSeconds) % 360;
    pitch += (turn / 8 - pitch) * random.nextFloat(1, 3) * frameSeconds;
    return new Move(1, strafe, yaw, pitch, deciding && random.nextInt(4) == 0, sprint);
  }
}
