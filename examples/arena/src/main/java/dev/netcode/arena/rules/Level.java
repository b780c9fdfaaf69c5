package dev.netcode.arena.rules;

import dev.netcode.math.Vec2;
import dev.netcode.server.ServerWorld;
import java.util.List;

/** The map, in metres from its centre. It never changes, so motors may read it. */
public final class Level {
  public static final Box FLOOR = Box.of(0, 0, 30, 16);
  public static final Box LAVA = Box.of(0, 0, 10, 4);
  public static final List<Box> WALLS =
      List.of(
          Box.of(0, 8.25f, 31, 0.5f),
          Box.of(0, -8.25f, 31, 0.5f),
          Box.of(15.25f, 0, 0.5f, 16),
          Box.of(-15.25f, 0, 0.5f, 16),
          Box.of(0, 5, 4, 0.8f),
          Box.of(0, -5, 4, 0.8f),
          Box.of(10.5f, 0, 0.8f, 4),
          Box.of(-10.5f, 0, 0.8f, 4),
          Box.of(7.5f, 4.8f, 1.6f, 1.6f),
          Box.of(-7.5f, 4.8f, 1.6f, 1.6f),
          Box.of(7.5f, -4.8f, 1.6f, 1.6f),
          Box.of(-7.5f, -4.8f, 1.6f, 1.6f));

  static final List<Vec2> SPAWNS =
      List.of(
          new Vec2(-13, -6.5f),
          new Vec2(13, 6.5f),
          new Vec2(13, -6.5f),
          new Vec2(-13, 6.5f),
          new Vec2(4, 6.5f),
          new Vec2(-4, -6.5f));

  private Level() {}

  static void furnish(ServerWorld world) {
    world.spawn(Platform.at(world.tick()));
    world.spawn(new Pickup(new Vec2(0, 0), Pickup.Kind.ROCKETS, 0));
    for (int side : new int[] {-1, 1}) {
      world.spawn(new Pickup(new Vec2(0, side * 6.7f), Pickup.Kind.ROCKETS, 0));
      world.spawn(new Pickup(new Vec2(side * 13, 0), Pickup.Kind.HEALTH, 0));
    }
  }

  static float distanceToWall(Vec2 origin, Vec2 direction) {
    float nearest = Float.POSITIVE_INFINITY;
    for (Box wall : WALLS) {
      nearest = Math.min(nearest, wall.distanceAlong(origin, direction));
    }
    return nearest;
  }

  static boolean isClear(Vec2 from, Vec2 to) {
    return distanceToWall(from, to.minus(from).normalized()) > from.distance(to);
  }

  /** Moves a disc out of the walls. Its centre must be outside them. */
  static Vec2 pushOut(Vec2 centre, float radius) {
    Vec2 result = centre;
    for (Box wall : WALLS) {
      Vec2 nearest = wall.nearestTo(result);
      if (nearest.distance(result) < radius) {
        result = nearest.plus(result.minus(nearest).normalized().times(radius));
      }
    }
    return result;
  }
}
