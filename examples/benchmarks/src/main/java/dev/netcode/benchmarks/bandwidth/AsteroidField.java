package dev.netcode.benchmarks.bandwidth;

import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A re-creation, with spheres, of the scene in KinematicSoup's benchmark. Each body returns to its
 * cruising speed, is pulled back when it leaves the ball, and bounces off the others, which also
 * changes its spin.
 */
final class AsteroidField {
  private static final float BALL_RADIUS = 31.5f;
  private static final float CRUISE_ACCELERATION = 5;
  private static final float PULL = 10;
  private static final float RESTITUTION = 0.5f;
  private static final float FRICTION = 0.3f;
  private static final float MAX_SPIN = (float) Math.toRadians(45);

  private final List<Rock> rocks = new ArrayList<>();
  private long collisions;

  AsteroidField(int count, long seed) {
    Random random = new Random(seed);
    while (rocks.size() < count) {
      rocks.add(new Rock(random));
    }
  }

  long collisions() {
    return collisions;
  }

  Asteroid state(int index) {
    Rock rock = rocks.get(index);
    return new Asteroid(rock.position, rock.rotation, rock.radius);
  }

  void step(float seconds) {
    rocks.forEach(rock -> rock.move(seconds));
    for (int first = 0; first < rocks.size(); first++) {
      for (int second = 0; second < first; second++) {
        collide(rocks.get(first), rocks.get(second));
      }
    }
  }

  private void collide(Rock one, Rock other) {
    if (one.position.distance(other.position) >= one.radius + other.radius) {
      return;
    }
    Vec3 normal = other.position.minus(one.position).normalized();
    Vec3 slip = one.surfaceVelocity(normal).minus(other.surfaceVelocity(normal.times(-1)));
    float closing = slip.dot(normal);
    if (closing <= 0) {
      return;
    }
    collisions++;
    float mass = one.mass * other.mass / (one.mass + other.mass);
    float push = (1 + RESTITUTION) * closing * mass;
    // Two sevenths of the slip's momentum makes solid spheres roll.
    Vec3 grip = slip.projectedOnPlane(normal).times(mass * 2 / 7).limitedTo(FRICTION * push);
    Vec3 impulse = normal.times(push).plus(grip);
    one.hit(normal, impulse.times(-1));
    other.hit(normal.times(-1), impulse);
  }

  private static Vec3 direction(Random random) {
    return new Vec3(
            (float) random.nextGaussian(),
            (float) random.nextGaussian(),
            (float) random.nextGaussian())
        .normalized();
  }

  private static final class Rock {
    final float radius;
    final float mass;
    final float cruisingSpeed;
    Vec3 position;
    Vec3 velocity;
    Vec3 spin;
    Quat rotation;

    Rock(Random random) {
      radius = random.nextFloat(0.5f, 2);
      mass = radius * radius * radius;
      cruisingSpeed = random.nextFloat(1, 4);
      position =
          direction(random).times(BALL_RADIUS * (float) StrictMath.cbrt(random.nextDouble()));
      velocity = direction(random).times(cruisingSpeed);
      spin = direction(random).times(random.nextFloat(MAX_SPIN));
      rotation = Quat.fromAxisAngle(direction(random), random.nextFloat((float) Math.PI));
    }

    void move(float seconds) {
      velocity =
          velocity.movedToward(
              velocity.normalized().times(cruisingSpeed), CRUISE_ACCELERATION * seconds);
      if (position.length() > BALL_RADIUS) {
        velocity = velocity.minus(position.normalized().times(PULL * seconds));
      }
      position = position.plus(velocity.times(seconds));
      rotation =
          Quat.fromAxisAngle(spin.normalized(), spin.length() * seconds)
              .multiply(rotation)
              .normalized();
    }

    Vec3 surfaceVelocity(Vec3 outward) {
      return velocity.plus(spin.cross(outward.times(radius)));
    }

    void hit(Vec3 outward, Vec3 impulse) {
      velocity = velocity.plus(impulse.times(1 / mass));
      spin = spin.plus(outward.cross(impulse).times(2.5f / (mass * radius)));
    }
  }
}
