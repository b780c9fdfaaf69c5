package dev.netcode.arena.rules;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import java.util.Comparator;
import java.util.Random;
import java.util.random.RandomGenerator;

/** A bot. It is an ordinary client: it sees what a player sees, and has the same controls. */
public final class Pilot {
  private static final float LOOK_AHEAD = 1.2f;
  private static final float SIGHT = 13;

  private final RandomGenerator random;
  private float course;

  public Pilot(long seed) {
    random = new Random(seed);
  }

  /** Returns the controls of one frame. */
  public Controls steer(GameClient<Controls> client) {
    EntityView<Fighter> self = client.controlled(Fighter.class);
    if (self == null) {
      return Rules.GAME.blankInput();
    }
    Vec2 here = self.simulated().position();
    Vec2 ahead = here.plus(Vec2.ofRadians(course).times(LOOK_AHEAD));
    boolean headingIntoLava = Level.LAVA.contains(ahead) && !Level.LAVA.contains(here);
    if (headingIntoLava || !Level.isClear(here, ahead) || random.nextInt(90) == 0) {
      course = random.nextFloat((float) (2 * Math.PI));
    }
    Vec2 move = Vec2.ofRadians(course);
    return client.entities(Fighter.class).stream()
        .filter(other -> !other.isControlled() && other.rendered().isAlive())
        .map(other -> other.rendered().position())
        .filter(there -> here.distance(there) < SIGHT && Level.isClear(here, there))
        .min(Comparator.comparingDouble(here::distance))
        .map(there -> attack(move, there.minus(here), client.tick()))
        .orElse(new Controls(move, course, false, false, false));
  }

  /** A swaying aim and pauses between bursts give people a chance. */
  private Controls attack(Vec2 move, Vec2 toTarget, long tick) {
    float aim = toTarget.radians() + 0.2f * (float) StrictMath.sin((double) tick / 10 + course);
    boolean gun = tick % 90 < 60;
    return new Controls(move, aim, gun, random.nextInt(100) == 0, random.nextInt(150) == 0);
  }
}
